"""`slu transcribe`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from slu.cli.options import Cluster
from slu.errors import InputError
from slu.files import check_output


def transcribe(
    sounds: Annotated[list[Path], typer.Argument(help="Sound files of one turn each, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The turn file. A second run adds to it.")],
    language: Annotated[
        str | None, typer.Option(help="Such as fr. Without it Whisper guesses, which short turns mislead.")
    ] = None,
    model: Annotated[str, typer.Option(help="A Whisper size, a name on Hugging Face or a folder.")] = "small",
    device: Annotated[str, typer.Option(help="cpu, cuda or auto.")] = "auto",
    cluster: Cluster = None,
) -> None:
    """Turn recordings into a turn file, with Whisper's word confidences."""
    from rich.console import Console
    from rich.progress import track

    from slu.asr.recordings import find_recordings
    from slu.bulk.transcribing import transcribe_files
    from slu.corpora.turn_log import TurnLog

    recordings = find_recordings(sounds)
    check_output(output, recordings)
    log = TurnLog(output)
    pending = [path for path in recordings if path not in log.recordings]
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    failures = 0
    if pending:
        with closing(transcribe_files(pending, model, language, device, cluster)) as outcomes:
            for path, outcome in zip(track(pending, "Transcribing", console=console), outcomes, strict=True):
                if isinstance(outcome, InputError):
                    failures += 1
                    console.print(f"{path}: {outcome}")
                else:
                    log.add(path, recordings[path], outcome)
    done = len(recordings) - len(pending)
    console.print(f"{output}: {len(pending) - failures} transcribed, {done} already there")
    if failures:
        raise InputError(f"{failures} of the files could not be transcribed; a second run tries only those")
