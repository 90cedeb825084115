import json
from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slu.errors import InputError
from slu.text import keys, spoken_form
from slu.values.spoken import KINDS, Example, Reader, fit_reader

WEDNESDAY = datetime(2024, 3, 13, 9)

# The language, the one example to learn from, and then spans with their values.
CLEAR = [
    ("fr", "deux=2", "pour deux personnes=2|le neuf=9|1 500=1500|septante-deux=72|3,5=3.5|au moins deux=2"),
    ("fr", "deux=2", "moins cinq=-5|deux douzaines=24|1,5 million=1500000|vingt et une=21"),
    ("en", "two=2", "a hundred and five=105|1,500=1500|half a dozen=6|the two of us=2"),
    ("fr", "le troisième=3", "premier=1|la seconde=2|21e=21"),
    ("en", "third=3rd", "twenty first=21st|11th=11th"),
    ("fr", "cent euros=100 EUR", "12,50 €=12.5 EUR|cent dollars=100 USD|80 euros pour 2 nuits=80 EUR"),
    ("en", "five dollars=$5.00", "$5.50=$5.50|five dollars and five cents=$5.05|twenty quid=£20.00"),
    ("fr", "vingt mars=20/03", "le douze mars euh=12/03|1er mai=01/05|12/04=12/04"),
    ("fr", "vingt mars=20/03", "après-demain=15/03|vendredi=15/03|lundi en huit=25/03|il y a 3 jours=10/03"),
    ("fr", "vingt mars=20/03", "la veille de noël=24/12|lundi de pâques=01/04|le 5 du mois prochain=05/04"),
    ("fr", "vingt mars=20/03", "le 12 avril à 18h30=12/04|vendredi pour deux personnes=15/03"),
    ("fr", "vingt mars=20/03", "le dernier vendredi de mai=31/05|deux jours avant le 5 mai=03/05"),
    ("fr", "vingt mars=20 mars", "1er août=1 août|demain=14 mars"),
    ("fr", "mars=03", "en août=08|le mois prochain=04"),
    ("en", "may 20th=2024-05-20", "march twenty first twenty twenty five=2025-03-21|1 Jan=2025-01-01"),
    ("en", "may 20th=2024-05-20", "a week on friday=2024-03-22|tomorrow at 7=2024-03-14"),
    ("en", "may 20th=05/20/24", "thanksgiving=11/28/24|in a month=04/13/24|5 May 1999=05/05/99"),
    ("en", "may 20th=2023-05-20", "monday=2024-03-11|june 1st=2023-06-01"),
    ("fr", "dix-huit heures trente=18:30", "six heures du soir=18:00|midi et demi=12:30|vers 19h05=19:05"),
    ("fr", "dix-huit heures=18h", "minuit moins le quart=23h45|dans une demi-heure=9h30|20h=20h"),
    ("en", "five pm=17:00", "quarter to 1 pm=12:45|12 am=00:00|eighteen hundred=18:00|in 2 hours=11:00"),
    ("en", "five pm=5:00 PM", "half past six in the morning=6:30 AM|noon=12:00 PM"),
    ("fr", "deux nuits=2", "une semaine=7|trois=3|deux petites nuits=2|4 nuits pour trois personnes=4"),
    ("fr", "une heure=60", "1h30=90|trois quarts d'heure=45|deux heures et quart=135"),
    ("en", "an hour=PT1H", "two and a half hours=PT2H30M|a fortnight=P14D|1 year 2 months=P1Y2M"),
    ("fr", "01 99 00 12 34=01 99 00 12 34", "0639981234=06 39 98 12 34|06 39 98 00 72=06 39 98 00 72"),
    ("en", "oh one two=012", "nine oh two one oh=90210|double five triple one=55111|it's 555-0199=5550199"),
    ("fr", "r o y=Roy", "D-U-R-A-N-D=Durand|ça s'écrit b comme bernard a deux l e t=Ballet"),
    ("fr", "r o y=ROY", "double v e b e r=WEBER|r e accent aigu m i grec=RÉMY|dé u pé o enne té=DUPONT"),
    ("fr", "r o y=roy", "au nom de R O Y=roy|c'est à p a u=pau|m à r c=marc"),
    ("en", "a b one two=AB12", "my code is QX7-9=QX79|alpha bravo seven=AB7|ST 12 H=ST12H|o five=O5"),
    ("de", "zwölf=12", "einundzwanzig=21|3,5=3.5"),
    ("de", "20. März=20/03", "fünften Mai=05/05|Freitag=15/03"),
    ("pl", "2=2", "1 500=1500"),
    ("xx", "18:30=18:30", "19:45=19:45"),
]
UNCLEAR = [
    ("fr", "deux=2", "deux ou trois=2 3|deux non trois=3 2|entre cent et deux cents=100 200|une dizaine=10"),
    ("fr", "deux=2", "ma femme et moi=2|sans enfant=0|un hôtel trois étoiles=3 1|quelques=|euh=|="),
    ("en", "two=2", "me and my two kids=3|a double room=1|no kids=0|a few="),
    ("fr", "cent euros=100 EUR", "cinquante=50 EUR"),
    ("fr", "vingt mars=20/03", "le 12 ou le 13 avril=12/04 13/04|12 avril non le 13=13/04 12/04"),
    ("fr", "vingt mars=20/03", "mercredi=20/03 13/03|le douze=12/04|le premier week-end de mai=04/05"),
    ("fr", "vingt mars=20/03", "le 31 février=|mars=|3 jours après mon arrivée=|dans 99999999999 jours="),
    ("en", "may 20th=2024-05-20", "next friday=2024-03-22 2024-03-15|3/4/2025=2025-03-04 2025-04-03"),
    ("fr", "dix-huit heures=18:00", "six heures=06:00 18:00|18 ou 19 heures=18:00 19:00|25 heures="),
    ("en", "five pm=17:00", "at 7=19:00 07:00|6 or 7 pm=18:00 19:00"),
    ("en", "five=05:00", "at 7=07:00 19:00"),
    ("fr", "deux nuits=2", "2 ou 3 nuits=2 3|un mois=30|quelques jours="),
    ("fr", "une heure=PT1H", f"{'9' * 40} jours="),
    ("fr", "01 99 00 12 34=01 99 00 12 34", "06 39 98=063998"),
    ("fr", "r o y=roy", "DUPONT=dupont|bonjour madame="),
]
# The same, with the words that are corrected before each `>`.
CORRECTED = [
    ("fr", "vingt mars=20/03", "douze mai>le treize=13/05|le 12 avril>mai=12/05|lundi 6 mai>le 7=07/05"),
    ("fr", "vingt mars=20/03", "12 mai>demain=14/03|12 mai>le 3 juin=03/06|12 mai>dans 3 jours=16/03"),
    (
        "fr",
        "vingt mars=20/03",
        "le 20 du mois prochain>le 21=21/04|jeudi de la semaine prochaine>vendredi=22/03",
    ),
    ("en", "may 20th=2024-05-20", "june 12th 2026>the 13th=2026-06-13|june 12th>july=2024-07-12"),
    ("fr", "dix-huit heures=18:00", "huit heures du soir>neuf heures=21:00|8 h du soir>midi=12:00"),
    ("en", "five pm=17:00", "8 pm>9=21:00|8 pm>9 am=09:00|7 am>half past six=06:30|8 pm>in 2 hours=11:00"),
    ("fr", "cent euros=100 EUR", "cent dollars>cent vingt=120 USD|cent dollars>80 euros=80 EUR"),
    ("en", "two nights=2", "two weeks>three=21|two weeks>three nights=3"),
]


def examples(listed):
    pairs = (each.split("=") for each in listed.split("|"))
    return [Example(said or None, value, WEDNESDAY) for said, value in pairs]


def cases(table):
    return [(language, seen, *each[:2]) for language, seen, listed in table for each in examples(listed)]


@pytest.mark.parametrize(("language", "seen", "said", "value"), cases(CLEAR))
def test_a_clear_span_has_one_sure_value_in_digits_or_in_words(language, seen, said, value):
    reader = fit_reader(examples(seen), language)
    assert reader.read(said, WEDNESDAY) == [(value, 1.0)]
    if language in ("fr", "en") and reader.kind != "letters":
        assert reader.read(spoken_form(said, language), WEDNESDAY)[0].value == value
        assert reader.read(" ".join(keys(said, language)), WEDNESDAY)[0].value == value


@pytest.mark.parametrize(("language", "seen", "said", "value"), cases(CORRECTED))
def test_a_correction_keeps_what_it_leaves_out(language, seen, said, value):
    reader, (first, second) = fit_reader(examples(seen), language), said.split(">")
    assert reader.read(second, WEDNESDAY, instead_of=first) == [(value, 1.0)]
    assert (
        reader.read(f"{first}, {'non' if language == 'fr' else 'sorry'}, {second}", WEDNESDAY)[0].value
        == value
    )


@pytest.mark.parametrize(("first", "second"), [("11 am", "one"), ("two pm", "eleven"), ("11 pm", "1")])
def test_a_correction_may_cross_noon_or_midnight(first, second):
    reader = fit_reader(examples("five pm=17:00"), "en")
    assert reader.read(second, WEDNESDAY, instead_of=first) == reader.read(second, WEDNESDAY)


@pytest.mark.parametrize(("language", "seen", "said", "values"), cases(UNCLEAR))
def test_an_unclear_span_is_never_sure(language, seen, said, values):
    found = fit_reader(examples(seen), language).read(said or "", WEDNESDAY)
    assert " ".join(each.value for each in found) == values
    assert all(each.confidence < 1 for each in found)


@pytest.mark.parametrize(
    ("seen", "kind", "template"),
    [
        ("deux chambres=2|trois=3|la suite royale=9", "cardinal", "{n}"),
        ("deux nuits=2|deux semaines=2|trois jours=3", "cardinal", "{n}"),
        ("deux nuits=2|une semaine=7|trois=3", "duration", "{days}"),
        ("le douze=12|premier=1|vingt=20", "cardinal", "{n}"),
        ("cent euros=100", "amount", "{n}"),
        ("=2|=12", "cardinal", "{n}"),
        ("=12/03", "date", "{DD}/{MM}"),
        ("=12/03|=12/25", "date", "{MM}/{DD}"),
        ("=03|=08|=11", "date", "{MM}"),
        ("=18:30", "time", "{HH}:{mm}"),
        ("=12,50 €", "amount", "{n_comma_cents} {sign}"),
        ("=PT30M", "duration", "{iso}"),
        ("=75015|=69002|=01000", "digits", "#####"),
        ("=AB123", "letters", "{CHARACTERS}"),
    ],
)
def test_the_kind_and_the_convention_are_inferred(seen, kind, template):
    reader = fit_reader(examples(seen), "fr")
    assert (reader.kind, reader.convention.template) == (kind, template)


@pytest.mark.parametrize(
    "seen",
    [
        "à Lyon=lyon|Béziers=beziers",
        "=lyon|=paris",
        "d'accord=oui|pas du tout=non",
        "deux nuits=deux nuits|12 mars=12 mars",
        "pour une personne=simple|pour deux=double",
        "mardi=mardi",
        "deux étoiles=17|trois étoiles=42",
        "=m6|=arte|=canal plus",
    ],
)
def test_plain_text_has_no_reader(seen):
    assert fit_reader(examples(seen), "fr") is None


def test_dates_labelled_with_no_time_still_tell_their_convention():
    seen = [Example("demain", "03/04/2021", None), Example("le 5 juin", "06/05/2021", None)]
    assert fit_reader(seen, "fr").read("le 2 mai", WEDNESDAY) == [("05/02/2024", 1.0)]


def test_no_time_means_now():
    reader, before = fit_reader([], "fr", "date"), datetime.now()
    [(value, _)] = reader.read("aujourd'hui", None)
    assert value in {f"{moment:%Y-%m-%d}" for moment in (before, datetime.now())}


def test_the_setting_overrides_the_inference():
    assert fit_reader(examples("deux=2"), "fr", "text") is None
    assert fit_reader(examples("roy=roy"), "fr", "letters").read("m a r c", None) == [("marc", 1.0)]
    with pytest.raises(InputError, match=", ".join(KINDS)):
        fit_reader([], "fr", "number")


@pytest.mark.parametrize("seen", ["=06 39 98 12 34", "=QZ4471", "le 17 juin 1984=17/06/1984", "=4471 €"])
def test_a_saved_reader_is_the_same_and_holds_no_value(seen):
    reader = fit_reader(examples(seen), "fr")
    saved = json.dumps(reader.to_json())
    assert Reader.from_json(json.loads(saved)) == reader
    assert not any(map(str.isdigit, json.dumps(reader.to_json(), ensure_ascii=False)))


WORDS = """0 1 2 00 12 30 31 2024 9999 3,5 1.5 1er 2nd 5h30 € $ % - : / . ² ١٢ un deux vingt cent million
    virgule et ou non de à le dans moins demi quart heure jour nuit semaine mois an lundi mars février
    demain prochain dernier avant après fin pâques dizaine double euros one twenty hundred point and or
    no a the of to in from ago half past pm oh day weekend month friday may next last
    before end wife me with dozen cents x accent"""
SOUP = st.lists(st.sampled_from([*WORDS.split(), "9" * 40]), max_size=8).map(" ".join) | st.text()


ONE_OF_EACH = "=2|=3rd|=$5.00|=2024-05-20|=03|=18:30|=PT1H|une semaine=7|=01 99 00|=AB1"


@pytest.fixture(scope="module")
def readers():
    return [fit_reader([example], "fr") for example in examples(ONE_OF_EACH)]


@settings(max_examples=300)
@given(SOUP, st.sampled_from(["fr", "en", "de", "xx"]))
def test_any_text_gives_ranked_shares_of_at_most_one(readers, text, language):
    for reader in readers:
        shares = [each.confidence for each in replace(reader, language=language).read(text, WEDNESDAY)]
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) <= 1 + 1e-9


def test_a_misheard_month_is_not_taken_for_this_month():
    reader = fit_reader([Example("vingt mars", "20/03", None)], "fr")
    assert reader.read("les 10 octobres", None) == [("10/10", 1.0)]
    assert [share for _, share in reader.read("le huit sévier", None)] == [0.1]
