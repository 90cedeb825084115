"""Listed values that the logged calls lack, such as a town that was added to a lookup table yesterday.

In logs, a new word is mostly an error, and both networks learn so. For these the recogniser is believed.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from slu.confidence import recognisers_own
from slu.features.encoder import Encoded
from slu.features.traits import Mention
from slu.values.catalog import Catalog

LEAST_POSTERIOR, TRUST = 0.6, 0.9


def find_newcomers(encoded: Encoded, catalog: Catalog, knows: Callable[[str], bool]) -> Iterator[Mention]:
    """Those that the best path says, and not too doubtfully."""
    for each in encoded.mentions:
        if each.value is not None and not each.echo:
            path = [place.key for place in encoded.hearing.places[each.first : each.stop] if place.key]
            if (
                catalog.entries[each.concept].phrases.get(" ".join(path)) == each.value
                and not all(map(knows, path))
                and recognisers_own(encoded.hearing)[each.first : each.stop].min() >= LEAST_POSTERIOR
            ):
                yield each


def believed(confidences: np.ndarray, encoded: Encoded, newcomers: Sequence[Mention]) -> np.ndarray:
    raised = confidences.copy()
    for each in newcomers:
        span = slice(each.first, each.stop)
        raised[span] = np.maximum(raised[span], TRUST * recognisers_own(encoded.hearing)[span])
    return raised
