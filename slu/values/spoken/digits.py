"""Digit strings: telephone numbers, postcodes, references. A template such as `## ## ##` fixes the length."""

import re
from collections.abc import Sequence

from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.phrase import to_phrase

_FREE = "{digits}"
_FEWEST_FOR_A_LENGTH = 3
_REPEATED = re.compile(r"\b(double|triple) (?:the )?(\d)")


def _read(span: Span) -> list[Reading]:
    phrase = _REPEATED.sub(lambda found: found[2] * (2 if found[1] == "double" else 3), span.phrase)
    groups = re.findall(r"\d+", phrase)
    if not groups:
        return []
    digits, length = "".join(groups), span.convention.template.count("#")
    # Other words among the digits may be a correction, or another number.
    doubt = 0.5 if re.search(r"\d [^\d]+ \d|\dth", phrase) else 1.0
    if not length or length == len(digits):
        return [Reading({"digits": digits}, doubt)]
    split = [
        "".join([*groups[:i], two, *groups[i + 1 :]])
        for i, group in enumerate(groups)
        for two in _in_two(group)
    ]
    fitting = [each for each in split if len(each) == length]
    return [
        Reading({"digits": digits}, 0.2),
        *(Reading({"digits": each}, 0.5 / len(fitting)) for each in fitting),
    ]


def _in_two(group: str) -> list[str]:
    """What sounds like one number may be two: "soixante douze" is 72, or 60 12."""
    number = int(group)
    rounds = {number // 10 * 10, number // 20 * 20, number // 100 * 100}
    return [
        f"{first}{number - first}"
        for first in sorted(rounds)
        if 20 <= first < number < 1000 and (number - first < 10 or first in (60, 80) or first % 100 == 0)
    ]


def fill(mask: str, digits: str) -> str:
    """The digits laid out as the mask says, or bare if they do not fit it."""
    return mask.replace("#", "{}").format(*digits) if mask.count("#") == len(digits) else digits


def _conventions(values: Sequence[str], language: str) -> list[Convention]:
    masks = [re.sub(r"\d", "#", value) for value in values if re.fullmatch(r"[-\d .()+]{3,40}", value)]
    usual = max(masks, key=masks.count, default="")
    is_laid_out = usual.count("#") >= 5 and set(usual) != {"#"}
    is_fixed = masks.count(usual) >= _FEWEST_FOR_A_LENGTH
    return [Convention(_FREE)] if not (is_laid_out or is_fixed) else [Convention(usual), Convention(_FREE)]


def _is_cued(phrase: str, value: str) -> bool:
    """No count starts with a zero, and few are both long and exact."""
    return bool(re.fullmatch(r"0\d{2,}|\d{5,}(?<!00)", value))


DIGITS = Kind(
    _conventions, _read, _is_cued, phrases=lambda text, language: [(to_phrase(text, language), 1.0)]
)
