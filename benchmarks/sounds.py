"""How well likeness ranks a recogniser's real substitutions, and how fast sounds are made and searched.

python -m benchmarks.sounds TRAIN --language fr
"""

import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
import typer
from rapidfuzz.distance import Indel

from slu.confusion.common_words import common_words
from slu.confusion.corpus import fit_corpus
from slu.corpora import read_corpus
from slu.features.sound import SCANNED, SoundIndex, likeness, sound

ENTRIES, QUERIES = 100_000, 200


def rank_substitutions(training: Path, language: str) -> None:
    lexicon, heard_as, _ = fit_corpus(read_corpus(training), language)
    pairs = [(said, heard) for said, others in heard_as.observed.items() for heard in others if len(said) > 3]
    measures: dict[str, tuple[Callable[[str], str], Callable[[str, str], float]]] = {
        "letters": (str, Indel.normalized_similarity),
        "phonemes": (lambda word: sound(word, language), Indel.normalized_similarity),
        "likeness": (lambda word: sound(word, language), likeness),
    }
    for name, (write, compare) in measures.items():
        written, ranks = {word: write(word) for word in lexicon.words}, []
        for said, heard in pairs:
            own = write(heard)
            scores = np.array([compare(own, each) for word, each in written.items() if word != heard])
            right = compare(own, written[said])
            ranks.append((scores > right).sum() + ((scores == right).sum() + 1) / 2)
        print(f"{name}: the said word is among the 6 nearest for {np.mean(np.array(ranks) <= 6):.1%}")


def time_search(language: str) -> None:
    """On made-up names of two everyday words, each asked for with one phoneme changed."""
    draw, start = Random(0), time.process_time()
    words = common_words(language).words
    print(f"a new word: {(time.process_time() - start) / len(words) * 1000:.2f} ms")
    sounds = [sound(" ".join(draw.sample(words, 2)), language) for _ in range(ENTRIES)]
    asked = [
        each[:place] + draw.choice(draw.choice(sounds)) + each[place + 1 :]
        for each in draw.sample(sounds, QUERIES)
        for place in [draw.randrange(len(each))]
    ]
    start = time.process_time()
    index = SoundIndex(sounds)
    built = time.process_time()
    found = [index.nearest(each, 3, 0.55) for each in asked]
    spent = time.process_time() - built
    print(f"{ENTRIES:,} sounds: built in {built - start:.2f} s, searched in {spent / QUERIES * 1000:.2f} ms")
    parts = [SoundIndex(sounds[first : first + SCANNED]) for first in range(0, ENTRIES, SCANNED)]
    best = [max(part.nearest(each, 1)[0][1] for part in parts) for each in asked]
    same = [bool(one) and one[0][1] == score for one, score in zip(found, best, strict=True)]
    print(f"as near an entry as a full scan finds: {np.mean(same):.0%}")


def main(training: Path, language: str = "fr") -> None:
    time_search(language)
    rank_substitutions(training, language)


if __name__ == "__main__":
    typer.run(main)
