"""What torch trains is what ONNX Runtime serves, and the decoder's sums are exact."""

from itertools import product

import numpy as np
import pytest
import torch

from slu import confidence, tagger
from slu.confidence.network import DetectorNetwork
from slu.learning import export
from slu.tagger.network import TaggerNetwork
from slu.tagger.tags import Lattice, Span, allowed

TRAITS = 30


def tagger_network():
    values = torch.tensor([[0, 5], [1, 5], [1, 7], [0, 0]])
    return TaggerNetwork(torch.zeros(TRAITS, dtype=torch.long), 2, values, torch.eye(3))


def shaken(network):
    torch.manual_seed(0)
    for weight in network.parameters():
        weight.data += torch.randn_like(weight) / 10
    return network.eval()


@pytest.mark.parametrize(
    ("build", "numbers", "outputs"),
    [
        (lambda: DetectorNetwork(TRAITS, torch.randn(50, 12), [], sentence=True), 12, confidence.OUTPUTS),
        (tagger_network, tagger.NUMBERS, tagger.OUTPUTS),
    ],
    ids=["detector", "tagger"],
)
def test_onnx_agrees_with_torch(build, numbers, outputs):
    network = shaken(build())
    graph = export(network, numbers, outputs)
    # Training embeds by another route, so that is the one to compare, with its dropout off.
    network.table.train()
    for places, traits in ((1, 1), (2, 9), (7, 3), (60, 20)):
        inputs = (
            torch.randint(TRAITS, (1, places, traits)),
            torch.rand(1, places, traits),
            torch.randn(1, places, numbers),
        )
        expected = network(*inputs)
        served = graph(*(each[0].numpy() for each in inputs))
        for ours, theirs in zip(served, expected if isinstance(expected, tuple) else [expected], strict=True):
            np.testing.assert_allclose(ours, theirs[0].detach().numpy(), atol=2e-4, rtol=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_the_lattice_agrees_with_listing_every_valid_sequence(seed):
    random = np.random.default_rng(seed)
    transitions, emissions = random.normal(size=(5, 5)), random.normal(size=(4, 5)) * (1 + seed)
    valid = [tags for tags in product(range(5), repeat=4) if allowed(2)[(0, *tags[:-1]), tags].all()]
    odds = np.exp(
        [transitions[(0, *tags[:-1]), tags].sum() + emissions[range(4), tags].sum() for tags in valid]
    )
    odds /= odds.sum()

    lattice = Lattice(transitions)
    marginals = lattice.marginals(emissions)
    np.testing.assert_allclose(marginals, np.tensordot(odds, np.eye(5)[np.array(valid)], 1), atol=1e-9)
    decoded = [0] * 4
    for label, first, stop in lattice.spans(emissions, marginals):
        decoded[first:stop] = [2 * label + 1] + [2 * label + 2] * (stop - first - 1)
    assert tuple(decoded) == valid[odds.argmax()]

    network = tagger_network()
    network.transitions.data = torch.tensor(transitions).float()
    padded = torch.tensor(np.vstack([np.zeros(5), emissions]))[None].float()
    loss = network._tag_loss(padded, torch.tensor([[0, *decoded]]))
    assert loss.item() == pytest.approx(-np.log(odds.max()), abs=1e-3)


@pytest.mark.parametrize("favourite", range(5))
def test_the_lattice_holds_a_long_turn_of_extreme_scores(favourite):
    emissions = np.zeros((600, 5))
    emissions[:, favourite] = 500
    emissions[::2, [favourite, 4]] = emissions[::2, [4, favourite]]
    marginals = Lattice(np.full((5, 5), 8.0)).marginals(emissions)
    np.testing.assert_allclose(marginals.sum(1), 1)


def test_a_concept_cannot_go_on_without_having_begun():
    lattice, emissions = Lattice(np.zeros((3, 3))), np.array([[0.0, 1.0, 9.0], [0.0, 0.0, 9.0]])
    assert lattice.spans(emissions, lattice.marginals(emissions)) == [Span(0, 0, 2)]
