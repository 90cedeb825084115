"""Score a corpus."""

from collections.abc import Sequence
from dataclasses import replace

from slu.errors import InputError
from slu.scoring.judgement import Judge, Judgement
from slu.scoring.language import guess_language
from slu.scoring.pairing import pair_by_id
from slu.scoring.protocol import Protocol, full_name
from slu.scoring.scores import Scores
from slu.turn import Corpus, Parse, Turn

_DEFAULT = Protocol()

_LANGUAGE_SAMPLE = 2_000


def score(
    reference: Corpus, parses: Sequence[Parse], protocol: Protocol = _DEFAULT, language: str | None = None
) -> Scores:
    """Score parses against the turns of the same id. `language` says how digits are read."""
    paired, missing, extra = pair_by_id(reference.turns, parses)
    return replace(score_in_order(reference, paired, protocol, language), missing=missing, extra=extra)


def score_in_order(
    reference: Corpus, parses: Sequence[Parse], protocol: Protocol = _DEFAULT, language: str | None = None
) -> Scores:
    """Score one parse a turn, whatever their ids."""
    turns = reference.turns
    if not turns:
        raise InputError("the reference holds no turn")
    sample = zip(turns[:_LANGUAGE_SAMPLE], parses, strict=False)
    judge = Judge(
        protocol=replace(protocol, ordered=protocol.ordered and reference.ordered),
        language=language or guess_language(f"{turn.reference or ''} {parse.text}" for turn, parse in sample),
        base_names=_base_names(turns, parses) if protocol.relax else {},
        scores_intents=any(parse.intent for parse in parses),
        scores_words=any(parse.text or parse.words for parse in parses),
    )
    judgements: list[Judgement] = []
    try:
        judgements.extend(judge(turn, parse) for turn, parse in zip(turns, parses, strict=True))
    except InputError as error:
        raise InputError(f"turn {turns[len(judgements)].id or len(judgements) + 1}: {error}") from None
    return Scores(judgements, judge.protocol, judge.language)


def _base_names(turns: Sequence[Turn], parses: Sequence[Parse]) -> dict[str, str]:
    """Learn from a file that sets specifiers apart how to relax one that writes them into the names."""
    said = [concept for turn in turns for concept in turn.concepts or ()]
    found = [concept for parse in parses for concept in parse.concepts]
    parted = [concept for side in (said, found) if any(each.specifier for each in side) for concept in side]
    # `nom-hotel` is a concept of its own, even where `nom` takes the specifier `hotel`.
    return {full_name(each): each.name for each in parted} | {each.name: each.name for each in parted}
