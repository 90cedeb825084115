"""Keeps the documents that are contemporary with a date."""

import logging
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Literal

from slu.adapt.hints.documents import Document

Period = Literal["day", "week", "month"]

REACH: dict[Period, int] = {"day": 0, "week": 3, "month": 15}
"""Days on each side of the date."""
_PROGRESS_STEP = 10_000

logger = logging.getLogger(__name__)


def texts_within(documents: Iterable[Document], day: date, period: Period) -> Iterator[str]:
    days, read, kept = set(), 0, 0
    for read, document in enumerate(documents, 1):
        days.add(document.day)
        if abs((document.day - day).days) <= REACH[period]:
            kept += 1
            yield document.text
        if read % _PROGRESS_STEP == 0:
            logger.info("read %s documents", f"{read:,}")
    span = f"; they run from {min(days)} to {max(days)}" if days and not kept else ""
    level = logging.INFO if kept else logging.WARNING
    logger.log(level, "%s of %s documents are in the %s of %s%s", f"{kept:,}", f"{read:,}", period, day, span)
