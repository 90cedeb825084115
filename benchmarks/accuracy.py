"""One system's accuracy on one corpus, for each kind of input: a JSON line a seed and input.

python -m benchmarks.accuracy TRAIN TEST --language en [--transcripts] [--turns N] [--system diet]
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from slu.corpora import parse_record, read_corpus
from slu.folds import number_calls
from slu.scoring import score
from slu.settings import Settings
from slu.turn import Corpus, Parse, Recognition, Turn

Pair = tuple[str, str]
Parser = Callable[[Corpus], Sequence[Parse]]

INPUTS: dict[str, Callable[[Turn], Turn]] = {
    "recognition": lambda turn: turn,
    "bare": lambda turn: replace(turn, context=(), asr=turn.asr and Recognition(turn.asr.text)),
    "clean": lambda turn: replace(turn, asr=None),
}


def sampled(corpus: Corpus, size: int, *, rest: bool = False) -> Corpus:
    """Whole calls, the same for every system and seed. The `rest` has no labels and no transcripts."""
    calls = number_calls(corpus.turns)
    ranks = random.Random(0).sample(range(len(calls)), len(calls))
    order = sorted(range(len(calls)), key=lambda index: ranks[calls[index]])
    turns = [corpus.turns[index] for index in order]
    unlabelled = [replace(turn, reference=None, intent=None, concepts=None) for turn in turns[size:] if rest]
    return replace(corpus, turns=turns[:size] + unlabelled)


def withheld_values(corpus: Corpus) -> set[Pair]:
    """Every fourth value, by frequency, of each lookup table that training uses twenty or more of."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for turn in corpus.turns:
        for each in turn.concepts or ():
            if each.value in corpus.lookups.get(each.name, ()):
                counts[each.name][each.value] += 1
    return {
        (name, value)
        for name, used in counts.items()
        if len(used) >= 20
        for value, _ in used.most_common()[3::4]
    }


def pairs(said: Turn | Parse) -> set[Pair]:
    return {(each.name, each.value) for each in said.concepts or ()}


def in_ontology(parses: Sequence[Parse], test: Corpus) -> list[Parse]:
    """Without the values that no label can have, of which the baselines are always spared."""
    labelled = {value for turn in test.turns for _, value in pairs(turn)}
    known = labelled.union(*test.lookups.values())
    return [
        replace(
            parse, concepts=tuple(each for each in parse.concepts if each.value in known or not test.lookups)
        )
        for parse in parses
    ]


def trained(system: str, corpus: Corpus, settings: Settings, epochs: int, folder: Path) -> Parser:
    if system == "slu":
        from slu.training import train

        model = train(corpus, settings)
        model.save(folder)
        return lambda test: list(model.parse_all(test.turns))
    from benchmarks.through_rasa import Served, train_baseline

    train_baseline(folder, system, corpus, settings.language, epochs)
    return Served(folder, system, settings.language).parse_all_once


def measured(
    parser: Parser, test: Corpus, inputs: list[str], language: str, values: set[Pair], folder: Path
) -> Iterator[dict[str, Any]]:
    for name in inputs:
        shown = replace(
            test, turns=[INPUTS[name](turn) for turn in test.turns if turn.asr or name == "clean"]
        )
        parses = parser(shown)
        (folder / f"{name}.jsonl").write_text(
            "".join(json.dumps(parse_record(each)) + "\n" for each in parses)
        )
        scores = score(shown, parses, language=language).to_json()
        true = [pairs(turn) & values for turn in shown.turns]
        given = [pairs(parse) & values for parse in parses]
        yield {
            "input": name,
            **{key: scores[key] for key in ("f1", "turn_accuracy", "intent_accuracy")},
            "concept_value_error_rate": scores["concept_value"]["error_rate"],
            "f1_in_ontology": score(shown, in_ontology(parses, test), language=language).to_json()["f1"],
            "word_nce": (scores["word_confidence"] or {}).get("nce"),
            "chosen_values": {
                "true": sum(map(len, true)),
                "given": sum(map(len, given)),
                "right": sum(len(one & other) for one, other in zip(true, given, strict=True)),
            },
        }


def main(
    train: Path,
    test: Path,
    language: str = "fr",
    system: Annotated[str, typer.Option(help="slu, diet, quick-diet or crf.")] = "slu",
    seeds: str = "0,1,2",
    inputs: str = "recognition,clean",
    transcripts: Annotated[bool, typer.Option(help="Train without the recognitions.")] = False,
    turns: Annotated[int, typer.Option(help="Train on so many turns.")] = 0,
    unlabelled: Annotated[bool, typer.Option(help="Add the other turns' recognitions alone.")] = False,
    withhold: Annotated[
        bool, typer.Option(help="Train without the turns that have the chosen values.")
    ] = False,
    epochs: Annotated[int, typer.Option(help="DIET's.")] = 100,
    config: Path | None = None,
    output: Path = Path("results/accuracy"),
) -> None:
    corpus, held_out = read_corpus(train), read_corpus(test)
    values = withheld_values(corpus)
    if withhold:
        words = {value for _, value in values}
        corpus.turns = [turn for turn in corpus.turns if not words & {value for _, value in pairs(turn)}]
    if transcripts:
        corpus.turns = [replace(turn, asr=None) for turn in corpus.turns]
    corpus = sampled(corpus, turns, rest=unlabelled) if turns else corpus
    for seed in map(int, seeds.split(",") if system == "slu" else [0]):
        folder = output / f"{system}-{seed}"
        parser = trained(system, corpus, Settings.load(config, language=language, seed=seed), epochs, folder)
        for row in measured(parser, held_out, inputs.split(","), language, values, folder):
            print(json.dumps({"system": system, "seed": seed, **row}), flush=True)


if __name__ == "__main__":
    typer.run(main)
