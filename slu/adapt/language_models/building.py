"""One model for each source, and their mixture."""

import logging
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from slu.adapt.language_models.arpa_files import is_model, read_model
from slu.adapt.language_models.counting import Reading, Said
from slu.adapt.language_models.inputs import Stream, guessed_language, stream
from slu.adapt.language_models.names import Names
from slu.adapt.language_models.notes import CATALOG, EXAMPLES, RECOGNITIONS, TRANSCRIPTS, take_notes
from slu.adapt.language_models.spelling import case_of, speller_of
from slu.errors import InputError
from slu.listing import some
from slu.ngram import NgramCounts, NgramModel, estimate, fit_weights, interpolate
from slu.ngram.model import MARKS

MAX_SOURCES = 8
"""More corpora than this, such as a log for each day, are counted together."""

_HELD_OUT_ONE_IN = 8
_MOST_HELD_OUT = 10_000
_ENOUGH_HELD_OUT = 25
_REPORT_EVERY = 100_000

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Recipe:
    language: str | None = None
    order: int = 3
    reading: Reading = field(default_factory=Reading)
    min_count: float = 0.0
    keep_names: bool = False


class _Key(NamedTuple):
    name: str
    kind: str

    def __str__(self) -> str:
        return f"{self.name} ({self.kind})"


@dataclass
class _Source:
    counts: NgramCounts
    held_out: list[Said] = field(default_factory=list)
    turns: int = 0

    def add(self, said: Said, call: str | None) -> None:
        """Some whole calls wait, in case weights have to be fitted on them."""
        self.turns += 1
        number = self.turns if call is None else zlib.crc32(call.encode())
        if number % _HELD_OUT_ONE_IN == 0 and len(self.held_out) < min(self.turns // 4, _MOST_HELD_OUT):
            self.held_out.append(said)
        else:
            said.add_to(self.counts)

    def release(self) -> None:
        while self.held_out:
            self.held_out.pop().add_to(self.counts)


def build_model(data: Sequence[Path], recipe: Recipe, dev: Path | None = None) -> NgramModel:
    """`data` names corpora, plain text and ARPA files. Weights are fitted on `dev`, or on part of it."""
    streams = {path: stream(path) for path in data if not is_model(path)}
    language = recipe.language or guessed_language(streams)
    texts = (turn.transcript for batch in stream(dev) for turn in batch) if dev else ()
    targets = list(filter(None, map(speller_of(language).sentence, texts)))
    if dev and not targets:
        raise InputError(f"{dev} holds no word")
    given = {_Key(str(path), "model"): read_model(path) for path in data if is_model(path)}
    sources, private = _count(streams, recipe, language)
    if private:
        logger.info("left out %d rare words that may be callers' names; see --keep-names", len(private))
    spell = case_of(given.values())

    def component(key: _Key) -> NgramModel:
        logger.info("smoothing %s", key)
        model = estimate(sources[key].counts, min_count=recipe.min_count, without=private)
        return NgramModel(spell(model.vocabulary), model.levels)

    is_mixture = len(sources) + len(given) > 1
    waiting = _held_out_sources(sources) if is_mixture and not dev else []
    for key in sources.keys() - waiting:
        sources[key].release()
    targets = list(map(spell, targets + [said.words for key in waiting for said in sources[key].held_out]))
    models = {key: component(key) for key in sources} | given
    weights = _fit(models, targets) if is_mixture else [1.0]
    for key in waiting:
        sources[key].release()
        models[key] = component(key)
    sources.clear()  # Their counts take more memory than their models.
    model = interpolate(list(models.values()), weights) if is_mixture or given else models.popitem()[1]
    if len(model.vocabulary) == len(MARKS):
        raise InputError("no word is left; lower --min-count or --min-confidence")
    if dev:
        unknown = sum(word not in model.ids for sentence in targets for word in sentence)
        logger.info("perplexity %.2f on %s, with %d unknown words", model.perplexity(targets), dev, unknown)
    return model


def _count(
    streams: dict[Path, Stream], recipe: Recipe, language: str
) -> tuple[dict[_Key, _Source], set[str]]:
    """The sources, and the words that may be callers' names."""
    sources: dict[tuple[str, str], _Source] = defaultdict(
        lambda: _Source(recipe.reading.new_counts(recipe.order))
    )
    names, read, empty = Names(), 0, 0
    batches = ((path, batch) for path, each in streams.items() for batch in each)
    for path, notes in take_notes(batches, recipe.reading, language):
        name = str(path) if len(streams) <= MAX_SOURCES else "all corpora"
        for kind, call, possible_names, fields in notes:
            said = Said._make(fields)
            if (read := read + 1) % _REPORT_EVERY == 0:
                logger.info("read %s turns", f"{read:,}")
            if not said.words:
                empty += 1
                continue
            sources[name, kind].add(said, call)
            if kind in (CATALOG, EXAMPLES):
                names.written(said)
            else:
                names.spoken(said, call or read, possible_names)
    if streams and not sources:
        raise InputError(f"there is no word in {some(streams)}")
    if streams:
        logger.info("counted %s turns%s", f"{read - empty:,}", f"; {empty:,} more have no word" * bool(empty))
    return {
        _Key(*key): source for key, source in sources.items()
    }, set() if recipe.keep_names else names.found


def _held_out_sources(sources: dict[_Key, _Source]) -> list[_Key]:
    """Those nearest to what callers really say: transcripts, then recognitions too, then anything."""
    for kinds in ((TRANSCRIPTS,), (TRANSCRIPTS, RECOGNITIONS)):
        keys = [key for key in sources if key.kind in kinds]
        if sum(len(sources[key].held_out) for key in keys) >= _ENOUGH_HELD_OUT:
            return keys
    return list(sources)


def _fit(models: dict[_Key, NgramModel], targets: list[list[str]]) -> list[float]:
    weights = fit_weights(list(models.values()), targets)
    logger.info(f"weights, fitted on {len(targets):,} turns:" if targets else "no --dev, so equal weights:")
    for key, weight in zip(models, weights, strict=True):
        logger.info("  %.3f  %s", weight, key)
    return weights
