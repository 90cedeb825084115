"""Each language's words, mapped to the small set of terms that the grammars are written in.

An entry is `terms: wording, wording`. Wordings are keys without accents, and `*` is an optional `s`.
"""

from functools import lru_cache

from slu.text import base_language, keys

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
ANY_MONTH, ANY_WEEKDAY = (f"(?:{'|'.join(names)})" for names in (MONTHS, WEEKDAYS))
"""As patterns."""

_MONTH_NAMES = {
    "en": "January February March April May June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
}
_WEEKDAY_NAMES = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
}

_ANY = "eur: €, eur, euro*; usd: $, usd, dollar*; gbp: £, gbp; chf: chf; hour: h; minute: min"

_ENGLISH = """
    jan: jan; feb: feb; mar: mar; apr: apr; jun: jun; jul: jul; aug: aug; sep: sep, sept; oct: oct; nov: nov;
    dec: dec; mon: mon; tue: tue*; wed: wed*; thu: thu, thur*; fri: fri; sat: sat; sun: sun;
    today: today*, todays date; today evening: tonight*; tomorrow: tomorrow*; yesterday: yesterday*;
    overmorrow: day after tomorrow; ereyesterday: day before yesterday;
    now: now, right away, straight away, immediately, asap, as soon as possible, at the moment, currently;
    next: next, following; last: last, previous, this past; this: this, coming, current, upcoming;
    in: in, within; ago: ago, back, earlier; later: later, time, from now;
    from: from, after; before: before, prior to; 1 day from: day after; 1 day before: day before, eve of;
    on: on; at: at, by; end: end, last day; start: start, beginning, early; mid: mid, middle;
    dec 25th: christmas, christmas day, xmas; dec 24th: christmas eve, xmas eve; dec 26th: boxing day;
    dec 31th: new year* eve; jan 1th: new year*, new year* day; feb 14th: valentine*, valentine* day;
    oct 31th: halloween; jul 4th: independence day; mar 17th: patrick* day; easter: easter, easter sunday;
    easter +1: easter monday; easter -2: good friday; thanksgiving: thanksgiving;
    second: second*, sec*; 1 second: 1 2th; minute: minute*, mins; hour: hour*, hr*; day: day*;
    night: night*; a night: overnight; week: week*; fortnight: fortnight*; weekend: weekend*, week end*;
    month: month*; year: year*; oclock: oclock; noon: noon, midday, 12 noon; midnight: midnight, 12 midnight;
    am: am, morning*; pm: pm, afternoon*; evening: evening*; half: half; quarter: quarter*;
    past: past; to: to, till, til, until; minus: minus, negative;
    usd: buck*; gbp: pound*, quid, sterling; chf: franc*; cent: cent*, pence, penny, p;
    and: and, plus; with: with; or: or; between: between; rather: sorry, i mean, actually, rather, but;
    no: no, none, without, nobody, no 1; a: a, an; the: the, my, our, his, her, your, their, that; of: of;
    ?: may i, may we;
    i: i, im, i am; me: me, myself, alone, solo; we: we, us; pair: couple, pair, both, twins, parents;
    dozen: dozen*; some: few, several, many, some, lot*, bit; double: double; triple: triple, treble;
    person: person, adult, guest, man, woman, wife, husband, partner, spouse, girlfriend, boyfriend, fiance,
        fiancee, friend, colleague, boss, mother, mom, mum, father, dad, brother, sister, son, daughter,
        child, kid, baby, infant, newborn, toddler, teenager, teen, boy, girl, nephew, niece, cousin, aunt,
        uncle, grandson, granddaughter, grandchild, grandmother, grandfather, grandma, grandpa;
    thing: room, bedroom, suite, apartment, studio, bed, table, seat, ticket, another, single;
    counted: people, persons, adults, guests, children, kids, babies, rooms, beds, seats, tickets, stars
"""

_FRENCH = """
    jan: janv; feb: fev, fevr; apr: avr; jul: juil; oct: oct; nov: nov; dec: dec;
    today: aujourd hui, ce jour; tomorrow: demain; yesterday: hier; overmorrow: apres demain;
    ereyesterday: avant hier; now: maintenant, tout de suite, immediatement, des que possible;
    next: prochain, prochaine, suivant, suivante; last: dernier, derniere, passe, passee;
    this: ce, cet, cette, qui vient; in: dans, d ici; since: il y a; later: plus tard; on: en;
    end: fin, dernier jour; start: debut; mid: mi; before: avant; from: apres; 1 day before: veille;
    1 day from: lendemain; ?: au moins;
    dec 25th: noel, jour de noel; dec 24th: reveillon de noel;
    dec 31th: saint sylvestre, reveillon du nouvel an; jan 1th: jour de l an, nouvel an, 1th de l an;
    feb 14th: saint valentin; nov 1th: toussaint; aug 15th: assomption; easter: paques, dimanche de paques;
    easter +1: lundi de paques; easter -2: vendredi saint; easter +39: ascension, jeudi de l ascension;
    easter +49: pentecote; easter +50: lundi de pentecote;
    second: seconde*; 2th: second; minute: minute*, mn; hour: heure*; day: jour*, journee*;
    night: nuit*, nuitee*; week: semaine*; weekend: week end*; month: mois; year: an*, annee*;
    noon: midi; midnight: minuit; am: matin, matinee, du mat; pm: apres midi, aprem; evening: soir, soiree;
    half: demi, demie; quarter: quart*; minus: moins; to: a, au, jusqu a, jusqu au;
    eur: balles; gbp: livre*, livre* sterling; chf: franc*; cent: centime*;
    and: et, plus; with: avec; or: ou; between: entre; rather: non, pardon, plutot, enfin, je veux dire, mais;
    no: aucun, aucune, sans, pas d, pas de; the: le, la, l, mon, ma, notre, son, sa; of: de, d, du;
    me: moi, seul, seule; 1: 1 seul, 1 seule; we: nous; pair: couple, paire, jumeaux, jumelles, parents;
    dozen: douzaine*; about 8: huitaine; about 10: dizaine*; about 15: quinzaine; about 20: vingtaine;
    about 30: trentaine; about 40: quarantaine; about 50: cinquantaine; about 60: soixantaine;
    about 100: centaine*; some: quelques, plusieurs, beaucoup, 1 peu; double: double, 2 fois;
    triple: triple, 3 fois;
    person: adulte, femme, mari, epouse, epoux, compagne, compagnon, conjoint, conjointe, ami, amie, copain,
        copine, collegue, mere, pere, frere, soeur, fils, fille, enfant, bebe, garcon, neveu, niece, cousin,
        cousine, oncle, tante;
    thing: chambre, suite, appartement, studio, lit, table, place, billet;
    counted: personne*, adultes, enfants, bebes, chambres, lits, places, billets, etoile*
"""


@lru_cache(maxsize=64)
def calendar_names(language: str) -> tuple[list[str], list[str]]:
    """The months and the weekdays, as the language writes them. Both are empty for an unknown one."""
    base = base_language(language)
    if base in _MONTH_NAMES:
        return _MONTH_NAMES[base].split(), _WEEKDAY_NAMES[base].split()
    from babel import Locale, localedata

    if not (base.isalpha() and localedata.exists(base)):
        return [], []
    locale = Locale.parse(base)
    months, days = locale.months["format"]["wide"], locale.days["format"]["wide"]
    return [months[month] for month in range(1, 13)], [days[day] for day in range(7)]


def wordings(language: str) -> dict[str, str]:
    """A wording -> its terms."""
    months, weekdays = calendar_names(language)
    names = [*zip(months, MONTHS, strict=False), *zip(weekdays, WEEKDAYS, strict=False)]
    table = {" ".join(keys(name, language)): term for name, term in names}
    table |= {f"{name}s": term for name, term in table.items() if term in MONTHS}  # "les 10 octobres"
    own = {"en": _ENGLISH, "fr": _FRENCH}.get(base_language(language))
    for entry in ";".join(filter(None, (_ANY, own))).split(";"):
        terms, listed = entry.split(":")
        for wording in map(str.strip, listed.split(",")):
            table[wording.replace("*", "")] = table[wording.replace("*", "s")] = terms.strip()
    return table
