from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slu.anchor import anchor

WORDS = st.sampled_from("abc")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(WORDS, max_size=4), st.lists(st.dictionaries(WORDS, st.floats(0, 1)), max_size=5))
def test_no_other_pairing_in_order_weighs_more(path, bins):
    def weight(pairs):
        return sum(1 + bins[index].get(path[position], -99) for index, position in pairs)

    best = max(
        weight(zip(indexes, positions, strict=True))
        for size in range(len(path) + 1)
        for indexes in combinations(range(len(bins)), size)
        for positions in combinations(range(len(path)), size)
    )
    pairs = anchor(path, bins)
    assert weight(pairs.items()) == pytest.approx(best)
    assert [pairs[index] for index in sorted(pairs)] == sorted(set(pairs.values()))
