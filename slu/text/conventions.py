"""How each language writes and says things. The code that applies this is the same for all."""

from dataclasses import dataclass, field
from functools import lru_cache


@dataclass(frozen=True, eq=False)
class Conventions:
    """Fields that end in `_pattern` are regular expressions, matched without case."""

    joint_pattern: str = r"'(?=s\b(?!'))"
    """An apostrophe inside a word. Any other one ends the word, as in an elision."""
    spellings: dict[str, str] = field(default_factory=dict)
    """A variant or an abbreviation -> the words that stand for it."""
    abbreviation_patterns: dict[str, str] = field(default_factory=dict)
    """A word -> a way to write it that only its neighbours give away."""
    unsettled_pattern: str = r"(?!)"
    """A word that `abbreviation_patterns` may need in a text of nothing but letters and spaces."""
    symbols: dict[str, tuple[str, str]] = field(default_factory=dict)
    """A symbol -> its singular and its plural."""
    thousands_pattern: str = r"(?: | ?[.,])"
    decimal_pattern: str = "[.,]"
    ordinal_pattern: str = r"(?!)"
    point: str = ""
    minus: str = ""


def _table(entries: str) -> dict[str, str]:
    return dict(entry.strip().split("=") for entry in entries.split(","))


def _symbols(entries: str) -> dict[str, tuple[str, str]]:
    return {
        symbol: (name.replace("*", ""), name.replace("*", "s")) for symbol, name in _table(entries).items()
    }


# Compounds are split, never joined, so that a word list gives the same keys wherever it cuts them.
FRENCH = Conventions(
    spellings=_table(
        """aujourdhui=aujourd hui, weekend=week end, weekends=week ends, email=e mail, emails=e mails,
        wifi=wi fi, tshirt=t shirt, vingts=vingt, cents=cent, zero=zéro, okay=ok, etc=et cetera,
        mr=monsieur, mme=madame, mmes=mesdames, mlle=mademoiselle, dr=docteur, st=saint, ste=sainte,
        bd=boulevard, rdv=rendez vous, svp=s il vous plaît, stp=s il te plaît, heu=euh,
        km=kilomètres, kg=kilos, clef=clé, clefs=clés, évènement=événement, évènements=événements,
        aout=août, plait=plaît, parait=paraît, connait=connaît, connaitre=connaître, chaine=chaîne,
        chaines=chaînes, cout=coût, coute=coûte, coutent=coûtent, couter=coûter, diner=dîner, gout=goût,
        ile=île, iles=îles, maitre=maître, fraiche=fraîche"""
    ),
    # "M." is also a spelled letter, next to others or after "avec un".
    abbreviation_patterns={
        "monsieur": r"(?<!\b(?:[b-xz]|un|deux|2)[.,]?[ -]?)m\.(?= ?\p{L}[\p{L}\p{M}])",
        "septembre": r"(?<=\d(?:er)? )sept\b",
    },
    symbols=_symbols(
        """€=euro*, eur=euro*, $=dollar*, £=livre*, %=pour cent, °=degré*, °c=degré*, &=et, +=plus,
        @=arobase, n°=numéro, km=kilomètre*, kg=kilo*, h=heure*, min=minute*, mn=minute*,
        m²=mètre* carré*, ½=demi"""
    ),
    thousands_pattern=r"(?: | ?\.)",
    ordinal_pattern=r"(?:ers?|ᵉʳ|(?:i?[eè]|e\u0300)?res?|(?:i?[eèé]|i?e\u0300)mes?|[eèᵉ]|nde?)",
    point="virgule",
    minus="moins",
)

_SAINTS = "andrew|anne?|george|james|john|louis|mark|martin|mary|michael|pancras|patrick|paul|peter|thomas"
_CLOCK = r"\d|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|teen|ty|clock"

ENGLISH = Conventions(
    joint_pattern=r"(?:'|(?: '|' )(?=(?:[stdm]|ll|re|ve)\b(?!')))",
    spellings=_table(
        """oclock=o clock, email=e mail, emails=e mails, wifi=wi fi, tshirt=t shirt,
        checkin=check in, checkout=check out, postcode=post code, percent=per cent, okay=ok,
        alright=all right, mr=mister, mrs=missus, dr=doctor, st=street, ave=avenue, rd=road, etc=et cetera,
        km=kilometers, kilometre=kilometer, kilometres=kilometers, kg=kilos, center=centre"""
    ),
    abbreviation_patterns={
        "saint": rf"st\.?(?= (?:{_SAINTS}))",
        "am": rf"(?<!\b\p{{L}}\.)a ?\.m\b(?!\.\p{{L}})|(?<=(?:{_CLOCK}) ?)a ?\.? ?m\b",
        "pm": rf"(?<!\b\p{{L}}\.)p ?\.m\b(?!\.\p{{L}})|(?<=(?:{_CLOCK}) ?)p ?\.? ?m\b",
    },
    unsettled_pattern=r"^(st|[ap]?m)$",
    symbols=_symbols(
        """€=euro*, eur=euro*, $=dollar*, usd=dollar*, £=pound*, gbp=pound*, %=percent, °=degree*, &=and,
        +=plus, @=at, km=kilometer*, kg=kilo*, min=minute*, mins=minute*, h=hour*, hr=hour*, hrs=hour*,
        m²=square meter*, ½=a half"""
    ),
    thousands_pattern=" ?,",
    decimal_pattern=r"\.",
    ordinal_pattern="(?:st|nd|rd|th)",
    point="point",
    minus="minus",
)

# With no name for them, these symbols stand for themselves, so that 5 € and 5 % stay apart.
OTHER = Conventions(symbols={symbol: (symbol, symbol) for symbol in "€$£%"})


@lru_cache(maxsize=256)
def base_language(language: str) -> str:
    """`fr` for `fr-FR`, `FR` or `fr_CA`."""
    return language.lower().replace("-", "_").partition("_")[0]


def conventions_of(language: str) -> Conventions:
    return {"fr": FRENCH, "en": ENGLISH}.get(base_language(language), OTHER)
