"""Kaldi's sausages."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from slu.asr.assemble import assemble
from slu.asr.lattices.lines import TELLING_LINES, Lines, Utterance, read_arcs
from slu.asr.limits import MAX_ITEMS, check_limit
from slu.asr.symbols import spoken_word
from slu.errors import InputError, located
from slu.turn import NO_WORD, Bin

_BRACKET = re.compile(r"(?<!\S)([\[\]])(?!\S)")


def read_symbol_table(lines: Lines) -> dict[str, str]:
    """Kaldi's words.txt, by number."""
    table = {}
    for place, line in lines:
        fields = line.split()
        if len(fields) != 2 or not fields[1].isdecimal():
            raise InputError(f"{place}: each line must hold a word and its number")
        table[fields[1]] = fields[0]
    return table


def read_sausages(lines: Lines, table: dict[str, str] | None) -> Iterator[Utterance]:
    """One utterance a line: `id [ word posterior word posterior ] [ ... ]`."""
    rows = (_row(place, line) for place, line in lines)
    opening = list(islice(rows, TELLING_LINES))
    numbered = all(symbol.isdecimal() for _, _, bins in opening for fields in bins for symbol in fields[::2])
    word_of = partial(_look_up, table) if numbered else spoken_word
    for place, name, bins in chain(opening, rows):
        with located(place):
            network = [Bin(arcs) for fields in bins if any(arcs := read_arcs(fields, word_of))]
            recognition = assemble(network=network)
        yield Utterance(name or None, recognition)


def _row(place: str, line: str) -> tuple[str, str, list[list[str]]]:
    name, *pieces = (piece.strip() for piece in _BRACKET.split(line, maxsplit=2 * MAX_ITEMS + 2))
    count = len(pieces) // 4
    with located(place):
        check_limit(count, MAX_ITEMS, "bins")
        if pieces[::2] != ["[", "]"] * count or any(pieces[3::4]) or len(name.split()) > 1:
            raise InputError("a sausage must be `id [ word posterior ... ] [ ... ]`; is the line whole?")
    return place, name, [piece.split() for piece in pieces[1::4]]


def _look_up(table: dict[str, str] | None, number: str) -> str:
    if number == "0":
        return NO_WORD
    if table is None:
        raise InputError("the words are numbers; put Kaldi's words.txt beside the file, or write them out")
    if number not in table:
        raise InputError("a word's number is not in words.txt; use the one of the graph that decoded it")
    return spoken_word(table[number])
