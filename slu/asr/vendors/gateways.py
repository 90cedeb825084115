"""Voice gateways, which wrap an engine's own reply in a summary of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from slu.asr.assemble import assemble, join
from slu.asr.fields import Json, child, children, probability, string
from slu.asr.limits import LimitError
from slu.asr.vendors.common import from_alternatives, join_finals
from slu.errors import InputError
from slu.turn import Recognition

Engine = Callable[[Any], Recognition | None]
"""Reads the wrapped reply. None where it is not a final result of an engine that we know."""

_PASCAL_CASE_ENGINES = ("microsoft", "aws")
_DEEPEST_KEY = 16


def read_jambonz(payload: Json, engine: Engine) -> Recognition | None:
    payload = child(payload, "data") or payload
    if payload.get("reason") == "error":
        raise InputError("jambonz's `reason` says that recognition failed")
    speech = payload if "alternatives" in payload else child(payload, "speech")
    if not speech:
        return assemble(string(payload, "digits"))
    vendor = child(speech, "vendor")
    summary = from_alternatives(children(speech, "alternatives"))
    # jambonz writes 1 for engines that give no confidence, and AssemblyAI's score for the end of the turn.
    if summary.confidence == 1 or string(vendor, "name").lower() == "assemblyai":
        summary = replace(summary, confidence=None)
    reply = vendor.get("evt")
    # A list in `evt` holds results in jambonz's own form.
    if string(vendor, "name") in _PASCAL_CASE_ENGINES and isinstance(reply, dict):
        reply = _pascal_cased(reply)
    detail = _detail(engine, reply, has_summary=bool(speech.get("alternatives")))
    if detail is None and speech.get("is_final") is False:
        return None
    return _fuller(detail, summary)


def read_audiocodes(activity: Json, engine: Engine) -> Recognition | None:
    if "activities" in activity:
        return join_finals(_activity(each, engine) for each in children(activity, "activities"))
    return _activity(activity, engine)


def read_twilio(form: Json) -> Recognition:
    return from_alternatives([form], transcript="SpeechResult", confidence="Confidence")


def _pascal_cased(value: Any, depth: int = 0) -> Any:
    """jambonz rewrites every key of a webhook in snake case, even in the engine's own reply."""
    if depth > _DEEPEST_KEY or not isinstance(value, dict | list):
        return value
    if isinstance(value, list):
        return [_pascal_cased(each, depth + 1) for each in value]
    return {
        "".join(part[:1].upper() + part[1:] for part in key.split("_")): _pascal_cased(each, depth + 1)
        for key, each in value.items()
    }


def _activity(activity: Json, engine: Engine) -> Recognition | None:
    if activity.get("type", "message") != "message":
        return None
    parameters = child(activity, "parameters") or activity
    pieces = children(parameters, "recognitions") or [parameters]
    has_summary = activity.get("text") is not None
    details = [_detail(engine, piece.get("recognitionOutput"), has_summary=has_summary) for piece in pieces]
    summary = assemble(string(activity, "text"), confidence=probability(parameters, "confidence") or None)
    return _fuller(join(filter(None, details)) if all(details) else None, summary)


def _detail(engine: Engine, reply: Any, *, has_summary: bool) -> Recognition | None:
    """An engine that we do not know may look like one that we do, and then fail to be read."""
    try:
        return engine(reply)
    except InputError as error:
        if isinstance(error, LimitError) or not has_summary:
            raise
        return None


def _fuller(detail: Recognition | None, summary: Recognition) -> Recognition:
    if detail is None or not detail.words:
        return summary
    if detail.confidence is None and all(word.confidence is None for word in detail.words):
        return replace(detail, confidence=summary.confidence)
    return detail
