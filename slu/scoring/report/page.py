"""Scores as one HTML page that needs nothing else."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from slu.files import replacing
from slu.scoring.judgement import Hearing, Judgement
from slu.scoring.mistakes import causes
from slu.scoring.report import charts, tables
from slu.scoring.scores import Scores
from slu.turn import Parse, Word

MAX_TURNS = 20_000
"""A page of more would be slow to open. The figures always cover every turn."""


def write_page(scores: Scores, path: Path, title: str) -> None:
    template, style, script = (
        files(__package__).joinpath(name).read_text("utf-8") for name in ("page.html", "page.css", "page.js")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    page = environment.from_string(template).render(
        title=title,
        scores=scores,
        tables=tables,
        charts=charts,
        turns=[_turn(place, scores) for place in _listed(scores)],
        style=style,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    with replacing(path) as scratch:
        scratch.write_bytes(page.encode(errors="replace"))


def _listed(scores: Scores) -> list[int]:
    """The places of the turns to list. Those with an error go first when not all fit."""
    wrong_first = sorted(range(len(scores.judgements)), key=lambda k: not _is_wrong(scores.judgements[k]))
    return sorted(wrong_first[:MAX_TURNS])


def _is_wrong(judgement: Judgement) -> bool:
    return judgement.is_right is False or bool(judgement.pairs and judgement.pairs.counts.errors)


def _turn(place: int, scores: Scores) -> dict[str, Any]:
    """Words, concepts and the intent are all columns of [said, found, confidence, right or None]."""
    judgement = scores.judgements[place]
    turn, parse = judgement.turn, judgement.parse
    meaning = _concept_columns(judgement)
    if judgement.intents:
        intents = (intent and f"intent: {intent}" for intent in (turn.intent, parse.intent))
        meaning.insert(
            0, _column(*intents, confidence=parse.intent_confidence, right=judgement.intent_is_right)
        )
    marks = {cause.name.lower() for cause in causes(judgement, scores.language)}
    if _is_wrong(judgement):
        marks.add("wrong")
    if judgement.words and judgement.words.counts.errors:
        marks.add("words")
    return {
        "id": turn.id or f"turn {place + 1}",
        "marks": sorted(marks),
        "words": _word_columns(judgement.hearing) if judgement.hearing else _unjudged_columns(parse),
        "meaning": meaning,
    }


def _word_columns(hearing: Hearing) -> list[list[Any]]:
    confidences = [hearing.words[source[0]].confidence for source in hearing.sources]
    return [
        _column(said, heard, confidence=confidences[j] if confidences and j is not None else None)
        for (_, j), (said, heard) in zip(hearing.keys.links, hearing.keys, strict=True)
    ]


def _unjudged_columns(parse: Parse) -> list[list[Any]]:
    words = parse.words or map(Word, parse.text.split())
    return [[None, word.text, _rounded(word.confidence), None] for word in words]


def _concept_columns(judgement: Judgement) -> list[list[Any]]:
    if judgement.pairs is None:
        return []
    confidences = [concept.confidence for concept, _ in judgement.concept_verdicts()]
    return [
        _column(
            *(pair and tables.written(pair) for pair in pairs),
            confidence=None if j is None else confidences[j],
        )
        for (_, j), pairs in zip(judgement.pairs.links, judgement.pairs, strict=True)
    ]


def _column(*sides: str | None, confidence: float | None, right: bool | None = None) -> list[Any]:
    said, found = sides
    return [said, found, _rounded(confidence), said == found if right is None else right]


def _rounded(confidence: float | None) -> float | None:
    return confidence and round(confidence, 2)
