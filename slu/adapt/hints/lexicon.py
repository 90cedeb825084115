"""Pronunciations of the words that a recogniser lacks."""

from collections.abc import Container, Iterable

import regex

from slu.adapt.hints.mentions import is_spelled, words
from slu.features.pronunciation import phonemes
from slu.text import base_language, spoken_form

Lexicon = dict[str, tuple[str, ...]]

_ENTRY = regex.compile(r"[\p{L}\p{M}]+(?:'[\p{L}\p{M}]+)*")
_FRENCH_ELISION = regex.compile(r"\b(?:[cdjlmnst]|qu)'", regex.IGNORECASE)
_PHONES = """ɑ ɒ a=AA, æ=AE, ʌ ə ɐ=AH, ɔ oː=AO, aʊ=AW, aɪ=AY, ɛ e=EH, ɚ ɜ ɝ=ER, eɪ=EY, ɪ ᵻ=IH, i=IY, oʊ o=OW,
    ɔɪ=OY, ʊ=UH, u=UW, b=B, tʃ=CH, d=D, ð=DH, f=F, ɡ g=G, h ç=HH, dʒ=JH, k x=K, l ɬ=L, m=M, n \u0303=N,
    n\u0329=AH N, ŋ=NG, p=P, ɹ r=R, s=S, ʃ=SH, t ɾ ʔ=T, θ=TH, v=V, w=W, j ʲ=Y, z=Z, ʒ=ZH, ː="""
_ARPABET = {
    sound: phones
    for sounds, phones in (entry.split("=") for entry in _PHONES.split(","))
    for sound in sounds.split()
}
_SOUND = regex.compile(r"\L<sounds>|.", sounds=_ARPABET)


def pronounce(phrases: Iterable[str], known: Container[str], language: str) -> Lexicon:
    """Each new word, in lower case, with its phonemes in IPA."""
    lexicon: Lexicon = {}
    for phrase in phrases:
        said = spoken_form(phrase, language)
        for word in _ENTRY.findall(
            _FRENCH_ELISION.sub("", said) if base_language(language) == "fr" else said
        ):
            if word.lower() not in lexicon and not all(part in known for part in words(word)):
                lexicon[word.lower()] = _phonemes(word, language)
    return lexicon


def _phonemes(word: str, language: str) -> tuple[str, ...]:
    pieces = word if is_spelled(word) else [word.lower().replace("'", "")]
    return tuple(phoneme for piece in pieces for phoneme in phonemes(piece, language))


def in_arpabet(lexicon: Lexicon) -> Lexicon:
    """In the phones of PocketSphinx's US English model, without the words that they cannot say."""
    converted: Lexicon = {}
    for word, ipa in lexicon.items():
        sounds = [sound for phoneme in ipa for sound in _SOUND.findall(phoneme)]
        if all(sound in _ARPABET for sound in sounds):
            phones = " ".join(_ARPABET[sound] for sound in sounds)
            converted[word] = tuple(phones.replace("R R", "R").split())  # eSpeak NG writes a linking r twice.
    return converted
