"""What merging knows of a language: its small words, and what people say around an answer.

All of it is written as keys (`slu.text`). A language with no entry is merged by alignment alone.
"""

import re
from dataclasses import dataclass, field

from slu.features.fillers import HESITATIONS
from slu.text import base_language

CONTENT = ("word", "number")
"""The roles of the words that carry a sentence's meaning."""

PREPOSITIONS = ("preposition", "contraction")

OPENERS = ("presenter", "request")
"""As "it's" and "I want": they may carry a bare value or begin a new sentence, so the reranker decides."""

_NOTHING = re.compile("(?!)")


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A pattern matches keys that each end in a space."""

    roles: dict[str, str] = field(default_factory=dict)
    """A key -> its part in a sentence. Any other key is a `number` or a plain `word`."""
    fillers: frozenset[str] = frozenset()
    lead: re.Pattern[str] = _NOTHING
    """Said before an answer, and no part of it."""
    tail: re.Pattern[str] = _NOTHING
    """Said after it."""
    aside: re.Pattern[str] = _NOTHING
    """No part of it if a comma sets it apart: "bon, Lyon", but "bon marché"."""
    repair: re.Pattern[str] = _NOTHING
    """Takes back what came before it."""
    denial: re.Pattern[str] = _NOTHING
    """Comes before the words that the caller did not say."""
    quality: re.Pattern[str] = _NOTHING
    """After a denial, it describes what the caller wants: "pas cher", "not far"."""
    phrases: dict[str, re.Pattern[str]] = field(default_factory=dict)
    """A role -> the words that take it where they stand, which are the pattern's group `words`."""


def _roles(**words: str) -> dict[str, str]:
    return {key: role for role, listed in words.items() for key in listed.split()}


def _phrases(alternatives: str, before: str = "^", after: str = "") -> re.Pattern[str]:
    one_line = re.sub(r"\n *", "", alternatives)
    return re.compile(f"{before}(?P<words>(?:{one_line}) ){after}")


_SPELLING = _phrases(r"\w( \w){3,}", before=r"\b")

_J_AI_DIT = """(comme |ce que )?(
    (j|je (vous|t|l|vous l|te l)) (ai|avais) (bien |juste |déjà )?(dit|demandé)|
    je (vous |te )?(voulais|veux|voudrais|viens de( vous| te)?) dire|j ai voulu dire|
    je (vous |te |le |vous le )?(disais|dis|répète|redis))"""

FRENCH = Lexicon(
    roles=_roles(
        preposition="""à a de d en dans sur sous pour par avec sans chez vers entre depuis avant après
            pendant près jusqu dès contre autour loin via""",
        contraction="au aux du des",
        determiner="""le la les l un une ce cet cette ces mon ma mes ton ta tes son sa ses notre nos votre
            vos leur leurs quel quelle quels quelles""",
        subject="je j tu il elle on nous vous ils elles c",
        pronoun="ça cela ceci celui celle ceux celles là ci y lui eux moi toi me m te t se s",
        link="et ou mais que qu qui dont où si quand car",
        helper="""est sont suis es soit était sera ai as avez ont ne n pas plus moins très trop assez bien
            vraiment surtout tout tous toute toutes quelque chose""",
    ),
    fillers=frozenset((*HESITATIONS["fr"], "euhm", "heum", "hm", "mmh", "bah", "hein")),
    lead=_phrases(
        rf"""{_J_AI_DIT}( que| qu)?|(je (vous )?parl(e|ais)|il s agi(t|ssait)) (de|d|du|des)|
        (mais |ah )?non(?! (fumeurs?|stop|lue?s?|alcoolisée?s?|compris|inclus|\w{{4,}}[ai]bles?) )|nan|
        oui|ouais|ah( bon)?|oh|[eh][hté] (bien|ben)|alors|donc|en fait|enfin|plutôt|voilà|ok|d accord|
        pardon|désolée?|excusez? moi|attend(s|ez)|pas du tout|bien sûr|disons|s il (vous|te) plaît|
        (c est |ce n est )?pas ça|vous (avez|m avez) mal (compris|entendu)|je me suis trompée?|
        je (ne )?sais (pas|plus)"""
    ),
    tail=_phrases(
        f"""(que )?{_J_AI_DIT}|s il (vous|te) plaît|merci( beaucoup| bien)?|je vous prie|en fait|plutôt|
        pardon|désolée?|voilà|bien sûr|si possible|je (crois|pense)|c est (ça|tout)"""
    ),
    aside=_phrases("bon|ben|bien|si|mais|non|oui|quoi|écoutez?|bonjour|allô|madame|monsieur"),
    repair=_phrases(f"{_J_AI_DIT}|(euh|enfin|ah|non) non|(non )?pardon|(ou|non) plutôt"),
    denial=_phrases(
        """(c est |c était |ce n est |ce n était |je n ai |j ai |et |non )?pas( dit)?|et non|au lieu|
        plutôt que?"""
    ),
    quality=_phrases(r"ch[eè]re?s?|loin|mal|trop|très|plus|moins|avant|après|encore|seulement|bruyante?s?"),
    phrases={
        "word": _SPELLING,
        "presenter": _phrases(
            r"""(ben |(le|la|l|mon|ma) \w+ )?(c est|c était|ce sera|ce serait|ça sera|ça serait)
            ( bien| plutôt)?|
            (le|la|l|mon|ma|son|sa|notre) (mot|nom|prénom|réponse|numéro|code|adresse|ville|date) est|
            (le|la|l) \w+ est(?= (à|au|en|de|d|pour) )|(je m|il s|elle s) appelle|mett(ez|ons)|ben""",
            after="(?!$)",
        ),
        "request": _phrases(
            """(je (veux|voudrais|voulais|souhaite|souhaiterais|cherche|recherche|préfère|préférerais|vais)|
            j aimerais|j ai besoin (de|d)|on (veut|voudrait|va)|nous (voulons|voudrions)|
            il (me|nous) (faut|faudrait)|(est ce que )?(tu peux|vous pouvez|je peux)|(peux|pourrais) tu|
            (pouvez|pourriez) vous|puis je|(dis|dites|donnez?|trouvez?|montrez?) moi)( bien| plutôt)?""",
            after="(?!$)",
        ),
    },
)

_I_SAID = """(what |as |like )?(
    i (just |actually |already |really )?(said|meant( to say)?|mean|told you|asked for|repeat)|
    (i am|im|i was) (saying|trying to say)|i (wanted|tried) to say)"""

ENGLISH = Lexicon(
    roles=_roles(
        preposition="""to in at on for from of with without by near about into under over between before
            after until till around during through via towards within""",
        determiner="the a an my your his her our their this these those some any another",
        subject="i im id ive ill you youre we were weve he she they its thats someone somebody",
        pronoun="it that them him me us there here something anything",
        link="and or but which who where when if because what how",
        helper="""is are am was be been do does dont can could would will should have has not very too really
            definitely more less most""",
    ),
    fillers=frozenset((*HESITATIONS["en"], "uhh", "umm", "hm", "ah")),
    lead=_phrases(
        f"""{_I_SAID}( was| is)?|(i was|im|i am) (talking|asking) about|i asked about|
        let me (repeat|try|say)( that| it)?( again)?|one more time|my mistake|i (dont|do not) know|
        no(?! (smoking|more|less|later|earlier|longer|one) )|nope|nah|yes|yeah|yep|er|ok|
        oh(?! (oh|one|two|three|four|five|six|seven|eight|nine) )|
        (im |i am )?sorry|excuse me|pardon( me)?|actually|please|of course|lets say|you know|
        (thats|that is) (wrong|not (it|right|what i said))|not at all|you misheard( me)?"""
    ),
    tail=_phrases(
        f"""(is |thats )?{_I_SAID}|please|thanks( a lot)?|thank you( very much)?|sorry|actually|instead|
        of course|if possible|i (think|guess)|you know|thats (it|all|right)"""
    ),
    aside=_phrases("well|so|right|all right|sure|no|yes|yeah|ok|like|wait|look|listen|hello|hi|sir|madam"),
    repair=_phrases(f"{_I_SAID}|(uh|um|er|oh|no|wait) no|no (wait|sorry)|sorry|or rather|actually"),
    denial=_phrases("(its |it is |it was |thats |and )?not|i (didnt|did not) say|instead|rather than"),
    quality=_phrases("expensive|far|bad|too|very|more|less|before|after|later|earlier|yet|only|just|noisy"),
    phrases={
        "word": _SPELLING,
        "presenter": _phrases(
            r"""(well )?((it|that) (is|was|(should|would|will) be)|its|thats|(thatd|itd|itll) be)|
            make (it|that)|(the|my) \w+ (is|was)(?= (in|at|on|for|to|from) )|
            (the|my|his|her|our|their) (\w+ )?
            (word|name|answer|number|code|address|city|place|destination|date|day|time|amount) (is|was)|
            well(?! (done|known))""",
            after="(?!$)",
        ),
        "request": _phrases(
            """(i|we) (want|wanted|need|would like|would prefer|prefer)|(id|wed) (like|prefer)|
            (im|i am|were|we are) (looking for|going)|(can|could|may) (i|we)( have| get)?|
            (can|could|would) you|(tell|give|find|show|get) me|(how|what) about""",
            after="(?!$)",
        ),
        "substitute": _phrases(
            "ones?",
            before=r"\b(?:(?:the|an?|that|this) (?:\w+(?<!twenty)(?<!thirty) ){0,2})",
            after="(?=$|(in|on|at|with|for|from|to|near) )",
        ),
    },
)

_OTHER = Lexicon()


def lexicon_of(language: str) -> Lexicon:
    return {"fr": FRENCH, "en": ENGLISH}.get(base_language(language), _OTHER)
