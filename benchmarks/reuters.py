"""Reuters-21578 as dated documents, and test articles with rule-made name labels."""

import html
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from pocketsphinx import Config, LogMath, NGramModel

from slu.adapt.hints import Document, Vocabulary
from slu.adapt.hints.mentions import words

DEV_DAYS = [date(1987, 3, day) for day in (3, 5, 9, 11)]
TEST_DAYS = [date(1987, 3, day) for day in (18, 20, 24, 26, 31)] + [date(1987, 4, day) for day in (2, 7, 9)]
ARTICLES_A_DAY = 40
SHINGLE, SHARED = 5, 0.3
"""Two articles are near-duplicates if they share this much of the shorter one's runs of five words."""

_NOISE = re.compile(r"<[A-Z][A-Z.]{0,6}[a-z]?(\.[A-Z]+)?>|[<>\x00-\x08]|\bREUTER\b|\bReuter\b")
_LABEL = re.compile(r"(?<=[A-Za-z,] )[A-Z][A-Za-z]{2,}\b")


class Article(NamedTuple):
    document: Document
    body: str
    names: set[str]
    """Words that the vocabulary lacks, and that have a capital inside a sentence."""
    heard: Counter[str]
    """Its words that the vocabulary has: the best that the recogniser could do."""


def read_reuters(folder: Path) -> list[Document]:
    """Without stock tickers and sign-offs, which nobody says."""
    return [
        Document(
            datetime.strptime(record["date"].split()[0], "%d-%b-%Y").date(),
            _NOISE.sub("", html.unescape(f"{record.get('title', '')}\n\n{record['body']}")),
        )
        for file in sorted(folder.glob("reut2-*.json"))
        for record in json.loads(file.read_bytes())
        if record.get("body")
    ]


def recogniser_words() -> list[str]:
    """Those in both the lexicon and the language model that come with PocketSphinx."""
    config, logmath = Config(), LogMath()
    model = NGramModel(config, logmath, config["lm"])
    listed = (line.split()[0] for line in Path(config["dict"]).read_text(encoding="utf-8").splitlines())
    return [word for word in listed if model.prob([word]) > logmath.get_zero()]


def recogniser_vocabulary(documents: list[Document]) -> Vocabulary:
    """With the wire's commonest words, or "Inc" and "Plc" would be the easiest of new names."""
    frequencies = Counter(word for document in documents for word in set(words(document.text)))
    common = [word for word, count in frequencies.items() if count > len(documents) / 100]
    return Vocabulary(words(" ".join(recogniser_words() + common)))


def held_out_articles(documents: list[Document], day: date, known: Vocabulary) -> list[Article]:
    """Drawn from those of the day that hold a new name."""
    articles = []
    for document in documents:
        if document.day == day:
            body = " ".join(document.text.partition("\n\n")[2].split())
            names = {name.lower() for name in _LABEL.findall(body) if name.lower() not in known}
            if names:
                articles.append(
                    Article(document, body, names, Counter(filter(known.__contains__, words(body))))
                )
    return random.Random(day.toordinal()).sample(articles, ARTICLES_A_DAY)


def near_duplicates(documents: Iterable[Document], articles: Iterable[Article]) -> dict[date, set[Document]]:
    """By day, that day's test articles and every document that is nearly one of them."""
    holders, sizes = defaultdict(list), {}
    for article in articles:
        sizes[article.document] = len(shingles := _shingles(article.document))
        for shingle in shingles:
            holders[shingle].append(article.document)
    found = defaultdict(set)
    for document in documents:
        shingles = _shingles(document)
        shared = Counter(holder for shingle in shingles & holders.keys() for holder in holders[shingle])
        for holder, count in shared.items():
            if count >= SHARED * min(sizes[holder], len(shingles)):
                found[holder.day].add(document)
    return found


def _shingles(document: Document) -> set[tuple[str, ...]]:
    said = words(document.text)
    return set(zip(*(said[start:] for start in range(SHINGLE)), strict=False))
