"""Streams the rows of CSV as a spreadsheet exports it."""

import csv
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path

from slu.corpora.lines import MAX_LINE, numbered_lines, place
from slu.errors import InputError

_ROWS_ABOVE_HEADER = 20
_FENCE = ["```"]
"""It ends a table that was copied out of Markdown."""


def read_table(path: Path, fit: Callable[[list[str]], int]) -> Iterator[tuple[int, list[str]]]:
    """The header, then each row that holds something, padded to its width. Each comes with its line.

    The delimiter and the header are those in which `fit` counts the most columns. With none, nothing comes.
    """
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = (line for _, line in numbered_lines(path))
    top = list(islice(lines, _ROWS_ABOVE_HEADER))
    layouts = [
        (columns, delimiter, above)
        for delimiter in ",;\t|"
        for above, row in enumerate(csv.reader(top, delimiter=delimiter))
        if (columns := fit(row))
    ]
    if not layouts:
        return
    _, delimiter, above = max(layouts, key=lambda layout: layout[0])
    rows = csv.reader(chain(top, lines), delimiter=delimiter, strict=True)
    line = 1
    try:
        header = next(islice(rows, above, None))
        yield above + 1, header
        line = rows.line_num + 1
        for row in rows:
            if any(cell.strip() for cell in row[len(header) :]):
                raise InputError(
                    f"{place(path, line)}: the row has more cells than the header's {len(header)}; "
                    "put text with commas in quotes"
                )
            if any(cell.strip() for cell in row) and row not in (header, _FENCE):
                yield line, (row + [""] * len(header))[: len(header)]
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{place(path, line)}: not valid CSV ({error}); check the row's quotes") from None
