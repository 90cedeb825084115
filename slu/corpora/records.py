"""Turns and parses <-> the JSON objects of a turn file and of `slu parse`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import slu.asr
from slu.asr.fields import probability
from slu.corpora import fields
from slu.corpora.fields import Record
from slu.errors import InputError
from slu.turn import Alternative, Concept, Parse, Turn, Word

_QUALIFIERS = ("role", "group", "mode", "specifier")


def read_turn(record: Record, folder: Path = Path()) -> Turn:
    """`folder` is where a relative `audio` starts from."""
    asr, reference, audio = record.get("asr"), fields.text(record, "reference"), fields.text(record, "audio")
    if asr is None and reference is None:
        raise InputError('a turn needs "asr" or "reference"')
    return Turn(
        id=fields.name(record, "id"),
        dialogue=fields.name(record, "dialogue"),
        context=fields.names(record, "context"),
        asr=None if asr is None else slu.asr.read_asr(asr),
        reference=reference,
        intent=fields.name(record, "intent"),
        concepts=None
        if record.get("concepts") is None
        else tuple(_labelled(each, reference) for each in fields.objects(record, "concepts")),
        time=fields.time(record, "time"),
        audio=folder / audio if audio else None,
    )


def read_parse(record: Record) -> Parse:
    """Read a line of `slu parse`, or a turn as a hypothesis."""
    record = record | {
        key: list(map(_without_empty_span, fields.objects(record, key)))
        for key in ("concepts", "misheard")
        if record.get(key)
    }
    # In a turn, `text` is an unknown key. `slu parse` always writes `words` beside it.
    is_turn = record.get("reference") is not None or record.get("asr") is not None
    text = None if is_turn and not isinstance(record.get("words"), list) else fields.text(record, "text")
    if text is None and record.get("reference") is not None:
        return as_parse(read_turn(record))
    words = tuple(
        Word(fields.text(each, "word") or "", probability(each, "confidence"))
        for each in fields.objects(record, "words")
    )
    if text is None and record.get("asr") is not None:
        heard = slu.asr.read_asr(record["asr"])
        text, words = heard.text, words or heard.words
    return Parse(
        id=fields.name(record, "id"),
        text=" ".join(word.text for word in words) if text is None else text,
        intent=fields.name(record, "intent"),
        intent_confidence=probability(record, "intent_confidence"),
        words=words or tuple(map(Word, (text or "").split())),
        concepts=tuple(_concept(each, text) for each in fields.objects(record, "concepts")),
        misheard=tuple(_concept(each, text) for each in fields.objects(record, "misheard")),
    )


def _without_empty_span(concept: Record) -> Record:
    """Rasa needs offsets, so a value that no word says reaches the tracker with `start` equal to `end`."""
    if concept.get("start") is None or concept["start"] != concept.get("end"):
        return concept
    return concept | {"start": None, "end": None, "heard": concept.get("heard") or ""}


def as_parse(turn: Turn) -> Parse:
    """A turn as a hypothesis: what was recognised, or else its reference."""
    text, concepts = turn.reference or "", turn.concepts or ()
    if turn.asr is None:
        return Parse(turn.id, text, turn.intent, words=tuple(map(Word, text.split())), concepts=concepts)
    if turn.asr.text != text:
        concepts = tuple(_unplaced(concept, text) for concept in concepts)
    return Parse(turn.id, turn.asr.text, turn.intent, words=turn.asr.words, concepts=concepts)


def _unplaced(concept: Concept, reference: str) -> Concept:
    """Offsets into the reference mean nothing in the recognised text, so the span's words go in `heard`."""
    if concept.start is None:
        return concept
    return replace(concept, start=None, end=None, heard=reference[concept.start : concept.end])


def turn_record(turn: Turn) -> Record:
    return _present(
        id=turn.id,
        dialogue=turn.dialogue,
        context=list(turn.context) or None,
        asr=turn.asr and slu.asr.write_asr(turn.asr),
        reference=turn.reference,
        intent=turn.intent,
        concepts=None if turn.concepts is None else [_concept_record(each) for each in turn.concepts],
        time=turn.time and turn.time.isoformat(),
        audio=turn.audio and str(turn.audio.absolute()),
    )


def parse_record(parse: Parse) -> Record:
    """A line of `slu parse`."""
    return {
        "id": parse.id,
        "text": parse.text,
        "corrected": parse.text if parse.corrected is None else parse.corrected,
        "intent": parse.intent,
        "intent_confidence": _rounded(parse.intent_confidence),
        "words": [{"word": word.text, "confidence": _rounded(word.confidence)} for word in parse.words],
        "error_spans": [
            {"start": start, "end": end, "text": parse.text[start:end]} for start, end in parse.error_spans
        ],
        "concepts": [_found_record(each) for each in parse.concepts],
        "misheard": [
            {key: value for key, value in _concept_record(each).items() if key != "value"}
            for each in parse.misheard
        ],
    }


def _found_record(concept: Concept) -> Record:
    record = _concept_record(concept)
    record.setdefault("alternatives", [])
    return record


def _concept_record(concept: Concept) -> Record:
    alternatives = [{"value": value, "confidence": _rounded(p)} for value, p in concept.alternatives]
    span = {} if concept.start == concept.end else {"start": concept.start, "end": concept.end}
    return _present(
        concept=concept.name,
        value=concept.value,
        **span,
        **{key: getattr(concept, key) for key in _QUALIFIERS},
        heard=concept.heard,
        withdrawn=concept.withdrawn or None,
        confidence=_rounded(concept.confidence),
        alternatives=alternatives or None,
    )


def _present(**entries: Any) -> Record:
    return {key: value for key, value in entries.items() if value is not None}


def _rounded(confidence: float | None) -> float | None:
    if confidence is None:
        return None
    # A rounded 0 or 1 would claim certainty, which log-based measures punish without bound.
    confidence = float(confidence)
    return min(max(round(confidence, 4), 0.0001), 0.9999) if 0 < confidence < 1 else confidence


def _labelled(record: Record, reference: str | None) -> Concept:
    concept = _concept(record, reference)
    if concept.start is not None and reference is None:
        raise InputError(f'concept {concept.name} has "start" and "end", which need a "reference"')
    if concept.start is None and record.get("value") is None:
        raise InputError(f'concept {concept.name} needs a "value", or "start" and "end"')
    return concept


def _concept(record: Record, text: str | None) -> Concept:
    name, value = fields.name(record, "concept"), fields.text(record, "value")
    if name is None:
        raise InputError('each concept needs its name under "concept"')
    start, end = fields.offset(record, "start"), fields.offset(record, "end")
    if start is not None or end is not None:
        if start is None or end is None or not 0 <= start < end:
            raise InputError(f'concept {name}: "start" and "end" go together, and "start" is the smaller')
        if text is not None and end > len(text):
            raise InputError(f"concept {name} ends at {end}, but the text has {len(text)} characters")
        if text is not None and value in (None, text[start:end]):
            value = text[start:end].strip()
    role, group, mode, specifier = (fields.name(record, key) for key in _QUALIFIERS)
    alternatives = tuple(
        Alternative(fields.text(each, "value") or "", probability(each, "confidence") or 0.0)
        for each in fields.objects(record, "alternatives")
    )
    confidence, heard = probability(record, "confidence"), fields.text(record, "heard")
    return Concept(
        name, value or "", start, end, role, group, mode, specifier, confidence, heard, alternatives
    )
