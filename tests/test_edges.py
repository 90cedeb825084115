"""Spans that the tagger cut short or ran on with. Each text marks what was tagged with brackets."""

import re
from datetime import datetime

import pytest

from slu.features.hearing import hear
from slu.tagger.tags import Span
from slu.turn import Bin, Recognition, Turn
from slu.values.catalog import Entry
from slu.values.edges import Tagged, mended
from slu.values.spoken import Reader
from slu.values.spoken.kind import Convention

TEMPLATES = {"cardinal": "{n}", "time": "{HH}:{mm}", "date": "{YYYY}-{MM}-{DD}", "duration": "{minutes}"}
KINDS = [*TEMPLATES, "name"]
MONDAY = datetime(2026, 3, 2)


def with_gaps(text):
    """The recogniser hesitated twice after each word."""
    gap = Bin({"": 0.8, "x": 0.2})
    network = tuple(each for word in re.findall(r"\w+", text) for each in (Bin({word: 1.0}), gap, gap))
    return Turn(asr=Recognition(text, network=network))


def whole_spans(marked, kinds, language):
    text = re.sub(r"[][]", "", marked)
    typed, spoken = (widen(marked, kinds, language, each) for each in (Turn(reference=text), with_gaps(text)))
    assert typed == spoken
    return typed


def widen(marked, kinds, language, turn):
    hearing = hear(turn, language)
    tagged = []
    for number, (found, kind) in enumerate(zip(re.finditer(r"\[.*?\]", marked), kinds.split(), strict=True)):
        places = hearing.places_of(found.start() - 2 * number, found.end() - 2 * number - 2)
        reader = Reader(kind, language, Convention(TEMPLATES[kind])) if kind in TEMPLATES else None
        entry = Entry({"paris": "paris", "lyon": "lyon"}, reader=reader)
        tagged.append(Tagged(Span(KINDS.index(kind), places.start, places.stop), entry))
    return [hearing.written(places)[2] for _, places in mended(tagged, hearing, language, MONDAY)]


@pytest.mark.parametrize(
    ("marked", "kinds", "language", "whole"),
    [
        ("à [huit heures] du soir pour deux", "time", "fr", "huit heures du soir"),
        ("à [sept heures] et demie", "time", "fr", "sept heures et demie"),
        ("à [neuf heures] moins le quart", "time", "fr", "neuf heures moins le quart"),
        ("à [huit heures] trente", "time", "fr", "huit heures trente"),
        ("at half past [seven] in the evening", "time", "en", "half past seven in the evening"),
        ("[cent vingt] et un euros", "cardinal", "fr", "cent vingt et un"),
        ("[vingt et] un", "cardinal", "fr", "vingt et un"),
        ("two hundred and [five] people", "cardinal", "en", "two hundred and five"),
        ("[vingt] [deux]", "cardinal cardinal", "fr", "vingt deux"),
        ("le [douze] avril", "date", "fr", "douze avril"),
        ("le douze [avril]", "date", "fr", "douze avril"),
        (
            "le [douze mai] [deux mille] [vingt-sept]",
            "date cardinal date",
            "fr",
            "douze mai deux mille vingt-sept",
        ),
        ("le [douze] mai 2027 pour deux", "date", "fr", "douze mai 2027"),
        ("on [march third], [2027]", "date cardinal", "en", "march third, 2027"),
        ("on the [third] of may please", "date", "en", "third of may"),
        ("on [friday] next week please", "date", "en", "friday next week"),
        ("après-[demain]", "date", "fr", "après-demain"),
        ("[une heure] et demie", "duration", "fr", "une heure et demie"),
        ("à [lion pour] deux nuits", "name", "fr", "lion"),
        ("à [Bar]-le-Duc", "name", "fr", "Bar-le-Duc"),
        ("à [Lons]-le-[Saunier]", "name name", "fr", "Lons-le-Saunier"),
    ],
)
def test_a_span_ends_with_its_value(marked, kinds, language, whole):
    assert whole_spans(marked, kinds, language) == [whole]


@pytest.mark.parametrize(
    ("marked", "kinds"),
    [
        ("à [huit heures] deux nuits", "time"),
        ("à [huit heures] et deux chambres", "time"),
        ("le [vingt] et [une] chambre", "date cardinal"),
        ("à [huit heures], deux", "time"),
        ("pour deux, [mars] ou avril", "date"),
        ("nous serons deux [lundi]", "date"),
        ("nous serons deux [demain]", "date"),
        ("le [douze avril] [deux mille] euros", "date cardinal"),
        ("le [douze avril] 1950 euros", "date"),
        ("[deux] ou [trois]", "cardinal cardinal"),
        ("[deux] fois", "cardinal"),
        ("[deux] non trois", "cardinal"),
        ("[Paris]-[Lyon]", "name name"),
        ("[Vesoul]-[Lyon]", "name name"),
        ("[rappelle]-moi", "name"),
        ("[Vesoul] - merci", "name"),
    ],
)
def test_other_words_stay_out(marked, kinds):
    assert whole_spans(marked, kinds, "fr") == re.findall(r"\[(.*?)\]", marked)


@pytest.mark.parametrize(
    "marked", ["the [third] may be better", "on [friday] next to the pool", "for two [march fifth]"]
)
def test_other_words_stay_out_of_an_english_date(marked):
    assert whole_spans(marked, "date", "en") == re.findall(r"\[(.*?)\]", marked)
