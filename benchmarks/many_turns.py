"""Writes generated turns, to time `slu lm` on.

python -m benchmarks.many_turns 1000000 > results/many.jsonl

Words are drawn on their own from 50,000 by Zipf's law, so there are far more distinct n-grams than in calls.
"""

import json
import string
from itertools import islice, product

import numpy as np
import typer

WORDS = 50_000
TURNS_A_CALL = 8


def main(turns: int) -> None:
    """One turn in ten is a transcript. The others have words with confidences, and one in ten a number."""
    draw = np.random.default_rng(0)
    vocabulary = np.array(
        list(map("".join, islice(product(string.ascii_lowercase, repeat=4), WORDS))), object
    )
    odds = 1 / np.arange(1, WORDS + 1)
    lengths = draw.integers(1, 16, turns).tolist()
    words = iter(vocabulary[draw.choice(WORDS, sum(lengths), p=odds / odds.sum())])
    confidences = iter(draw.beta(4, 1, sum(lengths)).round(2).tolist())
    for number, length in enumerate(lengths):
        said = list(islice(words, length))
        if number % 10 == 5:
            said[length // 2] = str(number % 997)
        turn: dict[str, object] = {"id": number, "dialogue": f"call{number // TURNS_A_CALL}"}
        if number % 10:
            turn["asr"] = {"words": [{"word": word, "confidence": next(confidences)} for word in said]}
        else:
            turn["reference"] = " ".join(said)
        print(json.dumps(turn))


if __name__ == "__main__":
    typer.run(main)
