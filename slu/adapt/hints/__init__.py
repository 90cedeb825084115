"""Tells a recogniser what to listen for: new names from dated documents, and the bot's own values.

Callers' recognitions only order the hints. No word of theirs is ever written.
"""

from slu.adapt.hints.catalog import Hint, in_turns, most_useful_first, read_catalog
from slu.adapt.hints.dates import DateOrder
from slu.adapt.hints.documents import Document, read_documents
from slu.adapt.hints.output import check_format, render
from slu.adapt.hints.period import Period, texts_within
from slu.adapt.hints.pool import Pool
from slu.adapt.hints.ranking import Method, Ranker
from slu.adapt.hints.vocabulary import Vocabulary, read_heard, read_vocabulary

__all__ = [
    "DateOrder",
    "Document",
    "Hint",
    "Method",
    "Period",
    "Pool",
    "Ranker",
    "Vocabulary",
    "check_format",
    "in_turns",
    "most_useful_first",
    "read_catalog",
    "read_documents",
    "read_heard",
    "read_vocabulary",
    "render",
    "texts_within",
]
