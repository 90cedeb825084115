"""Spans that the tagger cut short. Each text marks what was tagged with brackets."""

import re

import pytest

from slu.features.hearing import hear
from slu.tagger.tags import Span
from slu.turn import Turn
from slu.values.catalog import Entry
from slu.values.edges import Tagged, widened
from slu.values.spoken import Reader
from slu.values.spoken.kind import Convention

TEMPLATES = {"cardinal": "{n}", "time": "{HH}:{mm}", "date": "{YYYY}-{MM}-{DD}", "duration": "{minutes}"}
KINDS = [*TEMPLATES, "name"]


def whole_spans(marked, kinds, language):
    hearing = hear(Turn(reference=re.sub(r"[][]", "", marked)), language)
    tagged = []
    for number, (found, kind) in enumerate(zip(re.finditer(r"\[.*?\]", marked), kinds.split(), strict=True)):
        places = hearing.places_of(found.start() - 2 * number, found.end() - 2 * number - 2)
        reader = Reader(kind, language, Convention(TEMPLATES[kind])) if kind in TEMPLATES else None
        entry = Entry({"paris": "paris", "lyon": "lyon"}, reader=reader)
        tagged.append(Tagged(Span(KINDS.index(kind), places.start, places.stop), entry))
    return [hearing.written(places)[2] for _, places in widened(tagged, hearing, language)]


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
        ("après-[demain]", "date", "fr", "après-demain"),
        ("[une heure] et demie", "duration", "fr", "une heure et demie"),
        ("à [Bar]-le-Duc", "name", "fr", "Bar-le-Duc"),
        ("à [Lons]-le-[Saunier]", "name name", "fr", "Lons-le-Saunier"),
    ],
)
def test_a_span_takes_in_the_rest_of_its_value(marked, kinds, language, whole):
    assert whole_spans(marked, kinds, language) == [whole]


@pytest.mark.parametrize(
    ("marked", "kinds"),
    [
        ("à [huit heures] deux nuits", "time"),
        ("à [huit heures] et deux chambres", "time"),
        ("le [vingt] et [une] chambre", "date cardinal"),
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
