"""Recogniser output -> `Recognition`."""

from slu.asr.compact import compact_asr
from slu.asr.lattices import LATTICE_SUFFIXES, SYMBOL_TABLE, read_lattices
from slu.asr.network import place_words
from slu.asr.object_form import write_asr
from slu.asr.reply import read_asr

__all__ = [
    "LATTICE_SUFFIXES",
    "SYMBOL_TABLE",
    "compact_asr",
    "place_words",
    "read_asr",
    "read_lattices",
    "write_asr",
]
