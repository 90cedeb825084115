"""Time alignment and `slu score` against sclite, on generated pairs of word sequences.

Run with `python -m benchmarks.scoring`.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from string import ascii_lowercase

import typer

from slu.align import align

WORDS = ["".join(letters) for letters in product("bcdfg", "aeiou", ascii_lowercase, "xyz")]
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))

SLU = Path(sys.executable).with_name("slu")

Pair = tuple[list[str], list[str]]


def generate(count: int) -> Iterator[Pair]:
    """Turns of 1 to 20 words, with about one word in four wrong."""
    chance = random.Random(0)
    draw = partial(chance.choices, WORDS, cum_weights=ZIPF)
    for _ in range(count):
        said, heard = draw(k=chance.randint(1, 20)), []
        for word in said:
            fate = chance.random()
            heard += (
                draw() if fate < 0.15 else [] if fate < 0.2 else [word, *draw()] if fate < 0.25 else [word]
            )
        yield said, heard


def time_alignment(pairs: list[Pair]) -> float:
    start = time.perf_counter()
    for said, heard in pairs:
        align(said, heard)
    return time.perf_counter() - start


def time_command(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def time_sclite(pairs: list[Pair], folder: Path) -> float:
    files = folder / "reference.trn", folder / "hypothesis.trn"
    for side, file in enumerate(files):
        file.write_text("".join(f"{' '.join(pair[side])} (c{n // 10}_{n})\n" for n, pair in enumerate(pairs)))
    sides = "-r", files[0], "trn", "-h", files[1], "trn"
    return time_command("sctk", "sclite", *sides, "-i", "spu_id", "-f", "0", "-o", "sum", "stdout")


def time_score(pairs: list[Pair], folder: Path) -> float:
    files = folder / "reference.jsonl", folder / "hypothesis.jsonl"
    for side, file in enumerate(files):
        with file.open("w") as lines:
            for n, pair in enumerate(pairs):
                turn = {"id": str(n), "dialogue": str(n // 10), "reference": " ".join(pair[side])}
                print(json.dumps(turn), file=lines)
    return time_command(SLU, "score", *files, "--json")


def main(turns: int = 100_000, scale: int = 10) -> None:
    """Time TURNS pairs, then SCALE times as many."""
    pairs = list(generate(turns * scale))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print(f"slu score, 1 turn: {min(time_score(pairs[:1], folder) for _ in range(5)):.2f} s")
        if shutil.which("sctk"):
            print(f"sclite, {turns:,} turns: {time_sclite(pairs[:turns], folder):.2f} s")
        for size in sorted({turns, len(pairs)}):
            print(f"align, {size:,} turns: {time_alignment(pairs[:size]):.2f} s")
            print(f"slu score, {size:,} turns: {time_score(pairs[:size], folder):.2f} s")


if __name__ == "__main__":
    typer.run(main)
