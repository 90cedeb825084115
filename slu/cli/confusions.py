"""`slu confusions`"""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu import storage
from slu.cli.training import Language
from slu.confusion import Confusions
from slu.confusion.corpus import fit_corpus
from slu.confusion.lists import LONGEST_LIST
from slu.corpora import read_corpus
from slu.errors import InputError
from slu.settings import Settings
from slu.text import base_language, keys


def confusions(
    source: Annotated[Path, Argument(metavar="MODEL_OR_DATA", help="A model, or a corpus to fit lists on.")],
    words: Annotated[
        list[str] | None, Argument(help="Any words.", show_default="all that the lists hold")
    ] = None,
    count: Annotated[int, Option(min=1, max=LONGEST_LIST, help="The length of each list.")] = 6,
    as_json: Annotated[bool, Option("--json", help="One JSON line a word.")] = False,
    language: Language = None,
) -> None:
    """Print what each word may be heard as, and what a caller may have meant by it."""
    fitted = _load(source, language) if storage.is_model(source) else _fit(source, language)
    asked: list[str] = []
    for word in words or ():
        if not (read := keys(word, fitted.lexicon.language)):
            raise InputError(f"{word!r} holds no word")
        asked += read
    for word in asked or fitted.lexicon.words:
        lists = {"heard_as": fitted.heard_as(word)[:count], "meant_by": fitted.meant_by(word)[:count]}
        if as_json:
            records = {
                name: [{"word": other, "probability": round(share, 4)} for other, share in neighbours]
                for name, neighbours in lists.items()
            }
            lines = [json.dumps({"word": word, **records}, ensure_ascii=False)]
        else:
            lines = [word] + [
                f"  {title}  " + ", ".join(f"{other} {share:.2f}" for other, share in neighbours)
                for title, neighbours in zip(
                    ("may be heard as", "may have been  "), lists.values(), strict=True
                )
            ]
        sys.stdout.buffer.write("".join(f"{line}\n" for line in lines).encode())


def _load(path: Path, language: str | None) -> Confusions:
    from slu.model import Model

    model = Model.load(path)
    if language and base_language(language) != base_language(model.language):
        raise InputError(f"{path} was trained for `{model.language}`: leave out --language")
    if model.confusions is None:
        raise InputError(f"{path} holds no confusion lists: train it again, or name its training data")
    return model.confusions


def _fit(path: Path, language: str | None) -> Confusions:
    fitted = fit_corpus(read_corpus(path), Settings.load(None, language=language).language)
    if not fitted.lexicon.words:
        raise InputError(f"{path} holds no word")
    return fitted
