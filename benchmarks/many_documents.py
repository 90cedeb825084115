"""Generates 100,000 documents of one month from Reuters-21578, to time `slu hints` on.

    python -m benchmarks.many_documents corpora/reuters21578 results/many

Each copy of an article spells its rarer names in its own way, so that names grow with the documents.
"""

import json
import re
from itertools import cycle, islice
from pathlib import Path

import typer

from benchmarks import reuters
from slu.corpora.lines import write_lines

DOCUMENTS, CALLS = 100_000, 10_000


def main(folder: Path, output: Path) -> None:
    texts, known = [each.text for each in reuters.read_reuters(folder)], reuters.recogniser_words()
    listed = set(known)

    def document(number: int, text: str) -> str:
        mark = "aeiouy"[number // len(texts)]
        text = re.sub(r"[A-Z][a-z]+", lambda word: word[0] + mark * (word[0].lower() not in listed), text)
        return json.dumps({"date": f"2025-03-{number % 28 + 1:02}", "text": text})

    output.mkdir(parents=True, exist_ok=True)
    write_lines(output / "known.txt", known)
    write_lines(output / "documents.jsonl", map(document, range(DOCUMENTS), cycle(texts)))
    write_lines(
        output / "calls.jsonl", (json.dumps({"asr": text[:80].lower()}) for text in islice(texts, CALLS))
    )


if __name__ == "__main__":
    typer.run(main)
