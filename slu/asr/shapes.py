"""Which recogniser wrote a reply, told by its shape."""

from collections.abc import Callable
from typing import Any

from slu.asr.fields import Json
from slu.asr.object_form import read_object
from slu.asr.vendors.assemblyai import read_assemblyai
from slu.asr.vendors.aws import read_aws_batch, read_aws_stream
from slu.asr.vendors.azure import read_azure
from slu.asr.vendors.deepgram import read_deepgram
from slu.asr.vendors.gateways import Engine, read_audiocodes, read_jambonz, read_twilio
from slu.asr.vendors.google import read_google
from slu.asr.vendors.ibm import read_ibm
from slu.asr.vendors.pocketsphinx import read_pocketsphinx
from slu.asr.vendors.speechmatics import read_speechmatics, read_speechmatics_v1
from slu.asr.vendors.vosk import read_vosk
from slu.asr.vendors.whisper import read_logprobs, read_whisper, read_whisper_cpp
from slu.turn import Recognition

Reader = Callable[[Json], Recognition | None]
Gateway = Callable[[Json, Engine], Recognition | None]

SUPPORTED = (
    "a string; an object with `text`, `words`, `nbest` or `network`; a reply of Whisper (OpenAI, "
    "faster-whisper, whisper.cpp, WhisperX, whisper-timestamped), Vosk, PocketSphinx, Google, Deepgram, "
    "Azure, AWS Transcribe, AssemblyAI, Speechmatics, IBM, jambonz, AudioCodes or Twilio; a list of "
    "consecutive replies; the text of a Kaldi sausage, an SRILM mesh or an HTK SLF lattice"
)

# A key that no recogniser further down the list writes.
_TELLING_KEYS: dict[str, Reader] = {
    key: reader
    for reader, keys in (
        (read_whisper, "segments avg_logprob"),
        (read_whisper_cpp, "transcription"),
        (read_logprobs, "logprobs"),
        (read_azure, "RecognitionStatus NBest DisplayText Offset recognizedPhrases combinedPhrases"),
        (read_aws_stream, "Transcript TranscriptEvent IsPartial"),
        (read_assemblyai, "end_of_turn message_type audio_url audio_duration"),
        (read_ibm, "result_index"),
        (read_vosk, "partial"),
        (read_pocketsphinx, "w"),
        (read_twilio, "SpeechResult"),
    )
    for key in keys.split()
}
_GOOGLE_SILENCE = {"totalBilledTime", "total_billed_time", "requestId", "request_id", "metadata"}
_GOOGLE_EVENTS = {"speechEventType", "speech_event_type"}
_STREAM_NOTICES = (
    *("Metadata", "SpeechStarted", "UtteranceEnd", "Connected"),  # Deepgram
    *("Begin", "Termination"),  # AssemblyAI
    *("RecognitionStarted", "AudioAdded", "EndOfUtterance", "EndOfTranscript"),  # Speechmatics
    *("transcript.text.delta", "conversation.item.input_audio_transcription.delta"),  # OpenAI
)
_CHANNEL_KEYS = ("channel_index", "channel", "Channel", "ChannelId", "channelTag", "channel_tag")
_JAMBONZ_REASONS = ("speechDetected", "dtmfDetected", "timeout", "error", "stt-low-confidence")


def find_channel(message: Any) -> int | str | None:
    """The audio channel that a message of a stream names, itself or in its first result."""
    for inner in ("TranscriptEvent", "Transcript", "Results", "results", None):
        if not isinstance(message, dict):
            break
        for key in _CHANNEL_KEYS:
            channel = message.get(key)
            if isinstance(channel, list) and channel:  # Deepgram gives the count of channels too.
                channel = channel[0]
            if isinstance(channel, int | str):
                return channel
        message = message.get(inner, message)
        message = _first(message) or message
    return None


def find_gateway(reply: Json) -> Gateway | None:
    if _is_own(reply):
        return None
    if (
        isinstance(reply.get("speech"), dict)
        or reply.get("reason") in _JAMBONZ_REASONS
        or reply.get("type") == "verb:hook"
        or ("vendor" in reply and "alternatives" in reply)
    ):
        return read_jambonz
    if reply.keys() & {"recognitionOutput", "recognitions", "activities"} or (
        "parameters" in reply and "text" in reply
    ):
        return read_audiocodes
    return None


def find_reader(reply: Json) -> Reader | None:
    if _is_own(reply):
        return read_object
    if reply.get("type") in _STREAM_NOTICES or reply.get("message") in _STREAM_NOTICES:
        return lambda _: None
    for key, reader in _TELLING_KEYS.items():
        if key in reply:
            return reader
    if "results" in reply:
        return _by_results(reply)
    if "alternatives" in reply:
        best = _first(reply["alternatives"])
        return read_vosk if "text" in best else read_google if not best or "transcript" in best else None
    if "result" in reply and ("text" in reply or "word" in _first(reply["result"])):
        return read_vosk
    if "transcript" in reply or _has(reply.get("channel"), "alternatives"):
        return read_deepgram
    if "text" in reply and reply.get("status") in ("queued", "processing", "completed", "error"):
        return read_assemblyai
    if reply.keys() & {"text", "words", "nbest", "network"}:
        return _by_words(_first(reply.get("words")))
    if (
        reply.keys() <= _GOOGLE_SILENCE
        or reply.keys() & _GOOGLE_EVENTS
        or _has(reply.get("response"), "results", "@type")
    ):
        return read_google
    return None


def _is_own(reply: Json) -> bool:
    """Whether this is surely the object form, whatever other keys its sender has added."""
    if reply.get("nbest") or reply.get("network"):
        return True
    first = _first(reply.get("words"))
    return "word" in first and "confidence" in first and "transcript" not in reply


def _by_results(reply: Json) -> Reader | None:
    results = reply["results"]
    if _has(results, "channels"):
        return read_deepgram
    if _has(results, "transcripts", "items"):
        return read_aws_batch
    if isinstance(results, dict):
        is_batch = _has(next(iter(results.values()), None), "transcript", "inlineResult", "inline_result")
        return read_google if is_batch else None
    first = _first(results)
    if "message" in reply or "start_time" in first:
        return read_speechmatics
    if "final" in first or "result_index" in first or _has(_first(first.get("alternatives")), "timestamps"):
        return read_ibm
    is_google = not first or any(
        key.startswith(("alternatives", "result", "language")) for key in map(str, first)
    )
    return read_google if is_google else None


def _by_words(first: Json) -> Reader:
    if "probability" in first:
        return read_whisper
    if "name" in first:
        return read_speechmatics_v1
    if "text" in first and type(first.get("start")) is int and type(first.get("end")) is int:
        return read_assemblyai
    return read_object


def _first(values: Any) -> Json:
    return values[0] if isinstance(values, list) and values and isinstance(values[0], dict) else {}


def _has(value: Any, *keys: str) -> bool:
    return isinstance(value, dict) and any(key in value for key in keys)
