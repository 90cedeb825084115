"""Phonetic similarity and homophones (Ghannay's thesis, 6.1.2), for an English model trained with audio.

The truth is the CMU dictionary that PocketSphinx ships, which none of the systems reads.
TEST shows what the embeddings bring to the confusion lists.

    python -m benchmarks.acoustic_words MODEL TEST
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from pocketsphinx import get_model_path
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer

from slu.confusion import Confusions, substitutions
from slu.confusion.common_words import common_words
from slu.confusion.lists import MEANT_BY, Lists
from slu.corpora import read_corpus
from slu.features.sound import likeness, sound
from slu.model import Model
from slu.text import keys

WORDS, CANDIDATES, NEAREST = 5_000, 300, 10


def compare_lists(confusions: Confusions, test: Path) -> None:
    pairs = [
        pair
        for turn in read_corpus(test).turns
        if turn.asr
        for pair in substitutions(keys(turn.transcript, "en"), keys(turn.asr.text, "en"))
    ]
    both = confusions.meant_by
    plain = Lists(replace(confusions.lexicon, similarity=None), [], both.observed, both.stake)
    plain.weigh(MEANT_BY)
    print(f"\nOf {len(pairs)} substitutions, the said word is in the heard word's list of 6:")
    for name, lists in (("without", plain), ("with", both)):
        found = np.mean([said in [each.word for each in lists(heard)[:6]] for said, heard in pairs])
        print(f"{name} the embeddings, {found:.1%}; weights {np.round(lists.weights, 1)}")


def main(model: Path, test: Path) -> None:
    lines = Path(get_model_path("en-us/cmudict-en-us.dict")).read_text().splitlines()
    dictionary = {word: said for word, *said in map(str.split, lines)}
    words = [word for word in common_words("en").words if word in dictionary][:WORDS]
    said = [dictionary[word] for word in words]
    errors = process.cdist(said[:CANDIDATES], said, scorer=Levenshtein.distance)
    truth = 1 - np.minimum(errors / [[len(each)] for each in said[:CANDIDATES]], 1)
    np.fill_diagonal(truth, -1)

    loaded = Model.load(model)
    if not ((detector := loaded.detector) and detector.evidence.acoustics and loaded.confusions):
        raise typer.BadParameter("this model was trained without audio")
    learned = detector.evidence.acoustics.embed(words)
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 3), use_idf=False).fit_transform(words)
    sounds = [sound(word, "en") for word in words]
    systems = {
        "letter n-grams": (letters[:CANDIDATES] @ letters.T).toarray(),
        "acoustic embeddings": learned[:CANDIDATES] @ learned.T,
        "`likeness`": np.array([[likeness(own, other) for other in sounds] for own in sounds[:CANDIDATES]]),
    }
    pairs = np.arange(CANDIDATES)[:, None], np.argsort(-truth, kind="stable")[:, :NEAREST]
    homophones = {row: np.flatnonzero(own == 1) for row, own in enumerate(truth) if own.max() == 1}
    print(f"| system | phonetic similarity | homophones of {len(homophones)} words |\n|---|---|---|")
    for name, similarities in systems.items():
        np.fill_diagonal(similarities, -2)
        ranked = np.argsort(-similarities, kind="stable")
        found = np.mean([np.isin(same, ranked[row, : len(same)]).mean() for row, same in homophones.items()])
        rho = spearmanr(similarities[pairs].ravel(), truth[pairs].ravel())[0]
        print(f"| {name} | {rho:.2f} | {found:.0%} |")
    compare_lists(loaded.confusions, test)


if __name__ == "__main__":
    typer.run(main)
