"""N-gram language models over any string tokens. All logarithms are natural, but those in ARPA files."""

from slu.ngram.arpa import arpa_lines, read_arpa
from slu.ngram.counts import NgramCounts
from slu.ngram.interpolation import fit_weights, interpolate
from slu.ngram.kneser_ney import estimate
from slu.ngram.model import END, START, UNKNOWN, NgramModel

__all__ = [
    "END",
    "START",
    "UNKNOWN",
    "NgramCounts",
    "NgramModel",
    "arpa_lines",
    "estimate",
    "fit_weights",
    "interpolate",
    "read_arpa",
]
