"""The words that generated answers add to real sentences. The merge has lists of its own."""

from typing import NamedTuple


class Wording(NamedTuple):
    prepositions: list[str]
    determiners: list[str]
    small: list[str]
    """Other words that are no noun or adjective."""
    numbers: list[str]
    pronouns: list[str]
    relatives: list[str]
    requests: list[str]
    """Ways to begin a sentence."""
    verbs: list[str]
    """May follow a request, before a preposition."""
    before: list[str]
    after: list[str]
    fillers: list[str]
    synonyms: list[str]
    """Each is several words that can stand for each other."""

    def is_content(self, word: str) -> bool:
        return all(word not in each for each in (self.prepositions, self.determiners, self.small))


def _wording(**lists: str) -> Wording:
    return Wording(
        **{
            name: [each.strip() for each in " ".join(listed.split()).split(",")]
            for name, listed in lists.items()
        }
    )


WORDINGS = {
    "fr": _wording(
        prepositions="à, de, dans, sur, pour, en, vers, avec, chez, au, du, près de, avant, après",
        determiners="le, la, les, un, une, mon, ma, mes, ce, cette",
        small="""l', d', est, sont, et, ou, que, qui, qu', je, j', tu, il, vous, moi, me, te, s', de, des,
            a, y, t, plaît, pas, ne""",
        numbers="deux, trois, quatre, cinq, six, sept, huit, neuf, dix, vingt",
        pronouns="ça, celui, celle, celui là, ceux",
        relatives="qui est, qui soit, de type",
        requests="""je veux, je voudrais, j'aimerais, peux tu, est ce que tu peux, pourrais tu, dis moi,
            donne moi, montre moi, il me faut, j'ai besoin de, je cherche, merci de, veuillez""",
        verbs="aller, partir, le faire, que ce soit, être",
        before="""j'ai dit, non j'ai dit, je voulais dire, non je voulais dire, je vous ai dit, c'est,
            c'était, non, non non, euh, pardon, ah oui, oui c'est, non c'est, je répète, en fait, alors, eh
            bien, je disais, je veux, je voudrais, ce que j'ai dit c'est, désolé je veux dire, le mot c'est,
            ben""",
        after="s'il vous plaît, s'il te plaît, merci, j'ai dit, en fait, voilà, je veux dire",
        fillers="euh, hum",
        synonyms="""mets joue lance, jouer lancer écouter, chanson morceau titre, musique son, liste
            inventaire, alarme réveil sonnerie, ajoute rajoute inscris, ajouter rajouter inscrire, supprime
            efface enlève, supprimer effacer enlever, calendrier agenda planning, réunion rencontre
            entrevue, lumières lampes, lumière lampe, temps météo, nouvelles actualités infos, email
            courriel message, emails courriels messages, envoie expédie, envoyer transmettre, trouve
            cherche, trouver chercher, montre affiche, donne indique, billet ticket, train tgv, taxi vtc,
            prochain suivant, prochaine suivante, dernier précédent, maison domicile, travail boulot, soir
            soirée, événement activité, événements activités, rappel mémo, prix tarif, recette préparation,
            radio station, faire préparer, réserve prends, éteins coupe, allume active, ami copain""",
    ),
    "en": _wording(
        prepositions="in, to, at, on, for, from, with, near, of, by, around, before, after",
        determiners="a, an, the, my, your, this, our, some",
        small="""is, are, and, or, that, which, i, im, you, it, we, me, do, can, have, be, please, about,
            what, there, serves, serving, thank, yes, no, okay, ok, yeah, yep""",
        numbers="two, three, four, five, six, seven, eight, nine, ten, twenty",
        pronouns="it, one, that, them, something",
        relatives="that is, which is, that's",
        requests="""i want, i need, i would like, i'd like, im looking for, i am looking for, can i have,
            can i get, could i get, can you find me, find me, give me, may i have, what is, tell me""",
        verbs="to go, to be, it, to have it",
        before="""i said, no i said, i meant, no i meant, i mean, it's, it is, it was, no, no no, um, sorry,
            oh yes, yes it's, no it's, i repeat, actually, okay, i told you, i was saying, i want, i'd like,
            what i said was, sorry i meant to say, the word is, make it, well""",
        after="please, thanks, thank you, i said, actually, i mean, is what i said",
        fillers="uh, um",
        synonyms="""restaurant place eatery, food cuisine cooking, part area side, town city, cheap
            inexpensive, expensive upscale, serves offers, serving offering, looking searching, want need,
            find locate, phone telephone, address location, price cost, moderately reasonably, type kind
            sort, book reserve, booking reservation, room bedroom suite, change modify alter, cancel drop,
            get have obtain, stay remain, people guests persons, kids children, arrive come, leave depart,
            pool baths, gym fitness, car vehicle, table spot, bring send, night evening""",
    ),
}
