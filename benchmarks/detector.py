"""Table 9.1 of Ghannay's thesis: the detector with one more stream a row, beside three baselines.

python -m benchmarks.detector TRAIN TEST --language fr [--also '{embeddings: [domain]}']...
"""

import gc
import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
import yaml
from sklearn.isotonic import IsotonicRegression

from benchmarks.detector_crf import crf_confidences, verdicts
from slu.confidence import place_confidences, recognisers_own
from slu.confidence.training import train_detector
from slu.corpora import read_corpus
from slu.features.encoder import Encoded
from slu.learning import reproducible
from slu.model import Model
from slu.settings import Settings
from slu.training import train
from slu.turn import Turn
from slu.views import View, encode_all, hear_all


def report(name: str, views: Sequence[View], confidences: Iterable[np.ndarray], spent: str = "") -> None:
    words = verdicts(views, confidences).to_json()
    shares = ("precision", "recall", "f1", "classification_error", "calibration_error")
    cells = [f"{100 * (words[share] or 0):.1f}" for share in shares]
    print("|", " | ".join([name, *cells, f"{words['nce']:.3f}", spent]), "|", flush=True)


def measure(name: str, model: Model, views: Sequence[View], encoded: Sequence[Encoded] = ()) -> None:
    began = time.process_time()
    found = [place_confidences(model.detector, each) for each in encoded or [view.encoded for view in views]]
    report(name, views, found, f"{1000 * (time.process_time() - began) / len(views):.2f}")


def recognitions(turns: Sequence[Turn], model: Model) -> list[View]:
    heard = hear_all(turns, model.settings, fitted=False)
    return encode_all([each for each in heard if each.turn.asr and each.share == 1], model.encoder)


def main(
    training: Path,
    test: Path,
    language: str = "fr",
    also: Annotated[list[str] | None, typer.Option(help="Options for one more row, in YAML.")] = None,
) -> None:
    gc.disable()  # All that is read stays, so the collector would only go through it again and again.
    corpus, turns = read_corpus(training), read_corpus(test).turns
    corpus.turns = [replace(turn, intent=None, concepts=None) for turn in corpus.turns]
    model = train(corpus, settings := Settings(language=language))
    views, tested = encode_all(hear_all(corpus.turns, settings), model.encoder), recognitions(turns, model)
    assert model.detector
    streams = model.detector.evidence.streams

    def retrained(options: Settings) -> Model:
        with reproducible(options.seed):
            return replace(model, detector=train_detector(views, [], len(model.encoder.vocabulary), options))

    print("| system | precision | recall | F | classification error | calibration error | NCE | ms a turn |")
    print("|---|---|---|---|---|---|---|---|")
    posteriors = [recognisers_own(view.encoded.hearing) for view in tested]
    report("posterior", tested, posteriors)
    whole = [view for view in views if view.judged and view.share == 1]
    known = verdicts(whole, [recognisers_own(view.encoded.hearing) for view in whole])
    isotonic = IsotonicRegression(y_min=0.002, y_max=0.998, out_of_bounds="clip")
    isotonic.fit(known.confidence, known.right)
    report("isotonic map", tested, [isotonic.predict(each) if len(each) else each for each in posteriors])
    report("CRF", tested, crf_confidences(views, tested, settings))
    for count, stream in enumerate(streams[:-1], 1):
        fewer = retrained(replace(settings, streams=list(streams[:count])))
        measure(f"{'+ ' * (count > 1)}`{stream}`", fewer, tested)
    measure(f"+ `{streams[-1]}`: the default", model, tested)

    for missing in ({"audio": None}, {"network": ()}):
        encoded = [view.encoded._replace(hearing=view.encoded.hearing._replace(**missing)) for view in tested]
        if (stream := "acoustic" if "audio" in missing else "density") in streams:
            measure(f"default, `{stream}` missing at run time", model, tested, encoded)
    for options in also or ():
        other = Settings.from_options(asdict(settings) | yaml.safe_load(options))
        if other.spacy:  # It changes the traits, so nothing can be used again.
            measure(f"`{options}`", parsing := train(corpus, other), recognitions(turns, parsing))
        else:
            measure(f"`{options}`", retrained(other), tested)


if __name__ == "__main__":
    typer.run(main)
