"""How alike each word of the sentence is to each word of the answer: by sound, synonym and embedding."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from slu.clarify.merge.exchange import Exchange
from slu.clarify.merge.thesaurus import common_synonyms
from slu.clarify.merge.words import Word
from slu.features.sound import likeness
from slu.text import keys

Synonyms = Mapping[str, Sequence[str]]
"""A phrase -> other ways to say it, as in `Corpus.synonyms`."""

Similarity = Callable[[str, str], float]
"""Two keys -> how close their meanings are, up to 1, such as the cosine of their vectors."""

Table = tuple[tuple[float, ...], ...]
"""A row for each word around the misheard ones, and a column for each word of the answer.

A cell is 1 for the same word, and 0 for unrelated ones.
"""

HOMOPHONE, SYNONYM = 0.9, 0.6
LEAST_LIKENESS, LEAST_COSINE = 0.65, 0.55

_Index = dict[str, list[tuple[tuple[str, ...], str]]]
"""A key -> each phrase that begins with it, and the name of that phrase's group of synonyms."""


def compare(exchange: Exchange, synonyms: Synonyms | None, similarity: Similarity | None) -> dict[str, Table]:
    """A table for each of the paper's costs, and one for the best of them all."""
    context, answer, language = exchange.before + exchange.after, exchange.answer, exchange.language
    same = tuple(tuple([float(old.key == new.key) for new in answer]) for old in context)
    phonetic = _raised(same, _by_sound(context, answer))

    indexes = [_common_index(language), _index(synonyms or {}, language)]
    old_groups = _groups(exchange.before, indexes) + _groups(exchange.after, indexes)
    new_groups = _groups(answer, indexes)
    synonym = _raised(phonetic, [[SYNONYM if old & new else 0.0 for new in new_groups] for old in old_groups])

    embedding, best = phonetic, synonym
    if similarity:
        cosines = [[_by_meaning(old, new, similarity) for new in answer] for old in context]
        embedding, best = _raised(phonetic, cosines), _raised(synonym, cosines)
    return {"same": same, "phonetic": phonetic, "synonym": synonym, "embedding": embedding, "best": best}


def _raised(table: Table, other: list[list[float]]) -> Table:
    return tuple(
        tuple(map(max, row, more)) if any(more) else row for row, more in zip(table, other, strict=True)
    )


def _by_sound(context: list[Word], answer: list[Word]) -> list[list[float]]:
    table = [[_homophony(old.sound, new.sound) for new in answer] for old in context]
    for old, new in _split_words(context, answer):
        table[old][new] = HOMOPHONE
    for new, old in _split_words(answer, context):
        table[old][new] = HOMOPHONE
    return table


def _homophony(first: str, second: str) -> float:
    if len(first) > 2 * len(second) or len(second) > 2 * len(first):
        return 0.0
    alike = likeness(first, second)
    return HOMOPHONE * alike if alike >= LEAST_LIKENESS else 0.0


def _split_words(halves: list[Word], wholes: list[Word]) -> Iterator[tuple[int, int]]:
    """The indexes of each half of "super market", with that of "supermarket"."""
    whole_at = {form: index for index, word in enumerate(wholes) for form in (word.key, word.sound)}
    for index, (first, second) in enumerate(pairwise(halves)):
        whole = whole_at.get(first.key + second.key, whole_at.get(first.sound + second.sound))
        if whole is not None and first.sound and second.sound:
            yield from ((index, whole), (index + 1, whole))


def _by_meaning(old: Word, new: Word, similarity: Similarity) -> float:
    # The vectors of small words are all close to each other, and so are those of numbers.
    cosine = similarity(old.key, new.key) if old.role == new.role == "word" else 0.0
    return min(cosine, HOMOPHONE) if cosine >= LEAST_COSINE else 0.0


def _index(synonyms: Synonyms, language: str) -> _Index:
    index: _Index = defaultdict(list)
    for name, others in synonyms.items():
        for phrase in filter(None, (keys(text, language) for text in (name, *others))):
            index[phrase[0]].append((phrase, name))
    return index


@lru_cache(maxsize=16)
def _common_index(language: str) -> _Index:
    return _index(common_synonyms(language), language)


def _groups(words: list[Word], indexes: list[_Index]) -> list[set[str]]:
    """For each word, the groups of synonyms that have a phrase which it is a part of."""
    said = tuple([word.key for word in words])
    # One day or month takes the place of another as a synonym does.
    groups = [{word.category} if word.category in ("day", "month") else set() for word in words]
    for index in indexes:
        for start, key in enumerate(said):
            for phrase, name in index.get(key, ()):
                if said[start : start + len(phrase)] == phrase:
                    for group in groups[start : start + len(phrase)]:
                        group.add(name)
    return groups
