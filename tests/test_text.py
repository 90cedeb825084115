import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slu.text import Token, keys, spoken_form, tokenize

SAME_IN_FRENCH = [
    ("l hôtel", "L'hôtel|l’hôtel.|l' hôtel|l 'hôtel|L'HÔTEL|lʼhôtel|l'hô\u00adtel"),
    ("aujourd hui", "Aujourd'hui|aujourd 'hui|aujourd’ hui|aujourdhui"),
    ("qu est ce qu il", "Qu'est-ce qu'il ?|qu 'est -ce qu 'il"),
    ("soeur", "Sœur|SŒUR"),
    ("week end", "week-end|weekend"),
    ("s il vous plaît", "s'il vous plait|SVP"),
    ("douze", "12|１２|12."),
    ("quatre vingt", "80|quatre-vingts|quatre-vingt"),
    ("mille cinq cent", "1500|1 500|1\u202f500|1.500|mille cinq cents"),
    ("trois virgule cinq", "3,5|3.5|3 ,5"),
    ("cinq heures trente", "5h30|5 h 30|5H30|05:30|5 heures 30"),
    ("vingt et une heures", "21h|21 h|21h00|21 heures"),
    ("quarante huit heures", "48h"),
    ("cinq hôtels", "5 hôtels"),
    ("cent euros", "100 €|100€|€100|100 EUR"),
    ("un euro", "1 €"),
    ("douze euros cinquante", "12,50 €|12€50|12,50 euros"),
    ("premier mai", "1er mai|1 mai|1ᵉʳ mai"),
    ("première", "1re|1ère"),
    ("quatre vingtième", "80e|80ème|80ième"),
    ("une nuit", "1 nuit"),
    ("une étoile", "1 étoile"),
    ("un enfant", "1 enfant"),
    ("zéro six douze trente quatre zéro zéro dix", "06 12 34 00 10|0612340010|06.12.34.00.10"),
    ("vingt pour cent", "20 %|20%"),
    ("moins cinq degrés", "-5°C|−5 °"),
    ("monsieur roy", "M. Roy|Mr Roy|m. roy"),
    ("madame", "Mme|Mme."),
    ("saint malo", "St-Malo|St Malo|Saint-Malo"),
    ("m a r c", "M. A. R. C.|M-A-R-C"),
    ("douze septembre", "12 sept."),
]
SAME_IN_ENGLISH = [
    ("i dont", "I don't|i don’t|I don 't"),
    ("twenty first", "21st|twenty-first"),
    ("five thirty pm", "5:30 pm|5:30PM|5.30 p.m.|five thirty p m|5 :30 p .m."),
    ("five am", "5am|5:00 a.m.|five a m"),
    ("five oh five", "5:05"),
    ("five o clock", "5:00|5 o'clock|five oclock"),
    ("five dollars fifty", "$5.50|$5 .50"),
    ("one pound", "£1|£1.00"),
    ("two million dollars", "$2 million|$2,000,000"),
    ("nineteen ninety nine", "1999"),
    ("nine zero two one zero", "90210"),
    ("three point one four", "3.14"),
    ("ten per cent", "10%|10 percent"),
    ("saint johns street", "St. John's St."),
    ("s a m", "S-A-M|S.A.M."),
]


@pytest.mark.parametrize(
    ("language", "said", "writings"),
    [("fr-FR", *each) for each in SAME_IN_FRENCH] + [("en_US", *each) for each in SAME_IN_ENGLISH],
)
def test_every_writing_gives_the_spoken_words(language, said, writings):
    for writing in (said, *writings.split("|")):
        for form in ("NFC", "NFD"):
            assert " ".join(keys(unicodedata.normalize(form, writing), language)) == said, writing


@pytest.mark.parametrize(("one", "other"), [("a", "à"), ("ou", "où"), ("du", "dû"), ("un", "une")])
def test_different_words_stay_apart(one, other):
    assert keys(one, "fr") != keys(other, "fr")


def test_offsets_index_the_text_as_given():
    text = "E\u0301te\u0301, 5h30 : 100 €"
    assert tokenize(text, "fr") == [
        Token("été", 0, 5),
        *(Token(key, 7, 11) for key in ("cinq", "heures", "trente")),
        Token("cent", 14, 17),
        Token("euros", 18, 19),
    ]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "12 Häuser", ("zwölf", "häuser")),
        ("fr-CH", "70", ("septante",)),
        ("fil", "12", ("12",)),
        ("am", "8280862000", ("8280862000",)),
        ("xx", "12 €", ("12", "€")),
        ("", "Word", ("word",)),
        ("hi", "हिन्दी में", ("हिन्दी", "में")),
        ("ja", "東京 タワー", ("東", "京", "タ", "ワ", "ー")),
        ("th", "สวัสดี", ("ส", "วั", "ส", "ดี")),
    ],
)
def test_no_language_is_refused(language, text, expected):
    assert keys(text, language) == expected


def test_spoken_form_changes_only_digits_and_symbols():
    written = "M. Roy, à 5h30 : 80€ le 12/03, salle B2 !"
    said = "M. Roy, à cinq heures trente : quatre-vingts euros le douze zéro trois, salle B deux !"
    assert spoken_form(written, "fr") == said


def test_a_very_long_number_is_said_digit_by_digit():
    assert keys("7" * 5000, "fr") == ("sept",) * 5000


@settings(max_examples=300)
@given(
    st.text() | st.text("0123456789 .,:-'€$%hemrps"),
    st.sampled_from(["fr", "en", "de", "ar", "ja", "am", "xx"]),
)
def test_tokens_are_in_order_and_cover_every_letter_and_digit(text, language):
    tokens = tokenize(text, language)
    assert [token[1:] for token in tokens] == sorted(token[1:] for token in tokens)
    assert all(token.key and token.start < token.end <= len(text) for token in tokens)
    covered = {i for token in tokens for i in range(token.start, token.end)}
    assert all(
        i in covered for i, each in enumerate(text) if unicodedata.category(each) in ("Ll", "Lu", "Nd")
    )


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from(["St", "st", "john", "east", "ten", "a", "p", "m", "am", "PM", "sept", "km", "é"]),
        max_size=4,
    )
)
def test_plain_words_are_cut_as_they_are_beside_punctuation(words):
    for language in ("en", "fr"):
        assert tokenize(" ".join(words), language) == tokenize(" ".join(words) + " !", language)
