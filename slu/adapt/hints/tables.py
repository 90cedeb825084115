"""Streams the rows of CSV as a spreadsheet exports it."""

import csv
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from slu.corpora.lines import MAX_LINE, numbered_lines, place
from slu.errors import InputError

_ROWS_ABOVE_HEADER = 20


def find_layout(path: Path, fit: Callable[[list[str]], int]) -> tuple[str, int] | None:
    """The delimiter and the number of rows above the header. `fit` counts a header's useful columns."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = [line for _, line in islice(numbered_lines(path), _ROWS_ABOVE_HEADER)]
    layouts = [
        (fit(row), delimiter, above)
        for delimiter in ",;\t|"
        for above, row in enumerate(csv.reader(lines, delimiter=delimiter))
    ]
    best = max(layouts, key=lambda layout: layout[0], default=None)
    return best[1:] if best and best[0] else None


def read_rows(path: Path, delimiter: str, above: int) -> Iterator[tuple[int, list[str]]]:
    """The header, and then each row that holds something, padded to its width. Each comes with its line."""
    rows = csv.reader((line for _, line in numbered_lines(path)), delimiter=delimiter, strict=True)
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
            if any(cell.strip() for cell in row) and row != header:
                yield line, (row + [""] * len(header))[: len(header)]
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{place(path, line)}: not valid CSV ({error}); check the row's quotes") from None
