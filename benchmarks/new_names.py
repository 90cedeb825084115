"""Recall of new names against the length of the list, on Reuters-21578.

python -m benchmarks.new_names corpora/reuters21578 [--dev]
"""

from collections import defaultdict
from pathlib import Path
from typing import get_args

import numpy as np
import typer

from benchmarks import reuters
from slu.adapt.hints import Method, Period, Pool, Ranker, texts_within

SIZES = (10, 50, 500)
POOLS: dict[str, Period] = {"day": "day", "week": "week", "month": "month", "month, past only": "month"}


def main(folder: Path, dev: bool = False) -> None:
    documents = reuters.read_reuters(folder)
    known = reuters.recogniser_vocabulary(documents)
    days = reuters.DEV_DAYS if dev else reuters.TEST_DAYS
    articles = {day: reuters.held_out_articles(documents, day, known) for day in days}
    left_out = reuters.near_duplicates(documents, (each for day in days for each in articles[day]))
    lengths, found = defaultdict(list), defaultdict(list)
    for day in days:
        for name, period in POOLS.items():
            usable = (each for each in documents if each.day <= day or name == period)
            texts = texts_within((each for each in usable if each not in left_out[day]), day, period)
            pool = Pool.of(texts, known, "en")
            ranker, name_words = Ranker(pool), np.array(pool.name_words)
            lengths[name].append(len(pool.new))
            for method in get_args(Method):
                for article in articles[day]:
                    right = np.isin(name_words, list(article.names))[ranker.words(article.heard, method)]
                    sizes = (*SIZES, lengths["day"][-1] // 3, len(right))
                    found[name, method].append([right[:size].sum() for size in sizes])
    total = sum(len(article.names) for day in days for article in articles[day])
    print(f"{total} names in {len(days) * reuters.ARTICLES_A_DAY} articles")
    print(f"left out: {np.mean([len(each) for each in left_out.values()]):.0f} documents a day")
    print("| period | method |", *(f"{size} |" for size in SIZES), "a third of the day's | all | length |")
    for (name, method), counts in found.items():
        recalls = (f"{count / total:.1%} |" for count in np.sum(counts, axis=0))
        print(f"| {name} | {method} |", *recalls, f"{np.mean(lengths[name]):,.0f} |")


if __name__ == "__main__":
    typer.run(main)
