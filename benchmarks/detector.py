"""Table 9.1 of Ghannay's thesis: the detector with one more stream a row, beside three baselines.

python -m benchmarks.detector TRAIN TEST --language fr [--seeds 3] [--also '{embeddings: [domain]}']...
"""

import gc
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
import yaml
from sklearn.isotonic import IsotonicRegression

from benchmarks.detector_crf import crf_confidences, verdicts
from slu.asr import compact_asr, read_asr
from slu.confidence import place_confidences, recognisers_own
from slu.confidence.training import train_detector
from slu.corpora import read_corpus
from slu.features.audio import RATE, read_sound
from slu.learning import reproducible
from slu.model import Model
from slu.settings import Settings
from slu.training import train
from slu.turn import Recognition, Turn
from slu.views import View, encode_all, hear_all

MEASURES = ("precision", "recall", "f1", "classification_error", "calibration_error", "nce")


def report(name: str, views: Sequence[View], *runs: Iterable[np.ndarray], spent: str = "") -> None:
    """The mean of `runs`, which hold each view's confidences."""
    results = [verdicts(views, run).to_json() for run in runs]
    table = np.array([[each[measure] or 0 for measure in MEASURES] for each in results])
    *shares, nce = table.mean(0)
    spread = f" ± {table[:, -1].std():.3f}" if len(runs) > 1 else ""
    cells = [name, *(f"{100 * share:.1f}" for share in shares), f"{nce:.3f}{spread}", spent]
    print("|", " | ".join(cells), "|", flush=True)


def measure(name: str, models: Sequence[Model], views: Sequence[View]) -> None:
    began = time.process_time()
    runs = [[place_confidences(model.detector, view.encoded) for view in views] for model in models]
    report(name, views, *runs, spent=f"{1000 * (time.process_time() - began) / len(views) / len(runs):.2f}")


def recognitions(turns: Sequence[Turn], model: Model) -> list[View]:
    heard = hear_all(turns, model.settings, fitted=False)
    return encode_all([each for each in heard if each.turn.asr and each.share == 1], model.encoder)


def poorer_inputs(turn: Turn) -> Iterator[tuple[str, Turn]]:
    """Each lacks what the one before it lacks, and more."""
    assert turn.asr
    asr, turn = turn.asr, replace(turn, audio=None)
    yield "no audio", turn
    yield "a pruned network", replace(turn, asr=read_asr(compact_asr(asr)))
    yield "no network", replace(turn, asr=Recognition(asr.text, asr.words, confidence=asr.confidence))
    untimed = tuple(word._replace(start=None, end=None) for word in asr.words)
    yield "no times", replace(turn, asr=Recognition(asr.text, untimed, confidence=asr.confidence))
    yield "bare text", replace(turn, asr=Recognition(asr.text))


def baselines(views: Sequence[View], tested: Sequence[View], settings: Settings) -> None:
    posteriors = [recognisers_own(view.encoded.hearing) for view in tested]
    report("posterior", tested, posteriors)
    whole = [view for view in views if view.judged and view.share == 1]
    known = verdicts(whole, [recognisers_own(view.encoded.hearing) for view in whole])
    isotonic = IsotonicRegression(y_min=0.002, y_max=0.998, out_of_bounds="clip")
    isotonic.fit(known.confidence, known.right)
    report("isotonic map", tested, [isotonic.predict(each) if len(each) else each for each in posteriors])
    report("CRF", tested, crf_confidences(views, tested, settings))


def main(
    training: Path,
    test: Path,
    language: str = "fr",
    seeds: int = 3,
    also: Annotated[list[str] | None, typer.Option(help="Options for one more row, in YAML.")] = None,
) -> None:
    gc.disable()  # All that is read stays, so the collector would only go through it again and again.
    corpus, turns = read_corpus(training), [turn for turn in read_corpus(test).turns if turn.asr]
    corpus.turns = [replace(turn, intent=None, concepts=None) for turn in corpus.turns]

    def prepared(settings: Settings) -> tuple[Model, list[View], list[View]]:
        model = train(corpus, settings)
        return model, encode_all(hear_all(corpus.turns, settings), model.encoder), recognitions(turns, model)

    def trained(first: Model, views: Sequence[View], settings: Settings) -> list[Model]:
        """One for each seed, with the traits of `first`."""
        models = [first] if settings == first.settings else []
        for seed in range(len(models), seeds):
            with reproducible(seed):
                traits, seeded = len(first.encoder.vocabulary), replace(settings, seed=seed)
                models.append(replace(first, detector=train_detector(views, [], traits, seeded)))
        return models

    model, views, tested = prepared(settings := Settings(language=language))
    assert model.detector
    streams = model.detector.evidence.streams
    print("| system | precision | recall | F | classification error | calibration error | NCE | ms a turn |")
    print("|---|---|---|---|---|---|---|---|")
    baselines(views, tested, settings)
    for count, stream in enumerate(streams[:-1], 1):
        fewer = trained(model, views, replace(settings, streams=list(streams[:count])))
        measure(f"{'+ ' * (count > 1)}`{stream}`", fewer, tested)
    measure(f"+ `{streams[-1]}`: the default", defaults := trained(model, views, settings), tested)

    before = turns
    for forms in zip(*map(poorer_inputs, turns), strict=True):
        if (poorer := [turn for _, turn in forms]) != before:
            measure(f"the default, given {forms[0][0]}", defaults, recognitions(before := poorer, model))
    for options in also or ():
        other = Settings.from_options(asdict(settings) | yaml.safe_load(options))
        # A spaCy pipeline changes the traits, so nothing can be used again.
        first, taught, shown = prepared(other) if other.spacy else (model, views, tested)
        measure(f"`{options}`", trained(first, taught, other), shown)
    if sounds := [len(read_sound(turn.audio)) / RATE for turn in turns if turn.audio]:
        print(f"\nA turn's sound lasts {1000 * np.mean(sounds):.0f} ms.")


if __name__ == "__main__":
    typer.run(main)
