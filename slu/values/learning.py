"""Builds the catalog from lookup tables, synonyms and labelled turns."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from slu.errors import InputError, located
from slu.features.sound import sound
from slu.folds import number_calls
from slu.settings import Settings
from slu.text import keys
from slu.turn import Concept, Corpus, Turn
from slu.values.catalog import CASES, Catalog, Entry, phrase_of
from slu.values.privacy import Use, common, is_personal
from slu.values.spans import find_spans
from slu.values.spoken import Example, Reader, fit_reader

FEW_LABELS = 12
"""A concept with no more values than this, which are not its words, is a closed list of the builder's."""


class Values(NamedTuple):
    catalog: Catalog
    public: dict[str, set[str]]
    """By concept, the values that are no caller's own."""
    readers: dict[str, Reader | None]


def learn_values(corpus: Corpus, settings: Settings) -> tuple[Values, list[Turn]]:
    """What the corpus says of values, and its turns with the spans that could be found."""
    corpus = corpus.with_synonyms_applied()
    examples = defaultdict(list)
    for turn in corpus.turns:
        for concept in turn.concepts or ():
            examples[concept.name].append(Example(_said(turn, concept), concept.value, turn.time))
    if unknown := (settings.kinds.keys() | settings.open_concepts) - examples.keys():
        raise InputError(f"the options name `{min(unknown)}`, but no training turn has that concept")
    readers = {}
    for name, seen in examples.items():
        with located(f"the kind of `{name}`"):
            readers[name] = fit_reader(seen, settings.language, settings.kinds.get(name))

    turns = [find_spans(turn, corpus.synonyms, readers, settings.language) for turn in corpus.turns]
    uses = defaultdict(list)
    for turn, call in zip(turns, number_calls(turns), strict=True):
        for concept in turn.concepts or ():
            uses[concept.name].append(Use(concept.value, _said(turn, concept), call, turn.authored))

    entries, public = {}, {}
    for name in dict.fromkeys([*examples, *corpus.lookups, *corpus.regexes]):
        entry = _conventions(uses[name], settings.language)
        entry.reader = readers.get(name)
        entry.patterns = [_checked(pattern, name) for pattern in corpus.regexes.get(name, ())]
        entry.outcome = all(example.said is None for example in examples.get(name, ()))
        public[name] = _fill(entry, name, uses[name], corpus, settings)
        entries[name] = entry
    return Values(Catalog(entries), public, readers), turns


def _said(turn: Turn, concept: Concept) -> str | None:
    return None if concept.start is None else turn.transcript[concept.start : concept.end]


def _checked(pattern: str, name: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise InputError(f"the regex `{pattern}` of `{name}` is not valid: {error}") from None
    return pattern


def _conventions(uses: list[Use], language: str) -> Entry:
    """How this concept's values are written, given the words that say them."""
    around, verbatim = [], {}
    inside: set[str] = set()
    for use in uses:
        if use.said is not None:
            said, value = keys(use.said, language), keys(use.value, language)
            verbatim[said] = set(value) <= set(said)
            if verbatim[said]:
                inside.update(value[:1] + value[-1:])
                around += [(key, use) for key in said if key not in value]
    return Entry(
        carriers=sorted(common(around) - inside),
        verbatim=sum(verbatim.values()) >= len(verbatim) / 2,
        case=next((case for case in CASES if all(CASES[case](use.value) == use.value for use in uses)), ""),
        digits=any(map(str.isdigit, "".join(use.value for use in uses))),
    )


def _fill(entry: Entry, name: str, uses: list[Use], corpus: Corpus, settings: Settings) -> set[str]:
    """Give `entry` its phrases, and return the values that any caller may be offered."""
    language = settings.language
    listed = corpus.lookups.get(name, [])
    public = {*listed, *(use.value for use in uses if use.authored)}
    logged = [use for use in uses if not use.authored]
    shared = common((use.value, use) for use in logged)
    personal = name in settings.open_concepts or is_personal(name, logged)
    rare = sum(use.value not in shared and use.value not in public for use in logged)
    few_labels = not entry.verbatim and len({use.value for use in logged}) <= FEW_LABELS
    closed = not personal and (rare <= len(logged) / 3 or few_labels)
    if closed:
        public |= shared
    elif not personal:
        public |= common((use.value, use) for use in logged if use.said is None)

    counts = Counter(use.value for use in uses)
    # Of two writings of one phrase, the commoner comes last and stays.
    spoken = listed if entry.reader else sorted(public, key=lambda value: (counts[value], value))
    entry.phrases = {phrase_of(value, language): value for value in spoken}
    known = {value.casefold() for value in public}
    for value, others in corpus.synonyms.items():
        # As in Rasa, a synonym holds for any concept, but only the concept that has its value looks for it.
        table = entry.phrases if value.casefold() in known else entry.rewrites
        table.update({phrase_of(other, language): value for other in (value, *others)})
    entry.phrases.pop("", None)

    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for use in uses:
        if use.said and (use.authored or closed or (use.value in public and not personal)):
            votes[entry.core(use.said, language)][use.value] += 1
    for said, tally in votes.items():
        value = tally.most_common(1)[0][0]
        read = entry.read(said, language, None)
        # "demain" was one date when it was labelled, and is another now.
        if read and (read[0].value == value or (entry.reader and entry.reader.kind == "date")):
            continue
        if value in public:
            entry.phrases[phrase_of(said, language)] = value
        elif not set(keys(value, language)) <= set(keys(said, language)):
            entry.rewrites[phrase_of(said, language)] = value

    entry.sounds = [sound(phrase, language) for phrase in entry.phrases]
    novel = sum(use.value not in public or (counts[use.value] == 1 and not listed) for use in uses)
    entry.novelty = (novel + 1) / (len(uses) + 2)
    return public
