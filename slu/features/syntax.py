"""Lemma, part of speech, governor and dependency, from a spaCy pipeline."""

from slu.errors import InputError
from slu.features.hearing import Hearing


class Syntax:
    def __init__(self, pipeline: str) -> None:
        try:
            import spacy  # Late, since it loads torch.

            self._nlp = spacy.load(pipeline, exclude=["ner"])
        except (ImportError, OSError):
            raise InputError(
                f"the spaCy pipeline `{pipeline}` cannot be loaded. "
                f"Install the `spacy` extra, then run `python -m spacy download {pipeline}`"
            ) from None

    def traits(self, hearing: Hearing) -> list[list[str]]:
        """For each place, what spaCy makes of the token where it starts."""
        tokens = {
            offset: token
            for token in self._nlp(hearing.text)
            for offset in range(token.idx, token.idx + len(token))
        }
        return [
            [
                f"lemma:{token.lemma_.lower()}",
                f"pos:{token.pos_}",
                f"governor:{token.head.lower_}",
                f"dependency:{token.dep_}",
            ]
            if place.key and (token := tokens.get(place.start)) is not None
            else []
            for place in hearing.places
        ]
