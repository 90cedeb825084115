"""Score a corpus."""

from collections.abc import Sequence
from dataclasses import replace

from slu.errors import InputError
from slu.scoring.fitting import Sides
from slu.scoring.judgement import Judge, Judgement
from slu.scoring.language import guess_language
from slu.scoring.pairing import Pairing, pair_turns
from slu.scoring.protocol import Protocol
from slu.scoring.scores import Scores
from slu.turn import Corpus, Parse

_DEFAULT = Protocol()

_LANGUAGE_SAMPLE = 2_000


def score(
    reference: Corpus, parses: Sequence[Parse], protocol: Protocol = _DEFAULT, language: str | None = None
) -> Scores:
    """Score parses against the turns of the same id. `language` says how digits are read."""
    return _score(reference, pair_turns(reference.turns, parses), protocol, language, own_parses=False)


def score_own_parses(
    reference: Corpus, parses: Sequence[Parse], protocol: Protocol = _DEFAULT, language: str | None = None
) -> Scores:
    """Score what a model made of these very turns, in order. One with no `asr` is not scored on words."""
    return _score(reference, Pairing(reference.turns, parses), protocol, language, own_parses=True)


def _score(
    reference: Corpus, pairing: Pairing, protocol: Protocol, language: str | None, *, own_parses: bool
) -> Scores:
    if not pairing.turns:
        raise InputError("the reference holds no turn")
    sides = Sides(pairing.turns, pairing.parses)
    sides.apply_synonyms(reference.synonyms)
    sides.match_retrieval_intents()
    if protocol.span_words:
        sides.mark_unsaid_values()
    protocol = sides.fit(replace(protocol, ordered=protocol.ordered and reference.ordered))
    turns, parses = sides.turns, sides.parses
    sample = zip(turns[:_LANGUAGE_SAMPLE], parses, strict=False)
    judge = Judge(
        protocol=protocol,
        language=language or guess_language(f"{turn.reference or ''} {parse.text}" for turn, parse in sample),
        base_names=sides.base_names() if protocol.relax else {},
        scores_intents=any(parse.intent for parse in parses),
        scores_words=any(parse.text or parse.words for parse in parses),
        own_parses=own_parses,
    )
    judgements: list[Judgement] = []
    try:
        judgements.extend(judge(turn, parse) for turn, parse in zip(turns, parses, strict=True))
    except InputError as error:
        raise InputError(f"turn {turns[len(judgements)].id or len(judgements) + 1}: {error}") from None
    remarks = [*pairing.remarks, *sides.remarks]
    return Scores(judgements, protocol, judge.language, pairing.missing, pairing.extra, remarks)
