"""How often confusion lists hold a misheard concept word, and how like real errors the simulated ones are.

python -m benchmarks.confusions TRAIN TEST --language fr
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import typer

from slu.align import align
from slu.confidence import recognisers_own
from slu.confusion import Confusions
from slu.confusion.corpus import fit_corpus, fit_simulator
from slu.confusion.lists import ENRICHED_ARCS, Lists
from slu.corpora import read_corpus
from slu.features.hearing import Hearing, Place, hear
from slu.features.sound import likeness, sound
from slu.text import Token, tokenize
from slu.turn import Corpus, Turn
from slu.values.spans import find_spans


def linked(turn: Turn, hearing: Hearing, language: str) -> Iterator[tuple[Token | None, Place | None]]:
    said, heard = tokenize(turn.transcript, language), [place for place in hearing.places if place.key]
    for i, j in align([token.key for token in said], [place.key for place in heard]):
        yield None if i is None else said[i], None if j is None else heard[j]


def misheard_words(turn: Turn, hearing: Hearing, language: str) -> Iterator[tuple[str, Place, bool]]:
    """The key that was said, the place of its substitute, and whether it is inside a concept."""
    spans = [(each.start, each.end) for each in turn.concepts or () if each.start is not None and each.end]
    for token, place in linked(turn, hearing, language):
        if token and place and token.key != place.key:
            yield token.key, place, any(start <= token.start < end for start, end in spans)


def recall(confusions: Confusions, turns: Sequence[Turn], language: str) -> dict[str, float]:
    listed, likeliest, known, own, enriched, any_word = [], [], [], [], [], []
    unweighted = Lists(confusions.lexicon, confusions.meant_by.weights, confusions.meant_by.observed, stake=0)
    for turn in turns:
        hearing = hear(turn, language)
        for said, place, in_concept in misheard_words(turn, hearing, language):
            any_word.append(said in dict(confusions.meant_by(place.key)[:ENRICHED_ARCS]))
            if not in_concept:
                continue
            listed.append(any_word[-1])
            likeliest.append(said in dict(unweighted(place.key)[:ENRICHED_ARCS]))
            known.append(said in confusions.lexicon.numbers)
            own.append(said in best_arcs(place))
            alone = hearing._replace(places=[place])
            enriched.append(said in best_arcs(confusions.enrich(alone, recognisers_own(alone)).places[0]))
    return {
        "misheard concept words": len(listed),
        "said word is in the lexicon, %": 100 * mean(known),
        "in the heard word's list of 6, %": 100 * mean(listed),
        "the same, ranked by probability alone, %": 100 * mean(likeliest),
        "in the recogniser's 6 best arcs, %": 100 * mean(own),
        "in the 6 arcs after enriching, %": 100 * mean(enriched),
        "any misheard word in the list of 6, %": 100 * mean(any_word),
        "acoustic weight": confusions.meant_by.acoustic_weight,
    }


def best_arcs(place: Place) -> list[str]:
    return sorted(place.arcs, key=lambda key: -place.arcs[key])[:ENRICHED_ARCS]


def errors(turns: Sequence[Turn], vocabulary: set[str], language: str) -> dict[str, float]:
    kinds, clean = Counter[str](), []
    right, wrong, arcs, swapped = list[float](), list[float](), [], []
    for turn in turns:
        links = list(linked(turn, hear(turn, language), language))
        clean.append(all(token and place and token.key == place.key for token, place in links))
        for token, place in links:
            kinds["said"] += token is not None
            if place is None:
                kinds["deletions"] += 1
                continue
            arcs.append(len(place.arcs))
            if place.posterior is not None:
                (right if token and token.key == place.key else wrong).append(place.posterior)
            if token is None:
                kinds["insertions"] += 1
            elif token.key != place.key:
                kinds["substitutions"] += 1
                swapped.append((token.key, place))
    return {
        **{
            f"{kind}, %": 100 * kinds[kind] / kinds["said"]
            for kind in ("substitutions", "deletions", "insertions")
        },
        "turns without error, %": 100 * mean(clean),
        "posterior of right words": mean(right or [float("nan")]),
        "posterior of wrong words": mean(wrong or [float("nan")]),
        "arcs a word": mean(arcs),
        "substitute's bin has the said word, %": 100 * mean(said in place.arcs for said, place in swapped),
        "substitute is in no transcript, %": 100 * mean(place.key not in vocabulary for _, place in swapped),
        "substitute's likeness": mean(
            likeness(sound(said, language), sound(place.key, language)) for said, place in swapped
        ),
    }


def print_table(columns: dict[str, dict[str, float]]) -> None:
    print("| |", " | ".join(columns), "|\n|---|" + "---|" * len(columns))
    for row in next(iter(columns.values())):
        print("|", row, "|", " | ".join(f"{round(each[row], 2):g}" for each in columns.values()), "|")
    print()


def without_asr(corpus: Corpus) -> Corpus:
    return replace(corpus, turns=[replace(turn, asr=None) for turn in corpus.turns])


def main(training: Path, test: Path, language: str = "fr") -> None:
    corpus, tested = read_corpus(training), read_corpus(test)
    turns = [find_spans(turn, corpus.synonyms, {}, language) for turn in tested.turns if turn.asr]
    cold, logged = fit_corpus(without_asr(corpus), language), fit_corpus(corpus, language)
    print_table(
        {"transcripts alone": recall(cold, turns, language), "with logs": recall(logged, turns, language)}
    )

    real, simulator = (
        [turn for turn in corpus.turns if turn.asr],
        fit_simulator(corpus, cold, language, seed=0),
    )
    simulated = [replace(turn, asr=simulator.recognise(turn.transcript)) for turn in real]
    vocabulary = set(cold.lexicon.words)
    print_table(
        {"real": errors(real, vocabulary, language), "simulated": errors(simulated, vocabulary, language)}
    )


if __name__ == "__main__":
    typer.run(main)
