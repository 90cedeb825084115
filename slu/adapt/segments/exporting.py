"""Turns -> the table of what each threshold keeps, and the segments of one of them."""

import logging
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from slu.adapt.language_models.spelling import Speller
from slu.adapt.segments.kaldi import kaldi_directory
from slu.adapt.segments.selection import MIN_CONFIDENCE, Heard
from slu.adapt.segments.yields import Yield, Yields
from slu.errors import InputError, located
from slu.turn import Turn

if TYPE_CHECKING:
    from slu.model import Model

_REPORT_EVERY = 10_000

logger = logging.getLogger(__name__)


def export_segments(
    turns: Iterable[Turn],
    output: Path | None,
    language: str,
    min_confidence: float = MIN_CONFIDENCE,
    model: "Model | None" = None,
) -> list[Yield]:
    """The words are always the recogniser's, and references only judge them. A `model` scores them anew."""
    speller = Speller(language)
    yields = Yields(speller, min_confidence)
    left_out: Counter[str] = Counter()
    number = 0
    with kaldi_directory(output) if output else nullcontext() as directory:
        for number, turn in enumerate(turns, 1):
            with located(f"turn {turn.id or number}"):
                asr = turn.asr
                if asr and model:
                    asr = replace(asr, words=model.parse(turn).words)
                heard = Heard.of(asr, speller) if asr else Heard([])
                if not heard.is_scored:
                    left_out["confidence" if heard.words else "recognised word"] += 1
                    continue
                yields.add(heard, turn.reference)
                if directory and turn.audio is None:
                    left_out["audio"] += 1
                elif directory and turn.audio and (segments := list(heard.segments(min_confidence))):
                    directory.add(turn, turn.audio, segments)
            if number % _REPORT_EVERY == 0:
                logger.info("read %s turns", f"{number:,}")
        for lacking, count in left_out.items():
            logger.warning("left out %d of %d turns, which have no %s", count, number, lacking)
        if number == left_out.total() - left_out["audio"]:
            raise InputError("no turn has recognised words with confidences; --model can give them some")
    return list(yields)
