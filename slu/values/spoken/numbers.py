"""Cardinals and ordinals, and counts that are only implied: "my wife and I", "sans enfant"."""

import re
from collections.abc import Sequence
from decimal import Decimal

from slu.values.spoken.kind import Convention, Kind, Reading, Span
from slu.values.spoken.phrase import NUMBER

Shares = list[tuple[Decimal, float]]

_QUANTITY = re.compile(
    rf"(?P<minus>(?<!\d )\bminus )?(?:(?P<half_dozen>half (?:a )?dozen|1 half dozen)"
    rf"|(?:(?P<times>\d+) )?(?:(?P<dozen>dozen)|about (?P<about>\d+))"
    rf"|(?P<plain>{NUMBER})(?P<half> and (?:a )?half)?)"
)
_ORDINAL = re.compile(r"\b(\d+)th\b")
# "nineteen ninety-nine", or "two fifty" for a price.
_HUNDREDS_LEFT_OUT = re.compile(r"[^\d]*\b([1-9]\d?) (\d\d)\b[^\d]*")
_IMPLIED, _GUESSED = 0.85, 0.4
_ARTICLE = 0.25
"""The weight of "un" or "one" beside another number."""


def number_fields(number: Decimal) -> dict[str, str]:
    plain, cents = f"{number.normalize():f}", f"{number:.2f}"
    return {
        "n": plain,
        "n_comma": plain.replace(".", ","),
        "nn": plain.zfill(2),
        "n_tenths": plain if "." in plain else f"{plain}.0",
        "n_cents": cents,
        "n_comma_cents": cents.replace(".", ","),
    }


def quantities(phrase: str) -> Shares:
    """The numbers that a phrase states, which share its weight."""
    found = [_quantity(match) for match in _QUANTITY.finditer(phrase)]
    weights = [_ARTICLE if number == 1 else 1.0 for number, _ in found]
    shares = [(n, share * weight / sum(weights)) for (n, share), weight in zip(found, weights, strict=True)]
    if pair := _HUNDREDS_LEFT_OUT.fullmatch(phrase):
        sure = 0.9 if pair[1] in ("19", "20") else 0.5
        return [(Decimal(pair[1] + pair[2]), sure), *((n, share * (1 - sure)) for n, share in shares)]
    return shares


def _quantity(match: re.Match[str]) -> tuple[Decimal, float]:
    if match["plain"]:
        number = Decimal(match["plain"]) + Decimal("0.5" if match["half"] else 0)
    elif match["half_dozen"]:
        number = Decimal(6)
    else:
        number = Decimal(match["times"] or 1) * int(match["about"] or 12)
    return -number if match["minus"] else number, 0.7 if match["about"] else 1.0


def _ranks(phrase: str) -> Shares:
    found = _ORDINAL.findall(phrase)
    return [(Decimal(rank), 1 / len(found)) for rank in found]


def _count(phrase: str) -> Shares:
    """One group of people or things."""
    if re.search(NUMBER, phrase):
        phrase = re.sub(r"\ba (?=(?:\? |double )*thing)", "1 ", phrase)
    if stated := quantities(phrase):
        return stated
    terms = phrase.split()
    if "some" in terms:
        return []
    if "no" in terms:
        return [(Decimal(0), _GUESSED if "no ?" in phrase else _IMPLIED)]
    if "pair" in terms:
        return [(Decimal(2), _IMPLIED)]
    if {"thing", "double", "triple"} & set(terms) and terms[-1] not in ("?", "counted"):
        return [(Decimal(1), _IMPLIED)]
    people = len(re.findall(r"person(?: person)*", phrase)) + ("me" in terms)
    if people or terms == ["i"]:
        return [(Decimal(people or 1), _IMPLIED)]
    if "a" in terms[:-1] or "i" in terms:
        return [(Decimal(1), _GUESSED)]
    return [(Decimal(2), _GUESSED)] if "we" in terms else []


def _total(phrase: str) -> Shares:
    """Groups add up: "our son and four daughters"."""
    first, *others = phrase.split(" with ")
    if others and re.search(r"\b(?:i|me|person)\b", first):
        first = " and ".join([first, *others])
    parts = [_count(part) for part in re.split(r" and (?!(?:a )?half)", first)]
    groups = [max(part, key=lambda each: each[1]) for part in parts if part]
    if len(groups) < 2:
        # "my wife and the children" holds more than could be counted.
        doubt = 1.0 if len(parts) == 1 or quantities(first) else _GUESSED
        return [(n, share * doubt) for part in parts for n, share in part] or quantities(phrase)
    total, least = sum((n for n, _ in groups), Decimal(0)), min(share for _, share in groups)
    if least < 1:
        return [(total, least)]
    return [(total, 0.5), *((n, 0.5 / len(groups)) for n, _ in groups)]


def _read_cardinal(span: Span) -> list[Reading]:
    ranks = [] if re.search(NUMBER, span.phrase) else _ranks(span.phrase)
    found = [(rank, 0.9 * share) for rank, share in ranks] or _total(span.phrase)
    return [Reading(number_fields(number), share) for number, share in found]


def _read_ordinal(span: Span) -> list[Reading]:
    phrase = re.sub(r"(?<!\d )\bsecond\b", "2th", span.phrase)  # "la seconde"
    found = _ranks(phrase) or [(n, 0.9 * share) for n, share in quantities(phrase) if n == int(n) > 0]
    return [Reading(number_fields(rank) | _suffixes(int(rank)), share) for rank, share in found]


def _suffixes(rank: int) -> dict[str, str]:
    english = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return {"th": english, "e": "er" if rank == 1 else "e", "ème": "er" if rank == 1 else "ème"}


def _cardinal_conventions(values: Sequence[str], language: str) -> list[Convention]:
    fields = ("n", "n_comma", "nn", "n_tenths", "n_cents", "n_comma_cents")
    return [Convention(f"{{{field}}}") for field in fields]


def _ordinal_conventions(values: Sequence[str], language: str) -> list[Convention]:
    return [Convention(template) for template in ("{n}", "{n}{th}", "{n}{e}", "{n}{ème}")]


CARDINAL = Kind(_cardinal_conventions, _read_cardinal)
ORDINAL = Kind(_ordinal_conventions, _read_ordinal)
