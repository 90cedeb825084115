"""`slu hints`"""

import sys
from collections.abc import Iterable
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Argument, Option

from slu.errors import InputError
from slu.files import check_output, replacing


def hints(
    documents: Annotated[
        list[Path] | None, Argument(help="Dated documents: folders, or text, JSON Lines or CSV files.")
    ] = None,
    catalog: Annotated[
        list[Path] | None, Option(help="A model or NLU data, whose values are hinted too. May be repeated.")
    ] = None,
    known: Annotated[
        list[Path] | None,
        Option(
            help="The recogniser's words: a word list, lexicon, ARPA file, corpus or model. May be repeated."
        ),
    ] = None,
    recognitions: Annotated[
        list[Path] | None, Option(help="Recent calls, which only order the hints. May be repeated.")
    ] = None,
    day: Annotated[
        datetime | None,
        Option("--date", formats=["%Y-%m-%d"], help="The period's middle.", show_default="today"),
    ] = None,
    period: Annotated[str, Option(help="day, week or month.")] = "month",
    method: Annotated[
        str | None,
        Option(help="period, information or cosine.", show_default="cosine, or period with no recognitions"),
    ] = None,
    names: Annotated[int, Option(min=1, help="The most new names to give.")] = 500,
    written_as: Annotated[
        str,
        Option(
            "--format",
            help="text, google, deepgram, azure, aws, twilio, whisper, lexicon, pocketsphinx or rasa.",
        ),
    ] = "text",
    output: Annotated[Path | None, Option("--output", "-o", show_default="standard output")] = None,
    language: Annotated[str | None, Option(show_default="the model's, or fr")] = None,
    lookup: Annotated[str, Option(help="The name of Rasa's lookup table of new names.")] = "name",
    date_order: Annotated[str | None, Option(help="dmy or mdy, for dates such as 03/04/2025.")] = None,
) -> None:
    """List new names and the bot's own values, for a recogniser to listen for."""
    from slu.adapt import hints as steps

    documents, catalog, known, recognitions = documents or [], catalog or [], known or [], recognitions or []
    if not (documents or catalog):
        raise InputError("give dated documents, --catalog with a model or NLU data, or both")
    reach = _chosen("--period", period, steps.Period)
    ranking = _chosen("--method", method or ("cosine" if recognitions else "period"), steps.Method)
    order = _chosen("--date-order", date_order, steps.DateOrder) if date_order else None
    if ranking != "period" and not recognitions:
        raise InputError(f"--method {ranking} compares documents with calls; give --recognitions")
    if not lookup.strip():
        raise InputError("--lookup needs a name")
    _keep_apart(documents, recognitions, [*catalog, *known], output)

    values, language = steps.read_catalog(catalog, language)
    steps.check_format(written_as, language)
    vocabulary, heard = steps.read_vocabulary(known), steps.read_heard(recognitions)
    new = []
    if documents:
        dated = steps.read_documents(documents, language, order)
        texts = steps.texts_within(dated, day.date() if day else date.today(), reach)
        new = steps.Ranker(steps.Pool.of(texts, vocabulary, language)).names(heard, ranking)
        print(f"found {len(new):,} new names, and kept {min(len(new), names):,}", file=sys.stderr)
    values = steps.most_useful_first(values, vocabulary, heard)
    chosen = steps.in_turns([map(steps.Hint, new[:names]), values])
    if not chosen:
        raise InputError("there is nothing to hint; try another --date or a longer --period")
    content = steps.render(chosen, written_as, language, vocabulary, lookup).encode()
    if output:
        with replacing(output) as scratch:
            scratch.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)


def _chosen(option: str, given: str, choices: Any) -> Any:
    if given not in get_args(choices):
        raise InputError(f"{option} must be one of {', '.join(get_args(choices))}")
    return given


def _keep_apart(documents: list[Path], calls: list[Path], others: list[Path], output: Path | None) -> None:
    """Calls are not documents, and the output is no input, not even on the next run."""
    for call in calls:
        if _lies_in(call, documents) or any(_lies_in(path, [call]) for path in documents):
            raise InputError(f"{call} is also given as documents, so callers' names would become hints")
    if output:
        check_output(output)
    if output and _lies_in(output, [*documents, *calls]):
        raise InputError(f"{output} is among the inputs; choose another --output")
    if output and output.exists() and _lies_in(output, others):
        raise InputError(f"{output} is an input, and would be overwritten; choose another --output")


def _lies_in(path: Path, inputs: Iterable[Path]) -> bool:
    from slu.corpora.sources import split_address

    real = split_address(path)[0].resolve()
    return any(real.is_relative_to(split_address(each)[0].resolve()) for each in inputs)
