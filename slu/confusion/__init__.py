"""Confusion lists: which words a recogniser takes for which (chapter 8.3 of Ghannay's thesis)."""

from slu.confusion.lists import Confusions, Neighbour, substitutions

__all__ = ["Confusions", "Neighbour", "substitutions"]
