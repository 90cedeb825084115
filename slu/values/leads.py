"""The values that some tagged words may stand for."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from slu.features.encoder import Encoded
from slu.features.hearing import Place
from slu.features.scores import logit
from slu.settings import Settings
from slu.values.catalog import Entry
from slu.values.edges import with_part_of_day

FAINTEST_SWAP, MOST_SWAPS = 0.05, 3
CLEARLY_HEARD = 0.9
OPEN = 0.3
"""The novelty from which a value that the catalog lacks is no surprise."""
SAME_WORD, SAME_SOUND = 0.85, 0.97
"""Likenesses above which two sounds are more likely one word than two, and cannot be told apart."""


class Lead(NamedTuple):
    value: str
    evidence: str
    """One of the ranker's kinds of evidence."""
    amount: float = 1.0


class Leads(NamedTuple):
    leads: list[Lead]
    final: bool
    """The words are beyond doubt, so no guess may take their place."""


def find_leads(
    encoded: Encoded, span: range, name: str, entry: Entry, settings: Settings, time: datetime | None
) -> Leads:
    hearing, language = encoded.hearing, settings.language
    places, said = hearing.places[span.start : span.stop], hearing.written(span)[2]
    said = with_part_of_day(said, span, hearing, entry.reader)
    readings = entry.read(said, language, time, typed=hearing.typed) if said else []
    source = readings[0].source if readings else None
    leads = []
    for value, how, share in readings:
        leads += [Lead(value, "own"), Lead(value, how), Lead(value, "clarity", math.log(share))]
        if source == "literal":
            leads.append(Lead(value, "novelty", logit(entry.novelty) if entry.verbatim else -4.0))
    alike = [] if source == "catalog" else entry.resembling(said, language)

    # Where values are labels for the words, new words are no value themselves, however well heard.
    if readings and (entry.verbatim or source != "literal"):
        if hearing.typed:
            return Leads(leads + [Lead(reading.value, "typed") for reading in readings], final=True)
        clear = settings.reads_posterior and all(
            (place.posterior or 0.0) >= CLEARLY_HEARD for place in places
        )
        if clear and source == "literal" and not (alike and alike[0][1] >= SAME_SOUND):
            return Leads([*leads, Lead(readings[0].value, "clear")], final=True)

    for mention in encoded.mentions:
        overlap = min(mention.stop, span.stop) - max(mention.first, span.start)
        if mention.concept == name and mention.value is not None and overlap > 0:
            fit = overlap / max(mention.stop - mention.first, len(span))
            if mention.echo:
                leads.append(Lead(mention.value, "echo", math.sqrt(mention.mass * fit)))
                if overlap == len(span) and source != "catalog":  # The tagger may have cut the name short.
                    alike.append((mention.value, mention.echo))
            else:
                leads += [
                    Lead(mention.value, "arcs", math.sqrt(mention.mass)),
                    Lead(mention.value, "mentioned", fit),
                ]
    leads += [Lead(value, "likeness", (2 * likeness - 1) ** 2) for value, likeness in alike]
    if entry.reader or entry.novelty > OPEN:  # Such values have no mentions to be found by.
        for posterior, variant in sorted(_swaps(places), reverse=True)[:MOST_SWAPS]:
            read = entry.read(with_part_of_day(variant, span, hearing, entry.reader), language, time)
            leads += [Lead(value, "swap", math.sqrt(posterior * share)) for value, _, share in read]
    return Leads(leads, final=False)


def corrected_leads(corrected: str, entry: Entry, language: str, time: datetime | None) -> list[Lead]:
    """What the words say after rescoring."""
    read = entry.read(corrected, language, time, typed=False)
    return [Lead(value, "corrected") for value, how, _ in read if how != "literal" or entry.verbatim]


def _swaps(places: Sequence[Place]) -> Iterator[tuple[float, str]]:
    """The words with one of them changed for a rival arc, and that arc's posterior."""
    path = [place.key for place in places]
    for index, place in enumerate(places):
        for key, posterior in place.arcs.items():
            if key != place.key and posterior > FAINTEST_SWAP:
                yield posterior, " ".join(filter(None, [*path[:index], key, *path[index + 1 :]]))
