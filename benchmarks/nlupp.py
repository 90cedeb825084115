"""Reads the dates, times and numbers of NLU++ hotels from their gold spans.

    python -m benchmarks.nlupp PATH/TO/nlupp/data/hotels [--held-out]

Folds 0 to 9 are for development, and give each slot its reader. Folds 10 to 19 are held out.
"""

import json
import time
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path
from typing import Any

import typer

from slu.values.spoken import Example, fit_reader
from slu.values.spoken.phrase import to_phrase

DEVELOPMENT, HELD_OUT = range(10), range(10, 20)
SAID_AT = datetime(2022, 3, 15, 9)
"""The corpus's own reference time."""
GROUPS = {
    "date": ("date", "date_from", "date_to"),
    "time": ("time", "time_from", "time_to"),
    "number": ("number", "rooms", "people", "adults", "kids"),
}


def read_examples(folder: Path, folds: range) -> dict[str, list[Example]]:
    examples = defaultdict(list)
    for fold in folds:
        for request in json.loads((folder / f"fold{fold}.json").read_bytes()):
            for name, slot in request.get("slots", {}).items():
                if any(name in slots for slots in GROUPS.values()):
                    examples[name].append(Example(slot["text"], _as_text(slot["value"]), SAID_AT))
    return examples


def _as_text(value: Any) -> str:
    if not isinstance(value, dict):
        return str(value)
    template = "{year}-{month:02}-{day:02}" if "year" in value else "{hour:02}:{minute:02}"
    return template.format_map(value)


def main(folder: Path, held_out: bool = False) -> None:
    training = read_examples(folder, DEVELOPMENT)
    scored = read_examples(folder, HELD_OUT) if held_out else training
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    seconds = 0.0
    for group, slots in GROUPS.items():
        for slot in slots:
            reader = fit_reader(training[slot], "en")
            for said, value, said_at in scored[slot]:
                to_phrase.cache_clear()
                start = time.process_time()
                found = reader.read(said or "", said_at) if reader else []
                seconds += time.process_time() - start
                is_right = bool(found) and found[0].value == value
                sureness = (
                    "read as sure" if found and found[0].confidence == 1 else "read as unsure, or unread"
                )
                total.update((group, "all", sureness))
                right.update((group, "all", sureness) if is_right else ())
                if not is_right and not held_out:
                    print(f"{slot}: {said!r} is {value}, read as {[tuple(each) for each in found]}")
    for row in (*GROUPS, "all", "read as sure", "read as unsure, or unread"):
        print(f"{row:26} {right[row]:4} / {total[row]:<4} {right[row] / max(total[row], 1):.1%}")
    print(f"{seconds / total['all'] * 1e6:.0f} µs a span")


if __name__ == "__main__":
    typer.run(main)
