"""Digits -> the words that a speaker most likely said."""

import re
from functools import lru_cache

from slu.text.conventions import base_language

_LONGEST_CARDINAL = 15
_LONGEST_UNGROUPED = 6
_ENGLISH_YEAR = re.compile(r"(?:19|20)\d\d")


@lru_cache(maxsize=4096)
def spell(number: int, language: str, form: str = "cardinal") -> str:
    """A `cardinal`, an `ordinal` or a `year`. Digits stay digits in a language that num2words lacks."""
    from num2words import CONVERTER_CLASSES, num2words

    base = base_language(language)
    regional = f"{base}_{language[len(base) + 1 :].upper()}"
    known = next((code for code in (regional, base) if code in CONVERTER_CLASSES), None)
    if known in (None, "am"):  # In Amharic, num2words 0.5.14 never returns for some numbers.
        return str(number)
    try:
        words = num2words(number, lang=known, to=form)
    except OverflowError:  # Some languages stop at small numbers.
        return str(number)
    return words.replace(",", "").replace("vingtsième", "vingtième").replace("centsième", "centième")


def say_quantity(digits: str, language: str) -> str:
    """Digits that are known to count something."""
    if len(digits) > _LONGEST_CARDINAL:
        return say_each(digits, language)
    return spell(int(digits), language)


def say_each(digits: str, language: str) -> str:
    return " ".join(spell(int(digit), language) for digit in digits)


def say_digits(digits: str, language: str) -> str:
    """A bare run of digits, which may be a count, a year, a code or a telephone number."""
    base = base_language(language)
    is_code = int(digits[0]) == 0
    if base == "fr" and is_code and len(digits) == 10:
        return " ".join(say_digits(digits[i : i + 2], language) for i in range(0, 10, 2))
    if base == "fr" and is_code and len(digits) <= _LONGEST_UNGROUPED:
        zeros = len(digits) - len(str(int(digits)))
        return f"{say_each(digits[:zeros], language)} {spell(int(digits), language)}".strip()
    if base == "en" and _ENGLISH_YEAR.fullmatch(digits):
        return spell(int(digits), language, "year")
    is_long = len(digits) > (4 if base == "en" else _LONGEST_UNGROUPED)
    if is_code or (is_long and not digits.endswith("000")):
        return say_each(digits, language)
    return say_quantity(digits, language)


def feminine(words: str) -> str:
    """A French number before a feminine noun."""
    return re.sub(r"\bun$", "une", words).replace("premier", "première")


def say_clock(hour: int, minute: int, language: str, *, has_meridiem: bool) -> str:
    hours, minutes = spell(hour, language), spell(minute, language) if minute else ""
    if base_language(language) == "fr":
        return f"{feminine(hours)} {'heures' if hour > 1 else 'heure'} {minutes}".strip()
    if not minute:
        return hours if has_meridiem else f"{hours} o'clock"
    return f"{hours} oh {minutes}" if minute < 10 else f"{hours} {minutes}"
