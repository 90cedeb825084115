"""Sums of money. The habit is the currency meant where none is said."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from slu.text import base_language
from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.numbers import number_fields, quantities
from slu.values.spoken.phrase import to_phrase

_SIGNS = {"eur": "€", "usd": "$", "gbp": "£", "chf": "CHF"}
_NAMES = {"eur": "euro", "usd": "dollar", "gbp": "pound", "chf": "franc"}
_CURRENCY = re.compile(rf"\b(?:{'|'.join(_SIGNS)})\b")
_WITH_CENTS = re.compile(rf"\b(\d+) ({_CURRENCY.pattern}) (?:and )?(\d\d?)(?: cent\b|$)")
_CENTS_ALONE = re.compile(r"(?<![\d.])(\d+) cent\b")
_BESIDE_CURRENCY = re.compile(rf"(?:(?:minus|about) )?(?:\d[\d.]* )+(?:of )?{_CURRENCY.pattern}")
_NUMBERS = ("{n}", "{n_comma}", "{n_cents}", "{n_comma_cents}", "{n_tenths}")
_LAYOUTS = (
    "N {CODE}",
    "N",
    "N {code}",
    "N{CODE}",
    "{CODE} N",
    "N {sign}",
    "N{sign}",
    "{sign}N",
    "N {currency}",
)


def _read(span: Span) -> list[Reading]:
    phrase = re.sub(rf"\ba (?={_CURRENCY.pattern})", "1 ", span.phrase)
    phrase = _WITH_CENTS.sub(lambda found: f"{found[1]}.{found[3]:0>2} {found[2]}", phrase)
    phrase = _CENTS_ALONE.sub(lambda found: f"{Decimal(found[1]) / 100:f}", phrase)
    sums = _BESIDE_CURRENCY.findall(phrase) or [phrase]
    return [Reading(fields, share / len(sums)) for each in sums for fields, share in _read_sum(each, span)]


def _read_sum(phrase: str, span: Span) -> list[Reading]:
    said = _CURRENCY.search(phrase)
    currency = said[0] if said else span.convention.habit
    is_guessed = not said and span.convention.template not in _NUMBERS
    found = quantities(phrase)
    if pair := re.fullmatch(r"\D*([1-9]\d?) (\d\d)\b\D*", phrase):  # "twelve fifty"
        found = [(Decimal(f"{pair[1]}.{pair[2]}"), 0.5), (Decimal(pair[1] + pair[2]), 0.4)]
    return [
        Reading(_fields(number, currency, span.language), share * (0.85 if is_guessed else 1))
        for number, share in found
    ]


def _fields(number: Decimal, currency: str, language: str) -> dict[str, str]:
    name = "livre" if currency == "gbp" and base_language(language) == "fr" else _NAMES[currency]
    return number_fields(number) | {
        "CODE": currency.upper(),
        "code": currency,
        "sign": _SIGNS[currency],
        "currency": name if number == 1 else f"{name}s",
    }


def _conventions(values: Sequence[str], language: str) -> list[Convention]:
    named = Counter(found for value in values for found in _CURRENCY.findall(to_phrase(value, language)))
    local = "usd" if base_language(language) == "en" else "eur"
    region = {"gb": "gbp", "ie": "eur", "ch": "chf"}.get(language.lower()[3:], local)
    usual = max(named, key=named.__getitem__, default=region)
    return [Convention(layout.replace("N", number), usual) for layout in _LAYOUTS for number in _NUMBERS]


AMOUNT = Kind(_conventions, _read, is_cued=lambda phrase, value: bool(_CURRENCY.search(phrase)))
