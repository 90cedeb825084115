"""Made-up training turns: other values in the examples' spans, and simulated recognitions of both."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from slu.confusion import Confusions
from slu.confusion.common_words import common_words
from slu.confusion.corpus import fit_simulator
from slu.features.spelling import category
from slu.settings import Settings
from slu.text import base_language
from slu.turn import Concept, Corpus, Label, Recognition, Turn
from slu.values.catalog import Catalog
from slu.values.learning import FEW_LABELS

ENOUGH, MOST_COPIES = 3_000, 12
"""A small corpus gets several copies of each turn, up to about this many in all."""
LEAST_COPIES = 2
"""Of recognitions. With one, a turn's errors would be learned by heart."""
SIMULATED, REFILLED = 0.6, 0.4
"""How often a pass over the data shows a turn in each way, for once as it is."""
CORRECTED = 0.08
BARE, LEAST_ANSWERS = 0.3, 3
"""This share of the answers to a question is cut down to its value, if the question has had so many."""
UNLISTED, RARE = 0.6, 5_000
"""This share of bare names gives way to a word that training lacks, from past this rank in the language."""
CHAINED, LINKS = 0.5, 120
"""In a small corpus this share of refilled turns goes on with another, after one of the commonest words."""
EDITS = {
    "fr": ("euh non", "non", "pardon", "enfin non", "euh pardon"),
    "en": ("uh no", "no", "sorry", "i mean"),
}


class MadeUp(NamedTuple):
    turn: Turn
    call: int
    """That of the turn that it was made from."""
    share: float


class Filling(NamedTuple):
    words: str
    value: str


class Augmenter:
    def __init__(self, confusions: Confusions, catalog: Catalog, corpus: Corpus, settings: Settings) -> None:
        self._catalog, self._language, self._random = catalog, settings.language, Random(settings.seed)
        self._simulator = fit_simulator(corpus, confusions, settings.language, settings.seed)
        self._lookups = corpus.lookups
        meaningful = {phrase for entry in catalog.entries.values() for phrase in entry.phrases}
        self._names = {
            name
            for name, entry in catalog.entries.items()
            if entry.verbatim and not entry.reader and len(entry.phrases) > FEW_LABELS
        }
        rare = common_words(settings.language).words[RARE:]
        self._unheard = [word for word in rare if word not in confusions.lexicon.numbers]
        self._links = [
            word
            for word in common_words(settings.language).words[:LINKS]
            if word not in meaningful and not category(word)
        ]

    def simulate(self, turns: Sequence[tuple[Turn, int]]) -> Iterator[MadeUp]:
        """Recognitions for the turns that have none. Each turn comes with its call."""
        typed = [(turn, call) for turn, call in turns if turn.asr is None and turn.reference]
        copies = max(_copies(len(typed)), LEAST_COPIES)
        for turn, call in typed * copies:
            yield MadeUp(self._spoken(turn), call, SIMULATED / copies)

    def refill(self, turns: Sequence[tuple[Turn, int]]) -> Iterator[MadeUp]:
        """Each distinct sentence with values of its lookup tables, or of other turns of its intent."""
        spanned = {
            (turn.reference, turn.intent): (turn, call)
            for turn, call in turns
            if turn.reference and any(each.start is not None for each in turn.concepts or ())
        }
        seen: dict[tuple[Label, str | None], dict[Filling, None]] = defaultdict(dict)
        for turn, _ in spanned.values():
            for concept in turn.concepts or ():
                if concept.start is not None:
                    start, end = self._core(turn, concept)
                    filling = Filling(turn.transcript[start:end], concept.value)
                    seen[concept.label, turn.intent][filling] = None
        pools = {key: list(fillings) for key, fillings in seen.items()}
        copies, sentences = _copies(len(spanned)), [*spanned.values()]
        expected = _expected_labels(turns)
        for turn, call in sentences * copies:
            refilled = self._refilled(turn, pools)
            if turn.context in expected and self._random.random() < BARE:
                refilled = self._bare(refilled, expected[turn.context])
            elif self._random.random() < CHAINED * (copies - 1) / MOST_COPIES:
                refilled = self._chained(refilled, self._refilled(self._random.choice(sentences)[0], pools))
            yield MadeUp(
                self._spoken(refilled) if self._random.random() < 0.5 else refilled, call, REFILLED / copies
            )

    def _refilled(self, turn: Turn, pools: dict[tuple[Label, str | None], list[Filling]]) -> Turn:
        random, lookups, said = self._random, self._lookups, turn.transcript
        text, done, concepts = "", 0, [each for each in turn.concepts or () if each.start is None]
        for concept in sorted(set(turn.concepts or ()) - set(concepts), key=lambda each: each.start or 0):
            start, end = self._core(turn, concept)
            words, value = random.choice(pools[concept.label, turn.intent])
            if lookups.get(concept.name) and random.random() < 0.7:
                words = value = random.choice(lookups[concept.name])
            text += said[done : concept.start]
            if (edits := EDITS.get(base_language(self._language))) and random.random() < CORRECTED:
                # The first value is labelled too. Whether it is given out is decided after tagging.
                first = said[concept.start : concept.end]
                concepts.append(_moved(concept, len(text)))
                repeated = said[done : concept.start].split()[-1:] * random.randint(0, 1)
                text += " ".join([first, random.choice(edits), *repeated, ""])
            span = said[concept.start : start] + words + said[end : concept.end]
            concepts.append(replace(concept, value=value, start=len(text), end=len(text + span)))
            text, done = text + span, concept.end or 0
        return replace(turn, asr=None, reference=text + said[done:], concepts=tuple(concepts))

    def _bare(self, turn: Turn, label: Label) -> Turn:
        """The value alone, as callers answer a question. Only the context then says what a new word is."""
        for concept in turn.concepts or ():
            if concept.label == label and concept.start is not None:
                said = turn.transcript[slice(*self._core(turn, concept))]
                alone = replace(concept, start=0, end=len(said))
                if label.name in self._names and self._unheard and self._random.random() < UNLISTED:
                    said = self._random.choice(self._unheard)
                    alone = replace(alone, value=said, end=len(said))
                return replace(turn, reference=said, intent=None, concepts=(alone,))
        return turn

    def _chained(self, first: Turn, second: Turn) -> Turn:
        """A few examples would otherwise teach that a value ends its turn, and that any new word is one."""
        link = self._random.sample(self._links, min(self._random.randint(0, 2), len(self._links)))
        head = " ".join([first.transcript, *link, ""])
        moved = (
            each if each.start is None else _moved(each, len(head) + each.start)
            for each in second.concepts or ()
        )
        return replace(
            first,
            reference=head + second.transcript,
            intent=first.intent if first.intent == second.intent else None,
            concepts=(*(first.concepts or ()), *moved),
        )

    def _core(self, turn: Turn, concept: Concept) -> tuple[int, int]:
        """The offsets of a span without the words that only carry its value."""
        span = turn.transcript[concept.start : concept.end]
        core = self._catalog.entries[concept.name].core(span, self._language)
        start = (concept.start or 0) + span.index(core)
        return start, start + len(core)

    def _spoken(self, turn: Turn) -> Turn:
        """As a network, as scored words, or as bare text."""
        asr = self._simulator.recognise(turn.transcript)
        forms = (asr, Recognition(asr.text, asr.words), Recognition(asr.text))
        return replace(turn, asr=self._random.choice(forms), audio=None)


def _expected_labels(turns: Sequence[tuple[Turn, int]]) -> dict[tuple[str, ...], Label]:
    """The contexts that ask for a label: most turns that follow them have it."""
    contexts = Counter(turn.context for turn, _ in turns if turn.context)
    answers = Counter(
        (turn.context, label)
        for turn, _ in turns
        for label in dict.fromkeys(each.label for each in turn.concepts or ())
    )
    return {
        context: label
        for (context, label), count in reversed(answers.most_common())
        if context and count >= max(contexts[context] / 2, LEAST_ANSWERS)
    }


def _moved(concept: Concept, start: int) -> Concept:
    return replace(concept, start=start, end=start + (concept.end or 0) - (concept.start or 0))


def _copies(turns: int) -> int:
    return min(math.ceil(ENOUGH / max(turns, 1)), MOST_COPIES)
