"""The ARPA back-off format, whose logarithms are in base 10."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from slu.errors import InputError
from slu.ngram.model import END, END_ID, MARKS, NEVER, START, START_ID, UNKNOWN, UNKNOWN_ID, NgramModel
from slu.ngram.trie import ABSENT, Level, find, keys_of, rows_of

_LN_10 = math.log(10)
_SIZE = re.compile(r"ngram\s+(\d{1,2})\s*=\s*(\d{1,12})")
_BLOCK = 100_000

_Lines = Iterator[tuple[int, str]]


def arpa_lines(model: NgramModel) -> Iterator[str]:
    """KenLM requires tabs between the fields, and a section of 2-grams even if it is empty."""
    levels = model.levels + [Level(*np.empty((3, 0), np.int64))] * (model.order == 1)
    yield "\\data\\"
    yield from (f"ngram {length}={len(level.keys)}" for length, level in enumerate(levels, 1))
    words = np.array(model.vocabulary, object)
    for length, level in enumerate(levels, 1):
        yield from ("", f"\\{length}-grams:")
        rows = rows_of(levels[:length])
        has_backoffs = length < len(levels)
        pattern = "%.6f\t" + " ".join(["%s"] * length) + "\t%.6f" * has_backoffs
        for start in range(0, len(rows), _BLOCK):
            block = slice(start, start + _BLOCK)
            columns = [level.log_probabilities[block].clip(max=0) / _LN_10, *words[rows[block]].T]
            columns += [level.backoffs[block] / _LN_10] * has_backoffs
            yield from map(pattern.__mod__, zip(*(column.tolist() for column in columns), strict=True))
    yield from ("", "\\end\\")


def read_arpa(numbered_lines: Iterable[tuple[int, str]]) -> NgramModel:
    """N-grams that reach across the end of a sentence, as CMU's tools list, are never used and not read."""
    lines = ((number, text) for number, line in numbered_lines if (text := line.strip(" \t\r\n")))
    if not any(text == "\\data\\" for _, text in lines):
        raise InputError("an ARPA file has a line `\\data\\`, and this has none")
    sizes = []
    number, text = _next(lines)
    while size := _SIZE.fullmatch(text):
        sizes.append(int(size[2]))
        number, text = _next(lines)
    if not sizes:
        raise InputError(f"line {number}: expected `ngram 1=` and the number of words")
    ids = {word: index for index, word in enumerate(MARKS)}
    levels: list[Level] = []
    for length, expected in enumerate(sizes, 1):
        if text != f"\\{length}-grams:":
            raise InputError(f"line {number}: expected `\\{length}-grams:`")
        rows, logarithms, (number, text) = _section(lines, length, ids)
        if len(rows) != expected:
            raise InputError(f"line {number}: the header says {expected} {length}-grams, not {len(rows)}")
        levels.append(_level(levels, rows, logarithms) if levels else _word_level(rows, logarithms, ids))
    if text != "\\end\\":
        raise InputError(f"line {number}: expected `\\end\\`")
    return NgramModel(list(ids), [level for level in levels if len(level.keys)])


def _next(lines: _Lines) -> tuple[int, str]:
    for line in lines:
        return line
    raise InputError("the file stops before `\\end\\`; is it whole?")


def _section(
    lines: _Lines, length: int, ids: dict[str, int]
) -> tuple[np.ndarray, np.ndarray, tuple[int, str]]:
    """The n-grams, the probability and back-off weight of each, and the line that follows them."""
    words, logarithms = array("i"), array("d")
    number, text = _next(lines)
    while text[0] != "\\":
        # Other white space may be part of a word.
        fields = [field for field in text.replace("\t", " ").split(" ") if field]
        try:
            (backoff,) = fields[length + 1 :] or ["0"]
            pair = float(fields[0]), float(backoff)
            if len(fields) <= length or not (pair[0] < 1e-4 and pair[1] < 1e3):
                raise ValueError
            if length == 1:
                ids.setdefault(UNKNOWN if fields[1].lower() == UNKNOWN else fields[1], len(ids))
            words.extend([ids[word] if word in ids else _unknown(word) for word in fields[1 : length + 1]])
        except ValueError:
            raise InputError(
                f"line {number}: expected a log probability, {length} of the 1-grams' words, "
                "and perhaps a back-off weight"
            ) from None
        logarithms.extend(pair)
        number, text = _next(lines)
    pairs = (np.array(logarithms).reshape(-1, 2).clip(min=NEVER) * _LN_10).clip(min=NEVER)
    return np.array(words, np.int32).reshape(-1, length), pairs, (number, text)


def _unknown(word: str) -> int:
    if word.lower() != UNKNOWN:
        raise ValueError
    return UNKNOWN_ID


def _word_level(rows: np.ndarray, logarithms: np.ndarray, ids: dict[str, int]) -> Level:
    if not {START_ID, END_ID} <= set(rows[:, 0].tolist()):
        raise InputError(f"the 1-grams must hold {START} and {END}")
    level = Level(np.arange(len(ids), dtype=np.int64), np.full(len(ids), NEVER), np.zeros(len(ids)))
    level.log_probabilities[rows[:, 0]], level.backoffs[rows[:, 0]] = logarithms.T
    return level


def _level(levels: list[Level], rows: np.ndarray, logarithms: np.ndarray) -> Level:
    within = ~((rows[:, 1:] == START_ID) | (rows[:, :-1] == END_ID)).any(axis=1)
    rows, logarithms, length = rows[within], logarithms[within], rows.shape[1]
    histories = find(levels, rows[:, :-1])
    if (histories == ABSENT).any():
        raise InputError(f"the start of every {length}-gram must be among the {length - 1}-grams")
    keys, order = np.unique(keys_of(histories, rows[:, -1]), return_index=True)
    if len(keys) < len(rows):
        raise InputError(f"a {length}-gram is listed twice")
    return Level(keys, logarithms[order, 0], logarithms[order, 1])
