"""PocketSphinx's word error rate on AN4's test set, before and after it learns from its own output.

python -m benchmarks.an4_adaptation results/an4

The folder holds what `benchmarks.an4` wrote.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pocketsphinx
import typer

from benchmarks.an4 import new_decoder, recognise
from slu.adapt.language_models import Method, Reading, Recipe, build_model, write_model
from slu.adapt.language_models.spelling import speller_of
from slu.corpora import read_corpus, write_corpus
from slu.corpora.lines import write_lines
from slu.ngram import END, START
from slu.scoring.alignment import Alignment
from slu.scoring.counts import ErrorCounts
from slu.text import keys
from slu.turn import Corpus, Turn


def errors(turns: Iterable[Turn]) -> ErrorCounts:
    pairs = ((keys(turn.transcript, "en"), keys(turn.asr.text if turn.asr else "", "en")) for turn in turns)
    return sum((Alignment.ordered(*pair).counts for pair in pairs), ErrorCounts())


def write_general_words(path: Path) -> None:
    """The bundled model's 1-grams. PocketSphinx 5.1.1 crashes when it writes the whole model as ARPA."""
    config, logs = pocketsphinx.Config(lw=1, wip=1), pocketsphinx.LogMath()
    bundled = pocketsphinx.NGramModel(config, logs, config["lm"])
    words = [START, END, *(line.split()[0] for line in Path(config["dict"]).read_text().splitlines())]
    scores = {word: score for word in words if (score := bundled.prob([word])) > logs.get_zero()}
    lines = [f"{logs.log_to_log10(score)}\t{word}" for word, score in scores.items()]
    write_lines(path, ["\\data\\", f"ngram 1={len(lines)}", "\\1-grams:", *lines, "\\end\\"])


def main(folder: Path) -> None:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    transcripts, own, general = folder / "train.jsonl", folder / "own.jsonl", folder / "general.arpa"
    write_corpus(Corpus([replace(turn, reference=None) for turn in read_corpus(transcripts).turns]), own)
    write_general_words(general)
    test = read_corpus(folder / "test.jsonl").turns
    print("general model", errors(test).to_json(), flush=True)
    sentences = [speller_of("en").sentence(turn.transcript) for turn in test]
    systems = {
        "own output and the general words": ([general, own], Reading()),
        "own output": ([own], Reading()),
        "own output, 1-best": ([own], Reading(Method.BEST)),
        "transcripts": ([transcripts], Reading()),
    }
    for name, (data, reading) in systems.items():
        model = build_model(data, Recipe("en", reading=reading))
        write_model(model, folder / "adapted.arpa")
        decoder = new_decoder(lm=str(folder / "adapted.arpa"))
        decoded = (replace(turn, asr=recognise(decoder, turn.audio)) for turn in test)
        print(name, errors(decoded).to_json(), f"perplexity {model.perplexity(sentences):.1f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
