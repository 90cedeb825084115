"""AssemblyAI: transcripts, and versions 2 and 3 of its streaming API."""

from slu.asr.assemble import assemble
from slu.asr.fields import Json, children, probability, string
from slu.asr.object_form import read_words
from slu.errors import InputError
from slu.turn import Recognition


def read_assemblyai(reply: Json) -> Recognition | None:
    if reply.get("status", "completed") != "completed":
        raise InputError("the `status` of AssemblyAI's transcript is not `completed`")
    if reply.get("end_of_turn") is False or reply.get("message_type", "FinalTranscript") != "FinalTranscript":
        return None
    return assemble(
        string(reply, "text") or string(reply, "transcript"),
        read_words(children(reply, "words"), "text", per_second=1000),
        confidence=probability(reply, "confidence") or None,
    )
