"""What asking buys on DSTC2, beside DIET with its own entity confidence, and whether `wrong_values` holds.

python -m benchmarks.asking MODEL corpora/dstc2/scripts/config/dstc2_test.flist results/dstc2-diet/test.jsonl
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer

from slu.clarify.thresholds import OTHERS, Thresholds
from slu.corpora import read_corpus, read_parses
from slu.model import Model
from slu.scoring import score
from slu.scoring.asking import all_policies, policies
from slu.scoring.confidence import Confidences
from slu.scoring.significance import Rate
from slu.turn import Corpus, Parse

MOST_ASKED = 0.2
SHARES = (0.02, 0.03, 0.05, 0.08)
ASIDE = "dontcare"


class Values(NamedTuple):
    """The values that a system gave, with the dialogue of each, and how many were really said."""

    given: Confidences
    dialogues: np.ndarray
    true: int

    @classmethod
    def of(cls, test: Corpus, parses: Sequence[Parse], aside: str | None = None) -> "Values":
        scores = score(test, parses, language="en")
        rows = [
            (concept.confidence or 0.0, right, dialogue)
            for dialogue, judgement in zip(scores.dialogues, scores.judgements, strict=True)
            for concept, right in judgement.concept_verdicts()
            if concept.value != aside
        ]
        true = sum(each.value != aside for turn in test.turns for each in turn.concepts or ())
        return cls(Confidences.of(row[:2] for row in rows), np.array([row[2] for row in rows]), true)

    def row(self, threshold: float) -> str:
        """Asked about, wrong among the accepted with its interval, true values found, and found unasked."""
        accepted, right = self.given.confidence >= threshold, self.given.right
        wrong = Rate(
            *(
                np.bincount(self.dialogues, each).astype(int).tolist()
                for each in (accepted & ~right, accepted)
            )
        )
        low, high = wrong.interval() or (np.nan, np.nan)
        return (
            f"{1 - accepted.mean():.1%} | {wrong.value or 0:.1%} ({low:.1%} to {high:.1%}) | "
            f"{right.sum() / self.true:.1%} | {(accepted & right).sum() / self.true:.1%}"
        )

    def threshold_to_ask(self, share: float) -> float:
        candidates = policies(self.given, np.unique(self.given.confidence))
        return max(each.threshold for each in candidates if each.asked <= share * len(self.given))


def main(model: Path, test: Path, diet: Path, plot: Path = Path("docs/asking.svg")) -> None:
    ours, corpus = Model.load(model), read_corpus(test)
    parses = list(ours.parse_all(corpus.turns))
    systems = {
        "rasa-slu": Values.of(corpus, parses, ASIDE),
        "DIET": Values.of(corpus, list(read_parses(diet)), ASIDE),
    }
    columns = "asked about | wrong among accepted | true values found | found and accepted"
    print(f"`{ASIDE}` aside:\n\n| system | {columns} |\n{'|---' * 5}|")
    for name, values in systems.items():
        print(f"| {name}, never asking | {values.row(0)} |")
        print(f"| {name} | {values.row(values.threshold_to_ask(MOST_ASKED))} |")

    print(f"\nAll values:\n\n| `wrong_values` | threshold | {columns} |\n{'|---' * 6}|")
    everything = Values.of(corpus, parses)
    for share in SHARES:
        threshold = Thresholds.fit(ours.trials, {OTHERS: share}).others
        print(f"| {share:.0%} | {threshold} | {everything.row(threshold)} |")
    misheard = sum(len(each.misheard) for each in parses)
    print(f"\n{len(everything.given):,} values. {misheard:,} more concepts had none, and are asked again.")
    draw(systems, plot)


def draw(systems: dict[str, Values], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.8), layout="tight")
    axes = figure.subplots()
    for name, (given, _, _) in systems.items():
        curve = [each for each in all_policies(given) if each.asked < len(given)]
        asked = np.array([each.asked for each in curve])
        wrong = np.array([each.wrong_accepted for each in curve])
        axes.plot(100 * asked / len(given), 100 * wrong / (len(given) - asked), label=name)
    axes.set(
        xlabel="Values asked about (%)", ylabel="Wrong among the accepted (%)", xlim=(0, 60), ylim=(0, None)
    )
    axes.grid(color="0.9")
    axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "asking"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    typer.run(main)
