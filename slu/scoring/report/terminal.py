"""Scores as plain text."""

from slu.scoring.comparison import Comparison
from slu.scoring.report import tables
from slu.scoring.report.tables import Table
from slu.scoring.scores import Scores


def summary(scores: Scores) -> str:
    shown = (tables.headline, tables.edits, tables.causes, tables.confidences, tables.concepts)
    return _page([tables.heading(scores), *scores.notes()], [build(scores) for build in shown])


def comparison_summary(comparison: Comparison) -> str:
    return _page([tables.heading(comparison.first), *comparison.notes()], [tables.differences(comparison)])


def _page(lines: list[str], parts: list[Table]) -> str:
    return "\n\n".join(["\n".join(map(_printable, lines)), *(_columns(part) for part in parts if part.rows)])


def _columns(table: Table) -> str:
    rows = [[_printable(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    forms = [f"{'<' if place < table.text_columns else '>'}{width}" for place, width in enumerate(widths)]
    return "\n".join("  ".join(map(format, row, forms)) for row in rows)


def _printable(text: str) -> str:
    """A name read from a file must not steer the terminal."""
    return text if text.isprintable() else repr(text)
