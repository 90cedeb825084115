"""What callers say after each of the bot's prompts."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from slu.features.traits import prompts_of
from slu.rescoring.sentences import Sentence, shared

SMOOTHING = 3.0
"""Added to how often a class followed a prompt, and to how often it would have by chance."""

Prompts = dict[str, dict[str, float]]
"""A prompt -> a class of words -> the log of how much likelier it is there than anywhere."""


def fit_prompts(
    sentences: Sequence[Sentence], class_of: Callable[[str], str], is_public: Callable[[str], bool]
) -> Prompts:
    everywhere = Counter[str]()
    after: dict[str, Counter[str]] = defaultdict(Counter)
    asked = []
    for sentence in sentences:
        names = list(map(class_of, sentence.keys))
        everywhere.update(names)
        if prompts := prompts_of(sentence.turn.context):
            asked.append((sentence, [(prompt, name) for prompt in prompts for name in names]))
            for prompt in prompts:
                after[prompt].update(names)
    seen, fitted = shared(asked), {}
    for prompt in sorted({prompt for prompt, _ in seen}):
        if is_public(prompt.partition("=")[2]):
            share = after[prompt].total() / everywhere.total()
            fitted[prompt] = {
                name: round(math.log((told + SMOOTHING) / (share * count + SMOOTHING)), 2)
                for name, count in everywhere.items()
                for told in [after[prompt][name] * ((prompt, name) in seen)]
                if max(told, share * count) >= SMOOTHING
            }
    return fitted
