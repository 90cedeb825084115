"""`slu segments`"""

from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.adapt.language_models.inputs import Catalog, guessed_language, stream
from slu.adapt.segments import MIN_CONFIDENCE, export_segments
from slu.errors import InputError


def segments(
    data: Annotated[list[Path], Argument(help="Turns with `asr` and `audio`.")],
    output: Annotated[
        Path | None, Option("--output", "-o", help="A new Kaldi data directory.", show_default="only report")
    ] = None,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="Of every word that is kept. 0 keeps all, with weights.")
    ] = MIN_CONFIDENCE,
    model: Annotated[
        Path | None, Option(help="Its error detector's confidences replace the recogniser's.")
    ] = None,
    language: Annotated[
        str | None, Option(help="Decides how numbers are read out.", show_default="the model's, or guessed")
    ] = None,
) -> None:
    """Export the speech that was probably heard right, and say how wrong it is where there are references."""
    scorer = None
    if model:
        from slu.model import Model

        scorer = Model.load(model)
        if scorer.detector is None:
            raise InputError(f"{model} has no error detector; train it on turns with `asr` and `reference`")
    streams = {path: stream(path) for path in data}
    language = language or (scorer.language if scorer else guessed_language(streams))
    turns = chain.from_iterable(batch for batch in chain(*streams.values()) if not isinstance(batch, Catalog))
    rows = export_segments(turns, output, language, min_confidence, scorer)
    print("min confidence  words kept  word error rate")
    for threshold, *shares in rows:
        kept, wrong = ("-" if share is None else f"{share:.1%}" for share in shares)
        print(f"{threshold:14g}  {kept:>10}  {wrong:>15}{'  <-' if threshold == min_confidence else ''}")
