"""The paper's table, and the reranker's results by corpus and by kind of answer."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.merging.cases import Case
from slu.clarify.merge import Similarity, merge, read_exchange
from slu.clarify.merge.reranker import consider
from slu.clarify.merge.systems import ALIGNERS
from slu.text import keys

SYSTEMS = ("replace", "insert", "phonemes", *ALIGNERS)


def print_tables(cases: dict[str, list[Case]], similarities: dict[str, Similarity]) -> None:
    rows: dict[str, list[tuple[int, int]]] = defaultdict(list)
    parts: dict[str, list[tuple[int, int]]] = defaultdict(list)
    seconds = []
    for corpus, case in ((corpus, case) for corpus, each in cases.items() for case in each):
        start = time.process_time()  # Before anything else has had this case's words pronounced.
        shipped = merge(case.sentence, case.misheard, case.answer, case.language).text
        seconds.append(time.process_time() - start)
        meant = keys(case.meant, case.language)
        for name, merges in _merges(case, shipped, similarities.get(case.language)):
            errors = min(Levenshtein.distance(each, meant) for each in merges)
            rows[name].append((errors, len(meant)))
        for part in (f"corpus {corpus}", f"kind {case.kind}"):
            parts[part].append(rows["reranker"][-1])
    for name, counts in (*rows.items(), *sorted(parts.items())):
        errors, words = np.array(counts).T
        exact, rate = np.mean(errors == 0), errors.sum() / words.sum()
        print(f"{name:28} {len(counts):5} cases  {exact:6.1%} exact  {rate:6.1%} WER")
    p50, p99 = np.percentile(seconds, [50, 99]) * 1000
    print(f"CPU ms a merge: mean {np.mean(seconds) * 1000:.2f}, p50 {p50:.2f}, p99 {p99:.2f}")


def _merges(
    case: Case, shipped: str, similarity: Similarity | None
) -> Iterator[tuple[str, Sequence[Sequence[str]]]]:
    """Each row's merged sentences as keys, of which the best is scored."""
    unchanged, chosen = (keys(text, case.language) for text in (case.sentence, shipped))
    yield "no clarification", [unchanged]
    exchange = read_exchange(case.sentence, case.misheard, case.answer, case.language)
    proposed, candidates = consider(exchange, similarity=similarity) if exchange.answer else ({}, [])
    merges = {name: exchange.merged_keys(proposed[name]) if proposed else unchanged for name in SYSTEMS}
    yield from ((name, [merged]) for name, merged in merges.items())
    yield "reranker", [chosen]
    if similarity:
        merged = merge(case.sentence, case.misheard, case.answer, case.language, similarity=similarity)
        yield "reranker, with vectors", [keys(merged.text, case.language)]
    yield "oracle of the nine", [*merges.values()]
    yield "oracle of all candidates", [chosen, *(exchange.merged_keys(each.splice) for each in candidates)]
