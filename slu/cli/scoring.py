"""What the commands that score have in common: their options, their input and their output."""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from slu.corpora import attach_asr, read_parses
from slu.corpora.records import as_parse
from slu.corpora.sources import sources
from slu.errors import InputError, located
from slu.files import check_output
from slu.scoring import Protocol, Scores, score
from slu.scoring.report.terminal import summary
from slu.scoring.thresholds import Threshold
from slu.turn import Corpus

_ProtocolOption = partial(Option, rich_help_panel="Protocol")

Language = Annotated[
    str | None, Option(help="The language to read digits in.", show_default="fr or en, from the words")
]
AsJson = Annotated[bool, Option("--json", help="Print every figure as JSON.")]
Report = Annotated[Path | None, Option(metavar="FILE.html", help="Also write a page for a browser.")]
Thresholds = Annotated[
    list[str] | None,
    Option("--threshold", metavar="MEASURE=RATE", help="Exit with 1 if worse than this, as in f1=0.9."),
]


def read_protocol(
    relax: Annotated[bool, _ProtocolOption("--relax", help="Ignore specifiers, roles and groups.")] = False,
    modes: Annotated[int, _ProtocolOption(help="How many modes to tell apart: 4, 2 or 0.")] = 0,
    span_words: Annotated[
        bool, _ProtocolOption("--span-words", help="Compare spans' words, not values (u-CVER).")
    ] = False,
    unordered: Annotated[bool, _ProtocolOption("--unordered", help="Ignore the order of concepts.")] = False,
) -> Protocol:
    return Protocol(relax=relax, modes=modes, span_words=span_words, ordered=not unordered)


def score_file(reference: Corpus, hypothesis: Path, protocol: Protocol, language: str | None) -> Scores:
    if all(source.kind == "ctm" for source in sources(hypothesis)):
        # A CTM has no concepts, and no turns until it is cut at the reference's times.
        turns = [replace(turn, asr=None, intent=None, concepts=None) for turn in reference.turns]
        heard = replace(reference, turns=turns)
        missing, extra = attach_asr(heard, hypothesis)
        with located(f"scoring {hypothesis}"):
            scores = score(Corpus(turns), list(map(as_parse, heard.turns)), protocol, language)
        return replace(scores, missing=missing, extra=extra)
    parses = read_parses(hypothesis)
    with located(f"scoring {hypothesis}"):
        return score(reference, parses, protocol, language)


class Output:
    """Made before the work starts, so that a mistyped option costs no waiting."""

    def __init__(self, as_json: AsJson = False, report: Report = None, thresholds: Thresholds = None) -> None:
        self.as_json, self.report = as_json, report
        self.thresholds = [Threshold.read(text) for text in thresholds or ()]
        if report and (report.suffix.lower() not in (".html", ".htm") or report.is_dir()):
            raise InputError(f"{report}: --report takes the name of a file that ends in .html")

    def keep_clear_of(self, inputs: Iterable[Path]) -> None:
        if self.report:
            check_output(self.report, inputs)

    def show(self, scores: Scores, title: str) -> None:
        if self.as_json:
            print_json(scores.to_json(), scores.notes())
        else:
            print(summary(scores))
        if self.report:
            from slu.scoring.report.page import write_page

            write_page(scores, self.report, title)
        if failures := [failure for each in self.thresholds if (failure := each.failure(scores))]:
            _tell(failures)
            raise Exit(1)


def print_json(figures: dict[str, Any], notes: Iterable[str]) -> None:
    print(json.dumps(figures, indent=2, allow_nan=False))
    _tell(notes)


def _tell(messages: Iterable[str]) -> None:
    for message in messages:
        print(f"slu: {message}", file=sys.stderr)
