"""One system on DSTC2 through real Rasa: the time of `rasa train`, the time a message, and the scores.

python -m benchmarks.dstc2 corpora/dstc2 slu|diet|crf
"""

import json
import sys
from pathlib import Path

import numpy as np
import typer

from benchmarks.through_rasa import Served, train_baseline, train_ours
from slu.corpora import parse_record, read_corpus
from slu.scoring import score


def main(dstc2: Path, system: str, split: str = "test", seed: int = 0) -> None:
    calls, folder = dstc2 / "scripts/config/dstc2_train.flist", Path("results", f"dstc2-{system}")
    if system == "slu":
        training = train_ours(folder, calls, "en", seed)
    else:
        training = train_baseline(folder, system, read_corpus(calls), "en")
    print(f"trained in {training:.0f} s", file=sys.stderr)
    test = read_corpus(calls.with_name(f"dstc2_{split}.flist"))
    parses, seconds = Served(folder, system, "en").parse_all(test)
    (folder / f"{split}.jsonl").write_text("".join(json.dumps(parse_record(each)) + "\n" for each in parses))
    p50, p99 = np.percentile(seconds, [50, 99]) * 1000
    times = {"system": system, "training_s": training, "p50_ms": p50, "p99_ms": p99}
    print(json.dumps(times | score(test, parses, language="en").to_json(), indent=1))


if __name__ == "__main__":
    typer.run(main)
