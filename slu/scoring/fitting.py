"""What the two sides hold decides how much of a protocol applies, and what they can be compared on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from slu.labels import base_intent, name_parts
from slu.scoring.protocol import Protocol, words_of
from slu.turn import Concept, Corpus, Parse, Turn


class Sides:
    """Turns and their parses. `remarks` grows with what a reader should know of each step."""

    def __init__(self, turns: Sequence[Turn], parses: Sequence[Parse]) -> None:
        self.turns, self.parses = turns, parses
        self.remarks: list[str] = []

    def fit(self, asked: Protocol) -> Protocol:
        """The protocol that is really applied."""
        applied = asked
        if asked.relax and not any(
            each.specifier or each.role or each.group for each in chain(self._said(), self._found())
        ):
            applied = replace(applied, relax=False)
            self.remarks.append(
                "Neither side sets a specifier, role or group apart, so relax is not applied."
            )
        if asked.modes and not any(each.mode for each in self._said()):
            applied = replace(applied, modes=0)
            self.remarks.append("The reference has no modes, so none are told apart.")
        if not asked.span_words:
            said = _verbatim((each, turn.reference) for turn in self.turns for each in turn.concepts or ())
            found = _verbatim((each, parse.text) for parse in self.parses for each in parse.concepts)
            applied = replace(applied, normalised=not (said or found))
            if said != found:
                side = "reference" if said else "hypothesis"
                self.remarks.append(
                    f"Each value in the {side} is just its span's words. "
                    "If its format holds no values, score with --span-words."
                )
        return applied

    def base_names(self) -> dict[str, str]:
        """Learn from a side that sets specifiers apart how to relax one that writes them into the names."""
        parted = (side() for side in (self._said, self._found) if any(each.specifier for each in side()))
        return {full: name for full, (name, _) in name_parts(chain(*parted)).items()}

    def apply_synonyms(self, synonyms: dict[str, list[str]]) -> None:
        if not synonyms:
            return
        as_turns = [Turn(concepts=parse.concepts) for parse in self.parses]
        self.turns, as_turns = (
            Corpus(list(side), synonyms=synonyms).with_synonyms_applied().turns
            for side in (self.turns, as_turns)
        )
        self.parses = [
            replace(parse, concepts=turn.concepts or ())
            for parse, turn in zip(self.parses, as_turns, strict=True)
        ]

    def match_retrieval_intents(self) -> None:
        """Rasa gives `faq` for `faq/parking`. Where both sides have full names, those are compared."""
        said = any("/" in (turn.intent or "") for turn in self.turns)
        found = any("/" in (parse.intent or "") for parse in self.parses)
        if said and not found:
            self.turns = [replace(turn, intent=base_intent(turn.intent)) for turn in self.turns]
        elif found and not said:
            self.parses = [replace(parse, intent=base_intent(parse.intent)) for parse in self.parses]

    def mark_unsaid_values(self) -> None:
        """A system that gives spans gives none to a value that no word says."""
        if any(each.start is not None for each in self._found()):
            self.parses = [
                replace(parse, concepts=tuple(map(_with_words, parse.concepts))) for parse in self.parses
            ]

    def _said(self) -> Iterator[Concept]:
        return (concept for turn in self.turns for concept in turn.concepts or ())

    def _found(self) -> Iterator[Concept]:
        return (concept for parse in self.parses for concept in parse.concepts)


def _verbatim(placed: Iterator[tuple[Concept, str | None]]) -> bool:
    """Whether there are concepts, and each one's value is its words."""
    same = (concept.value == words_of(concept, text) for concept, text in placed)
    return next(same, False) and all(same)


def _with_words(concept: Concept) -> Concept:
    return replace(concept, heard="") if concept.start is None and concept.heard is None else concept
