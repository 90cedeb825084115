"""English and French words that take a capital and name nothing. All are written without accents.

A few documents cannot show that these are usually in lower case. Other languages rely on that evidence.
"""


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


PARTICLES = tuple(sorted(_listed("al bin d da de del della der des di du el l la le of van von")))
"""They stand in lower case inside a name."""

OPENERS = _listed(
    """a about according after against all also although among an and another any as ask at because before
    both breaking but by come despite discover do does during each earlier even every few find for from he
    her here his how however i if in instead is it its join just last later many meanwhile meet more most
    much my new next no none nor not note now of on once one only or other our over please see several she
    since so some still such thanks that the their then there these they this those though three through
    thus to today tomorrow tonight try two under unless until visit we welcome what when where whether which
    while who why with without yes yesterday yet you your
    afin ainsi alors apres attention au aucun aucune aujourd aussi autre aux avant avec beaucoup bien
    bienvenue bonjour c ca car ce cela celle celui cependant certains ces cet cette ceux chaque chez comme
    comment contre d dans de decouvrez deja demain depuis des desormais deux devant donc du elle elles en
    encore enfin ensuite entre et face grace hier ici il ils j je l la le les leur leurs lors lorsque ma
    mais malgre meme merci mes mon ne neanmoins ni non nos notre nous nouveau nouvelle on ou oui par parce
    parmi pas pendant peu plus plusieurs pour pourquoi pourtant profitez puis puisque qu quand quant que
    quel quelle quelques qui retrouvez rien sa sans selon ses si sinon son sous suite sur tous tout toute
    toutefois toutes tres trois tu un une venez vers voici voila vos votre vous"""
)
"""They often start a sentence. Within one, a capital makes them part of a name, as in "à La Baule"."""

DIVIDERS = _listed(
    """mr mrs ms miss dr sir president chairman minister secretary senator governor mayor director professor
    m mm mme mlle monsieur madame docteur ministre maire directeur professeur
    monday tuesday wednesday thursday friday saturday sunday"""
)
"""They stand next to names, and belong to none."""

MONTHS = _listed("january february march april may june july august september october november december")
"""No name alone, but part of one in "Theresa May"."""
