"""What confidences and error labels bring to the tagger: tables 8.6 and 8.7 of Ghannay's thesis.

As there, the tagger reads the recogniser's best path alone.

    python -m benchmarks.confidences TRAIN DEV TEST --language fr
"""

import gc
import multiprocessing
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from pathlib import Path

import typer

from slu.corpora import read_corpus
from slu.scoring import score
from slu.settings import CONFIDENCES, Settings
from slu.training import train

read_once = cache(read_corpus)


def measure(splits: tuple[Path, Path, Path], settings: Settings) -> tuple[float, ...]:
    training, dev, test = map(read_once, splits)
    gc.freeze()  # The corpora stay, so the collector need not go through them again and again.
    model = train(training, settings, dev)
    scores = score(test, list(model.parse_all(test.turns)), language=settings.language).to_json()
    return scores["concept"]["error_rate"], scores["concept_value"]["error_rate"], scores["f1"]


def main(training: Path, dev: Path, test: Path, language: str = "fr", seeds: int = 3, jobs: int = 2) -> None:
    systems = list(product((True, False), reversed(CONFIDENCES)))
    runs = [
        Settings(
            language=language, seed=seed, confidences=confidences, error_labels=labels, alternatives=False
        )
        for labels, confidences in systems
        for seed in range(seeds)
    ]
    print("| confidences | error labels | concept error rate | concept/value error rate | F1 |")
    print("|---|---|---|---|---|")
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        results = pool.map(partial(measure, (training, dev, test)), runs)
        for labels, confidences in systems:
            columns = zip(*(next(results) for _ in range(seeds)), strict=True)
            cells = [
                f"{100 * statistics.mean(each):.1f} ± {100 * statistics.pstdev(each):.1f}" for each in columns
            ]
            print("|", " | ".join([confidences, "yes" if labels else "no", *cells]), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
