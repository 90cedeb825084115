"""The built-in questions, and the words that callers answer them with. Phrases are separated by commas."""

from dataclasses import dataclass, field

from slu.features.fillers import HESITATIONS
from slu.text import base_language


@dataclass(frozen=True, kw_only=True, eq=False)
class Wording:
    """The defaults hold no word, and so serve any language."""

    confirm: str = "{0}?"
    choose: str = "{0}? {1}?"
    again: str = "{lead}…?"
    repeat: str = "…?"
    """Where no well heard word leads up to the value."""
    what: dict[str, str] = field(default_factory=dict)
    """A kind of value, or else the lead's last key, or else "" -> the word that asks for it."""
    links: tuple[str, ...] = ()
    """Keys that tie a value to its sentence."""
    answers: dict[str, str] = field(default_factory=dict)
    """A part in an answer -> its phrases. stance.py explains the parts."""


FRENCH = Wording(
    confirm="{0}, c'est bien ça ?",
    choose="{0} ou {1} ?",
    again="{lead}… {what} ?",
    repeat="Pardon, pouvez-vous répéter ?",
    what={
        "date": "quel jour",
        "time": "quelle heure",
        "duration": "combien de temps",
        "digits": "quel numéro",
        **dict.fromkeys(("cardinal", "amount"), "combien"),
        **dict.fromkeys(("à", "vers", "dans", "sur", "depuis"), "où ça"),
        **dict.fromkeys(("monsieur", "madame", "mademoiselle", "appelle"), "comment"),
        "": "pardon",
    },
    links=("le", "la", "l", "du", "de", "d", "au", "à", "en", "pour"),
    answers={
        "yes": """oui, ouais, ouaip, exact, exactement, absolument, tout à fait, c'est ça, c'est cela,
            c'est bien ça, c'est bien cela, c'est correct, c'est juste, effectivement, en effet, je confirme,
            affirmatif""",
        "okay": "ok, okay, si, d'accord, voilà, c'est bon, parfait, très bien, bien sûr, correct, ça marche",
        "no": """non, nan, pas du tout, pas ça, pas vraiment, pas tout à fait, faux, négatif, aucun, aucune,
            aucun des deux, aucune des deux, ni l'un ni l'autre, vous vous trompez, erreur""",
        "not": "pas, ni, pas dit, jamais, jamais dit, et non, au lieu, plutôt que, plutôt qu'",
        "repair": """pardon, enfin, plutôt, désolé, désolée, je veux dire, je voulais dire,
            je me suis trompé, je me suis trompée""",
        "first": "le premier, la première, premier, première",
        "second": """le deuxième, la deuxième, le second, la seconde, le dernier, la dernière, deuxième,
            second, seconde""",
        "unsure": """je ne sais pas, je sais pas, peut-être, je ne suis pas sûr, je ne suis pas sûre,
            je n'ai pas compris, j'ai pas compris, je n'ai pas entendu, j'ai pas entendu, pouvez-vous répéter,
            vous pouvez répéter, répétez, vous avez dit, aucune idée""",
        "filler": f"""{", ".join(HESITATIONS["fr"])}, ah, oh, ben, bah, eh bien, alors, mais, merci,
            n'est-ce pas, merci beaucoup, s'il vous plaît, c'est, c'est bien, ce n'est, j'ai dit, je disais,
            un instant, comment, quoi, allô, attendez, une seconde, pas de problème, pas de souci""",
    },
)

ENGLISH = Wording(
    confirm="{0}, is that right?",
    choose="{0} or {1}?",
    again="{lead}… {what}?",
    repeat="Sorry, could you say that again?",
    what={
        "date": "which day",
        "time": "what time",
        "duration": "how long",
        "digits": "which number",
        "cardinal": "how many",
        "amount": "how much",
        **dict.fromkeys(("in", "at", "near", "to", "from"), "where"),
        "": "what",
    },
    links=("the", "of", "on", "in", "at", "to", "for"),
    answers={
        "yes": """yes, yeah, yea, yep, yup, exactly, absolutely, indeed, that's right,
            that is right, that's it, that's the one, that's correct, that is correct, affirmative""",
        "okay": """ok, okay, right, correct, it is, sure, fine, perfect, of course, alright, all right,
            uh huh, sounds good""",
        "no": """no, nope, nah, wrong, incorrect, negative, neither, neither of them, neither of those, none,
            none of them, not at all, not really, not quite, not that""",
        "not": """not, isn't, it is not, didn't say, did not say, never, never said, nor, instead of,
            rather than""",
        "repair": "sorry, actually, rather, wait, i mean, i meant, make that",
        "first": "the first, the first one, first, first one, the former",
        "second": "the second, the second one, second, second one, the latter, the last one",
        "unsure": """i don't know, i do not know, no idea, maybe, not sure, i'm not sure, i didn't catch that,
            i didn't hear, say that again, can you repeat that, could you repeat that, repeat that,
            did you say""",
        "filler": f"""{", ".join(HESITATIONS["en"])}, er, ah, oh, well, but, please, thanks, thank you,
            it's, that's, that is, i said, pardon, what, a second, one second, no problem""",
    },
)

USUAL_AFFIRM_INTENTS = ("affirm", "confirm", "yes", "affirmer", "confirmer", "oui")
USUAL_DENY_INTENTS = ("deny", "no", "nier", "refuser", "non")

_WORDLESS = Wording()


def wording_of(language: str) -> Wording:
    return {"fr": FRENCH, "en": ENGLISH}.get(base_language(language), _WORDLESS)
