"""The symbols of HMM decoders' dictionaries: Kaldi, HTK, SRILM and Sphinx."""

import re

from slu.turn import NO_WORD

_NOT_SPOKEN = re.compile(
    r"!\w+|</?s>|<(eps|sil|noise)>|\*delete\*|\(null\)|-pau-|\[\w[\w-]*\]|\+\+\w+\+\+", re.IGNORECASE
)
_PRONUNCIATION = re.compile(r"(?<=.)\(\d{1,3}\)$")


def spoken_word(symbol: str) -> str:
    """`NO_WORD` for a silence, a noise or a sentence mark; else the word, without its variant's number."""
    if _NOT_SPOKEN.fullmatch(symbol) and symbol.lower() != "[unk]":
        return NO_WORD
    return _PRONUNCIATION.sub("", symbol).strip()
