"""Kaldi's sausages, and the CTM files that it and other toolkits write."""

import re
from collections.abc import Callable, Iterator
from itertools import chain

from slu.asr.assemble import assemble
from slu.asr.fields import probability, seconds
from slu.asr.lattices.lines import Lines, Utterance, read_arcs
from slu.asr.limits import MAX_ITEMS, MAX_WORDS, check_limit
from slu.asr.symbols import spoken_word
from slu.asr.vendors.common import end_of
from slu.errors import InputError, located
from slu.turn import Bin, Word

SymbolTable = dict[str, str] | None
"""Kaldi's words.txt, by number."""

_BRACKET = re.compile(r"(?<!\S)([\[\]])(?!\S)")
_CTM_COLUMNS = ("recording", "channel", "start", "duration", "word", "confidence")


def read_symbol_table(lines: Lines) -> dict[str, str]:
    table = {}
    for place, line in lines:
        fields = line.split()
        if len(fields) != 2 or not fields[1].isdecimal():
            raise InputError(f"{place}: each line must hold a word and its number")
        table[fields[1]] = fields[0]
    return table


def read_sausages(lines: Lines, table: SymbolTable) -> Iterator[Utterance]:
    """One utterance a line: `id [ word posterior word posterior ] [ ... ]`."""
    for place, line in lines:
        with located(place):
            name, *pieces = (piece.strip() for piece in _BRACKET.split(line, maxsplit=2 * MAX_ITEMS + 2))
            check_limit(len(pieces) // 4, MAX_ITEMS, "bins")
            count = len(pieces) // 4
            if pieces[::2] != ["[", "]"] * count or any(pieces[3::4]) or len(name.split()) > 1:
                raise InputError("a sausage must be `id [ word posterior ... ] [ ... ]`; is the line whole?")
            bins = [piece.split() for piece in pieces[1::4]]
            numbered = all(symbol.isdecimal() for fields in bins for symbol in fields[::2])
            word_of = _lookup(table) if numbered else spoken_word
            network = [Bin(arcs) for fields in bins if any(arcs := read_arcs(fields, word_of))]
            recognition = assemble(network=network)
        yield Utterance(name or None, recognition)


def read_ctm(lines: Lines, table: SymbolTable) -> Iterator[Utterance]:
    """One word a line: `id channel start duration word [confidence]`."""
    recordings: dict[str, dict[str, list[Word]]] = {}
    for place, line in lines:
        if line.startswith(";;"):
            continue
        with located(place):
            row = dict(zip(_CTM_COLUMNS, line.split(), strict=False))
            if "word" not in row:
                raise InputError("a CTM line must be `id channel start duration word [confidence]`")
            start = seconds(row, "start")
            confidence = None if row.get("confidence") == "NA" else probability(row, "confidence")
            words = recordings.setdefault(row["recording"], {}).setdefault(row["channel"], [])
            words.append(Word(row["word"], confidence, start, end_of(start, seconds(row, "duration"))))
            check_limit(len(words), MAX_WORDS, "words")
    every_word = chain.from_iterable(words for channels in recordings.values() for words in channels.values())
    word_of = _lookup(table) if all(word.text.isdecimal() for word in every_word) else spoken_word
    for name, channels in recordings.items():
        for channel, words in channels.items():
            path = [word._replace(text=word_of(word.text)) for word in words]
            path.sort(key=lambda word: word.start or 0)
            yield Utterance(f"{name}-{channel}" if len(channels) > 1 else name, assemble(words=path))


def _lookup(table: SymbolTable) -> Callable[[str], str]:
    def word_of(number: str) -> str:
        if number == "0":
            return spoken_word("<eps>")
        if table is None:
            raise InputError(
                "the words are numbers; put Kaldi's words.txt beside the file, or map them with int2sym.pl"
            )
        if number not in table:
            raise InputError("a word's number is not in words.txt; use the one of the graph that decoded it")
        return spoken_word(table[number])

    return word_of
