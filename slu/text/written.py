"""Finds what is written in digits and symbols, and says it in words."""

import regex

from slu.text.conventions import base_language, conventions_of
from slu.text.numerals import feminine, say_clock, say_digits, say_each, say_quantity, spell

_CURRENCY = "[€$£]"
_CURRENCY_NAME = r"(?:euro|dollar|pound)s?\b"
_END = r"(?![\p{L}\p{M}])"
_HOUR = r"(?P<hour>[01]?\d|2[0-4])"
_MINUTE = r"(?P<minute>[0-5]\d)(?!\d)"
_CLOCKS = {
    "fr": rf"{_HOUR}(?: ?h{_END}(?: ?{_MINUTE})?| ?:{_MINUTE})",
    "en": rf"{_HOUR} ?(?::|\.(?=\d\d ?[ap] ?\.?m\b)){_MINUTE}",
}
_MERIDIEM = regex.compile(r" ?(?:[ap] ?\.? ?m|o'? ?clock)\b", regex.IGNORECASE)
_ONE_BEFORE = regex.compile(r"(?<=(?<!\d[.,]?)[01] ?)")
_FRENCH_MONTH = regex.compile(
    r" (?:janv|f\Xvr|mars\b|avril|mai\b|juin|juil|ao\Xt|septembre|octobre|novembre|d\Xcembre)",
    regex.IGNORECASE,
)
_FRENCH_FEMININE = regex.compile(
    r""" [ ](?:nuit|chambre|personne|heure|minute|mi?n|seconde|semaine|\Xtoile|place|fois|table|suite|salle
    |seule|petite|grande|bonne|demie?|double|simple|voiture|page|livre|part|pi\Xce|pizza|femme|fille|carte
    |\p{L}+(?:tion|sion|ette|elle|ille|ance|ence|aine)|(?:nuit|journ|soir|ann|entr|matin)\Xe)s?\b""",
    regex.IGNORECASE | regex.VERBOSE,
)


def written_pattern(language: str) -> str:
    """The expression whose matches `say` takes."""
    conventions = conventions_of(language)
    signs = sorted(conventions.symbols, key=len, reverse=True)
    # Letters are a unit only after a number.
    symbols = "|".join(rf"(?<=\d ?){s}{_END}" if s.isalpha() else regex.escape(s) for s in signs)
    grouped = rf"[1-9]\d{{0,2}}(?:{conventions.thousands_pattern}\d{{3}}){{1,4}}(?!\d)"
    whole = rf"(?P<whole>(?<!\d ?[.,]){grouped}|\d+)"
    # Several marks in a row make a list, a date or a telephone number.
    mark = f" ?{conventions.decimal_pattern}"  # Word lists cut "3,5" into "3" and ",5".
    fraction = rf"(?<!\d ?[.,]\d{{1,4}}){mark}(?P<fraction>\d+)(?!\d| ?[.,]\d)"
    forms = [
        _CLOCKS.get(base_language(language), "(?!)"),
        rf"(?P<whole>\d{{1,9}})(?P<ordinal>{conventions.ordinal_pattern}){_END}",
        rf"(?<!\d ?)(?P<currency>{_CURRENCY}) ?{whole}(?:{fraction})?(?P<scale> (?:thousand|[mb]illion)\b)?",
        rf"{whole}{mark}(?P<fraction>\d\d) ?(?P<currency>{_CURRENCY}|{_CURRENCY_NAME})",
        rf"{whole}(?:{fraction})?",
    ]
    minus = r"(?<!\S|\d )[-−](?=\d)" if conventions.minus else "(?!)"
    return rf"(?=[\d€$£])(?:{'|'.join(forms)})|(?P<symbol>{symbols})|(?P<minus>{minus})"


def say(match: regex.Match, language: str) -> str:
    conventions = conventions_of(language)
    parts = match.groupdict()
    if parts["minus"]:
        return conventions.minus
    if parts["symbol"]:
        singular, plural = conventions.symbols[parts["symbol"].casefold()]
        return singular if _ONE_BEFORE.match(match.string, match.start()) else plural
    if parts.get("hour"):
        has_meridiem = bool(_MERIDIEM.match(match.string, match.end()))
        return say_clock(int(parts["hour"]), int(parts["minute"] or 0), language, has_meridiem=has_meridiem)
    digits = "".join(filter(str.isdecimal, parts["whole"]))
    if parts["ordinal"]:
        return _say_ordinal(int(digits), parts["ordinal"].lower(), language)
    if parts["currency"]:
        return _say_amount(digits, parts["fraction"], parts["scale"], parts["currency"], language)
    if parts["fraction"] or digits != parts["whole"]:
        return _say_decimal(digits, parts["fraction"], language)
    words = say_digits(digits, language)
    if base_language(language) != "fr":
        return words
    if digits in ("1", "01") and _FRENCH_MONTH.match(match.string, match.end()):
        return "premier"
    return feminine(words) if _FRENCH_FEMININE.match(match.string, match.end()) else words


def _say_ordinal(number: int, suffix: str, language: str) -> str:
    words = spell(number, language, "ordinal")
    if base_language(language) != "fr":
        return words
    if number == 2 and suffix.startswith("nd"):
        return f"seco{suffix}"
    return feminine(words) if "re" in suffix else words


def _say_decimal(digits: str, fraction: str | None, language: str) -> str:
    whole = say_quantity(digits, language)
    if not fraction:
        return whole
    say_fraction = say_digits if base_language(language) == "fr" else say_each
    return " ".join(filter(None, (whole, conventions_of(language).point, say_fraction(fraction, language))))


def _say_amount(digits: str, fraction: str | None, scale: str | None, currency: str, language: str) -> str:
    singular, plural = conventions_of(language).symbols.get(currency, (currency, currency))
    if scale or (fraction and len(fraction) != 2):
        return f"{_say_decimal(digits, fraction, language)}{scale or ''} {plural}"
    cents = f" {spell(int(fraction), language)}" if fraction and int(fraction) else ""
    return f"{say_quantity(digits, language)} {singular if digits == '1' else plural}{cents}"
