"""Builds the catalog from lookup tables, synonyms and labelled turns."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from rapidfuzz import fuzz

from slu.errors import InputError, located
from slu.features.sound import sound
from slu.folds import number_calls
from slu.settings import Settings
from slu.text import keys
from slu.turn import Concept, Corpus, Turn
from slu.values.catalog import CASES, Catalog, Entry, phrase_of, sealed
from slu.values.corrections import labels_withdrawn
from slu.values.privacy import Use, common, is_personal, is_thing
from slu.values.spans import find_spans, without_overlaps
from slu.values.spoken import Example, Reader, fit_reader

FEW_LABELS = 12
"""A concept with no more values than this, which are not its words, is a closed list of the builder's."""


class Values(NamedTuple):
    catalog: Catalog
    public: dict[str, set[str]]
    """By concept, the values that are no caller's own."""
    readers: dict[str, Reader | None]
    personal: set[str]
    """The concepts whose values point to people."""


def learn_values(corpus: Corpus, settings: Settings) -> tuple[Values, list[Turn]]:
    """What the corpus says of values, and its turns with the spans that could be found."""
    corpus = without_overlaps(corpus.with_synonyms_applied())
    language, readers = settings.language, _fit_readers(corpus, settings)
    spanned = {each.name for turn in corpus.turns for each in turn.concepts or () if each.start is not None}
    turns = [find_spans(turn, corpus.synonyms, readers, language) for turn in corpus.turns]
    uses = _uses(turns, language)

    logged = {name: [use for use in uses[name] if not use.authored] for name in readers}
    personal = {name for name in readers if name in settings.open_concepts or is_personal(name, logged[name])}

    entries, public, closed = {}, {}, {}
    for name in dict.fromkeys([*readers, *corpus.lookups, *corpus.regexes]):
        entries[name] = entry = _conventions(uses[name], language)
        entry.reader = readers.get(name)
        entry.patterns = [_checked(pattern, name) for pattern in corpus.regexes.get(name, ())]
        entry.outcome = name not in spanned
        public[name], closed[name] = _standing(name, uses[name], entry.verbatim, name in personal, corpus)
        listed, counts = corpus.lookups.get(name, []), Counter(use.value for use in uses[name])
        # Of two writings of one phrase, the commoner comes last and stays.
        spoken = listed if entry.reader else sorted(public[name], key=lambda value: (counts[value], value))
        entry.phrases = {phrase_of(value, language): value for value in spoken}
        novel = [
            count
            for value, count in counts.items()
            if value not in public[name] or (count == 1 and not listed)
        ]
        entry.novelty = (sum(novel) + 1) / (counts.total() + 2)
    _add_synonyms(entries, public, corpus, language)
    for name, entry in entries.items():
        usable = [use for use in uses[name] if closed[name] or use.value in public[name]]
        _add_sayings(entry, usable, public[name], language)
        entry.phrases.pop("", None)
        entry.sounds = [(sound(phrase, language), value) for phrase, value in entry.phrases.items()]
    catalog = Catalog(entries, language, labels_withdrawn(turns, language))
    return Values(catalog, public, readers, personal), turns


def _fit_readers(corpus: Corpus, settings: Settings) -> dict[str, Reader | None]:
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
    return readers


def _uses(turns: list[Turn], language: str) -> dict[str, list[Use]]:
    uses = defaultdict(list)
    for turn, call in zip(turns, number_calls(turns), strict=True):
        for concept in turn.concepts or ():
            before = phrase_of(turn.transcript[: concept.start or 0][-40:], language) + " "
            uses[concept.name].append(Use(concept.value, _said(turn, concept), call, turn.authored, before))
    return uses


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


def _standing(
    name: str, uses: list[Use], verbatim: bool, personal: bool, corpus: Corpus
) -> tuple[set[str], bool]:
    """The values that any caller may be offered, and whether the concept is closed."""
    public = {*corpus.lookups.get(name, ()), *(use.value for use in uses if use.authored)}
    logged = [use for use in uses if not use.authored]
    if personal:
        return public, False
    shared = public | common((use.value, use) for use in logged)
    few_labels = not verbatim and len({use.value for use in logged}) <= FEW_LABELS
    if few_labels or is_thing(name) or sum(use.value not in shared for use in logged) <= len(logged) / 3:
        return shared, True
    return public | common((use.value, use) for use in logged if use.said is None), False


def _add_synonyms(
    entries: dict[str, Entry], public: dict[str, set[str]], corpus: Corpus, language: str
) -> None:
    """A synonym holds for the concepts that have its value. If none has, it holds for all, as in Rasa."""
    folded = {name: {value.casefold() for value in values} for name, values in public.items()}
    for value, others in corpus.synonyms.items():
        phrases = [phrase_of(other, language) for other in (value, *others)]
        owners = [entries[name] for name, values in folded.items() if value.casefold() in values]
        for entry in owners:
            entry.phrases |= dict.fromkeys(phrases, value)
        for entry in [] if owners else entries.values():
            if not entry.reader:
                entry.rewrites |= {sealed(phrase): value for phrase in phrases}


def _add_sayings(entry: Entry, uses: list[Use], public: set[str], language: str) -> None:
    """Learn the ways of saying a value that `entry` does not read right already."""
    sayings = defaultdict(list)
    for use in uses:
        if use.said:
            sayings[phrase_of(entry.core(use.said, language), language)].append(use)
    for phrase, alike in sayings.items():
        value = Counter(use.value for use in alike).most_common(1)[0][0]
        trusted = bool(common((phrase, use) for use in alike if use.value == value))
        read = entry.read(alike[0].said or "", language, None)
        # One mislabelled call must not overrule a lookup table or a reader. And "demain" was one date
        # when it was labelled, but is another now.
        overrules = trusted and not (entry.reader and entry.reader.kind == "date")
        if read and (read[0].value == value or (read[0].source != "literal" and not overrules)):
            continue
        if trusted and value in public:
            entry.phrases[phrase] = value
        elif value in public or not _is_said(value, phrase, language):
            entry.rewrites[sealed(phrase)] = value


def _is_said(value: str, phrase: str, language: str) -> bool:
    """Then the value is the caller's own words, however it is spelled, and not a label for them."""
    own, heard = sound(phrase_of(value, language), language), sound(phrase, language)
    return set(keys(value, language)) <= set(phrase.split()) or fuzz.partial_ratio(own, heard) >= 80
