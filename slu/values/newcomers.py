"""Listed values that the logged calls lack, such as a town that was added to a lookup table yesterday.

In logs, a new word is mostly an error, and both networks learn so. For these the recogniser is believed.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from slu.confidence import recognisers_own
from slu.confidence.ngrams import Tally
from slu.features.encoder import Encoded
from slu.features.traits import Mention
from slu.values.catalog import Catalog
from slu.values.leads import CLEARLY_HEARD

LEAST_POSTERIOR, TRUST = 0.6, 0.9
"""A word that the logs hold as an error alone must be `CLEARLY_HEARD`."""


def find_newcomers(encoded: Encoded, catalog: Catalog, record: Callable[[str], Tally]) -> Iterator[Mention]:
    """Those that the best path says, and not too doubtfully."""
    for each in encoded.mentions:
        if each.value is not None and not each.echo:
            path = [place.key for place in encoded.hearing.places[each.first : each.stop] if place.key]
            unsaid = [tally for tally in map(record, path) if not tally.said]
            if unsaid and catalog.entries[each.concept].phrases.get(" ".join(path)) == each.value:
                least = CLEARLY_HEARD if all(tally.heard for tally in unsaid) else LEAST_POSTERIOR
                if recognisers_own(encoded.hearing)[each.first : each.stop].min() >= least:
                    yield each


def believed(confidences: np.ndarray, encoded: Encoded, newcomers: Sequence[Mention]) -> np.ndarray:
    raised = confidences.copy()
    for each in newcomers:
        span = slice(each.first, each.stop)
        raised[span] = np.maximum(raised[span], TRUST * recognisers_own(encoded.hearing)[span])
    return raised
