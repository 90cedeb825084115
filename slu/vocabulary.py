"""Which of the training turns' words a model may keep: as checksums, and as text."""

from collections import defaultdict
from collections.abc import Sequence

from slu.confusion.common_words import common_words
from slu.features.encoder import Description
from slu.features.traits import digest
from slu.folds import number_calls
from slu.text import tokenize
from slu.turn import Turn
from slu.values.learning import Values
from slu.values.privacy import LEAST_CALLS
from slu.views import Heard

_PUBLIC_KINDS = ("place:", "catalog:", "value:", "echo:", "category:", "capital:")


def learn_traits(
    heard: Sequence[Heard], described: Sequence[Description], public: dict[str, set[str]]
) -> list[str]:
    """The traits to learn. One that may be a caller's own is kept only if enough calls share it."""
    calls: dict[str, set[int]] = defaultdict(set)
    safe = set()
    has_concepts = any(each.turn.concepts for each in heard)
    for (turn, call, _, projection, share, _), (_, rows) in zip(heard, described, strict=True):
        if share < 1:
            continue
        own = [
            span
            for concept, span in zip(turn.concepts or (), projection.spans, strict=True)
            if concept.value not in public[concept.name]
        ]
        # An unlabelled turn may hold a name anywhere, but a corpus of intents has only such turns.
        unsure = None in own or (turn.concepts is None and (has_concepts or turn.intent is None))
        for index, row in enumerate(rows, -1):
            private = unsure or any(span and index in span for span in own)
            for name, _ in row:
                if name in safe:
                    continue
                # A governor is another word of the turn, and a context's value may be a name too.
                elsewhere = name.startswith("governor:") or "=" in name
                if not (turn.authored or name.startswith(_PUBLIC_KINDS)) and (private or elsewhere):
                    calls[name].add(call)
                else:
                    safe.add(name)
    shared = (name for name, callers in calls.items() if len(callers) >= LEAST_CALLS)
    return sorted({*safe, *shared}, key=lambda name: (digest(name), name))


def public_words(turns: Sequence[Turn], values: Values, language: str) -> set[str]:
    """The keys that may be stored as text, and be put in another caller's mouth.

    They are the builder's, the language's everyday words, and those that enough calls say outside any
    value of their own. A word that is said only in people's names is none of these.
    """
    public = {
        key for entry in values.catalog.entries.values() for phrase in entry.phrases for key in phrase.split()
    }
    calls, personal, ordinary = defaultdict(set), set[str](), set[str]()
    has_concepts = any(turn.concepts for turn in turns)
    for turn, call in zip(turns, number_calls(turns), strict=True):
        own = [each for each in turn.concepts or () if each.value not in values.public[each.name]]
        sure = has_concepts and turn.concepts is not None and all(each.start is not None for each in own)
        for key, start, end in tokenize(turn.transcript, language):
            holders = {each.name for each in own if start < (each.end or 0) and (each.start or 0) < end}
            if turn.authored:
                public.add(key)
            elif sure and not holders:
                calls[key].add(call)
            if holders & values.personal:
                personal.add(key)
            elif sure or turn.authored:
                ordinary.add(key)
    everyday = set(common_words(language).words) - (personal - ordinary)
    return public | everyday | {key for key, callers in calls.items() if len(callers) >= LEAST_CALLS}
