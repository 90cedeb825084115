"""The Python API on inputs far larger than usual, which are generated from a corpus's own turns.

python -m benchmarks.scale TRAIN TEST --language fr
"""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer

from slu.corpora import read_corpus
from slu.model import Model
from slu.settings import Settings
from slu.training import train
from slu.turn import Corpus, Recognition, Turn

TURNS, LABELS, WORDS, ENTRIES = 18_000, 70, 200, 100_000


def enlarged(corpus: Corpus) -> Corpus:
    """As many turns and tags as MEDIA has. In repeated turns, the commonest concepts have a role."""
    names = Counter(each.name for turn in corpus.turns for each in turn.concepts or ())
    split = {name for name, _ in names.most_common(max(LABELS - len(names), 0))}
    repeated = [
        replace(
            turn,
            id=None,
            concepts=tuple(
                replace(each, role="other") if each.name in split else each for each in turn.concepts or ()
            ),
        )
        for turn in random.Random(0).choices(corpus.turns, k=max(TURNS - len(corpus.turns), 0))
    ]
    return replace(corpus, turns=corpus.turns + repeated)


def made_up_names() -> list[str]:
    draw = random.Random(0)
    syllables = [start + end for start in "bcdfglmnprstv" for end in ("a", "é", "i", "o", "ou", "an", "er")]
    names = ("".join(draw.choices(syllables, k=draw.randint(2, 4))) for _ in range(2 * ENTRIES))
    return list(dict.fromkeys(names))[:ENTRIES]


def long_turns(turns: Sequence[Turn]) -> list[Turn]:
    words = [word._replace(start=None, end=None) for turn in turns if turn.asr for word in turn.asr.words]
    rows = (tuple(words[first : first + WORDS]) for first in range(0, len(words) - WORDS, WORDS))
    return [Turn(asr=Recognition(" ".join(word.text for word in row), row)) for row in rows]


def milliseconds(model: Model, turns: Sequence[Turn]) -> str:
    seconds = []
    for turn in turns:
        began = time.perf_counter()
        model.parse(turn)
        seconds.append(time.perf_counter() - began)
    return " / ".join(f"{1000 * each:.2f}" for each in np.percentile(seconds, [50, 99]))


def measure(name: str, corpus: Corpus, turns: Sequence[Turn], settings: Settings, concept: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        train(corpus, settings).save(folder)
        trained = time.perf_counter()
        model = Model.load(folder)
        loaded = time.perf_counter()
    naming = [turn for turn in turns if any(each.name == concept for each in turn.concepts or ())]
    times = [milliseconds(model, each) for each in (turns, naming, long_turns(turns))]
    print(f"| {name} | {trained - began:.0f} | {loaded - trained:.2f} | {' | '.join(times)} |", flush=True)


def main(training: Path, test: Path, language: str = "fr", concept: str = "place_name") -> None:
    corpus, settings = read_corpus(training), Settings(language=language)
    turns = [turn for turn in read_corpus(test).turns if turn.asr]
    print(f"| model | training, s | loading, s | a turn | with `{concept}` | {WORDS} words |\n|{'---|' * 6}")
    small = replace(corpus, turns=corpus.turns[:: len(corpus.turns) // 1_000 or 1])
    measure(f"{len(small.turns):,} turns", small, turns, settings, concept)
    listed = replace(small, lookups={concept: made_up_names()})
    measure(f"the same, with {ENTRIES:,} entries", listed, turns, settings, concept)
    measure(f"{TURNS:,} turns, {2 * LABELS + 1} tags", enlarged(corpus), turns, settings, concept)


if __name__ == "__main__":
    typer.run(main)
