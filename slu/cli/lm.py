"""`slu lm`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from slu.adapt.language_models import Method, Reading, Recipe, build_model, input_files, write_model
from slu.files import check_output


def lm(
    data: Annotated[list[Path], Argument(help="Corpora, plain .txt files of a sentence a line, ARPA files.")],
    output: Annotated[Path, Option("--output", "-o", help="The ARPA file to write.")],
    language: Annotated[
        str | None, Option(help="Decides how numbers are read out.", show_default="fr or en, guessed")
    ] = None,
    order: Annotated[int, Option(min=2, max=5, help="The most words in an n-gram.")] = Recipe.order,
    method: Annotated[Method, Option(help="How a recognition is counted.")] = Reading.method,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="What the filtering methods ask of a word.")
    ] = Reading.min_confidence,
    min_count: Annotated[
        float, Option(min=0, help="Leave out words and n-grams that a source has less often.")
    ] = Recipe.min_count,
    dev: Annotated[
        Path | None,
        Option(help="Turns to fit the weights and measure perplexity on.", show_default="held out"),
    ] = None,
    keep_names: Annotated[
        bool, Option("--keep-names", help="Keep the rare words that may be callers' names.")
    ] = False,
) -> None:
    """Build a language model for the recogniser from transcripts, recognitions and other models."""
    check_output(output, input_files([*data, dev] if dev else data))
    recipe = Recipe(language, order, Reading(method, min_confidence), min_count, keep_names)
    write_model(build_model(data, recipe, dev), output)
