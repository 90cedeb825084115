"""Spelled names, and codes of letters and digits."""

import re
import unicodedata
from collections.abc import Sequence

from slu.features.fillers import ANY_HESITATION
from slu.text import base_language
from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.phrase import in_digits

_RADIO = """alfa alpha bravo charlie delta echo foxtrot golf hotel india juliet juliett kilo lima mike
    november oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu zoulou"""
_NAMES = {
    "fr": """be=b ce=c de=d effe=f ge=g ache=h hache=h ji=j ka=k elle=l aile=l emme=m enne=n pe=p ku=q erre=r
        esse=s te=t ve=v ixe=x zede=z tiret=- apostrophe=' espace=_""",
    "en": """ay=a bee=b see=c cee=c dee=d eff=f gee=g aitch=h eye=i jay=j kay=k el=l em=m en=n pee=p cue=q
        queue=q ess=s tee=t tea=t vee=v ex=x why=y zed=z zee=z hyphen=- dash=- apostrophe=' space=_""",
}
_LETTERS = {
    language: {word: word[0] for word in _RADIO.split()} | dict(pair.split("=") for pair in names.split())
    for language, names in (_NAMES | {"": ""}).items()
}
_MARKS = {
    "aigu": "\u0301",
    "grave": "\u0300",
    "circonflexe": "\u0302",
    "trema": "\u0308",
    "cedille": "\u0327",
}
_REWRITES = {
    "fr": [
        (r"\b(\w+) comme \w+", r"\1"),
        (r"\bdouble ve?\b", "w"),
        (r"\bi grec\b", "y"),
        ("trait d union", "tiret"),
    ],
    "en": [(r"\b(\w+) (?:as in|for|like) \w+", r"\1"), (r"\bdouble (?:u|you)\b", "w"), (r"\bx ray\b", "x")],
}
_BEFORE_FRENCH_LETTERS = re.compile(
    r"\bnom de\b|\bil y a\b|\ba\W+t\W+(?:il|elle|on)\b|(?:^|(?<=\w{3})) *\bà\b"
)
"""These lead up to a spelling, and sound like its first letters."""
_SMALL_WORD = re.compile("is|its?|my|the|and|yes|no|for|name|code|est|les?|la|mon|ma|et|oui|non|pour|nom")
_LONGEST_GROUP = 4


def _phrases(text: str, language: str) -> list[tuple[str, float]]:
    """The text is cut afresh, since to the tokeniser "12 h" is a time and "ST" a street."""
    text = unicodedata.normalize("NFKC", text).lower()
    text = re.sub(r"\b\w+['’](?=\w\w)|(?<=\w\w)['’]s\b", " ", text)
    text = _BEFORE_FRENCH_LETTERS.sub(" pour ", text) if base_language(language) == "fr" else text
    words = [word for word in re.findall(r"[0-9]+|[^\W\d_]+", text) if word not in ANY_HESITATION]
    # text2num would take the letter for a zero.
    words = ["oscar" if word in ("o", "oh") else word for word in words]
    phrase = in_digits(" ".join(words), language)
    for pattern, replacement in _REWRITES.get(base_language(language), ()):
        phrase = re.sub(pattern, replacement, phrase)
    return [(phrase, 1.0)]


def _read(span: Span) -> list[Reading]:
    is_code = span.convention.template.lower() == "{characters}"
    runs = sorted(_runs(span, is_code=is_code), key=len, reverse=True)
    if runs and (len(runs[0]) > 1 or " " not in span.phrase):
        rival = len(runs) > 1 and len(runs[1]) > 1 and runs[1] != runs[0]
        return [Reading(_fields(runs[0]), 0.5 if rival else 1.0)]
    # Recognisers often join what was spelled.
    words = [word for word in span.phrase.split() if not _SMALL_WORD.fullmatch(word)]
    return [Reading(_fields(words[0]), 0.5)] if len(words) == 1 and words[0].isalpha() else []


def _runs(span: Span, *, is_code: bool) -> list[str]:
    """Each stretch of the phrase that spells something."""
    names = _LETTERS.get(base_language(span.language), _LETTERS[""])
    repeats = {"double": 2, "triple": 3} | ({} if is_code else {"2": 2, "3": 3})
    runs, times = [""], 1
    for word in span.phrase.split():
        is_group = is_code and len(word) <= _LONGEST_GROUP and not _SMALL_WORD.fullmatch(word)
        if word in repeats:
            times = repeats[word]
        elif word in _MARKS or word == "accent":
            runs[-1] += _MARKS.get(word, "")
        elif word in names and not (is_group and len(word) == 2):
            runs[-1], times = runs[-1] + names[word] * times, 1
        elif is_group or (is_code if word.isdigit() else len(word) == 1):
            runs[-1], times = runs[-1] + word[0] * times + word[1:], 1
        else:
            runs.append("")
    return [run for run in runs if run]


def _fields(spelled: str) -> dict[str, str]:
    name = unicodedata.normalize("NFC", spelled).replace("_", " ")
    code = "".join(filter(str.isalnum, name))
    return {
        "letters": name,
        "LETTERS": name.upper(),
        "Letters": name.title(),
        "characters": code,
        "CHARACTERS": code.upper(),
    }


def _conventions(values: Sequence[str], language: str) -> list[Convention]:
    return [Convention(f"{{{field}}}") for field in _fields("")]


LETTERS = Kind(_conventions, _read, phrases=_phrases)
