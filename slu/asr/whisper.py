from slu.asr.assemble import assemble
from slu.asr.fields import Json, children, string
from slu.asr.object_form import read_words
from slu.turn import Recognition


def read_whisper(reply: Json) -> Recognition:
    segments = children(reply, "segments")
    words = [word for segment in segments for word in children(segment, "words")]
    return assemble(string(reply, "text"), read_words(words, confidence="probability"))
