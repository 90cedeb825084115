"""AN4's real speech, decoded by PocketSphinx with its general English models, as turn files with audio.

python -m benchmarks.an4 corpora/an4 results/an4
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import soundfile
import typer
from pocketsphinx import Decoder

from slu.asr import read_lattices
from slu.asr.assemble import assemble
from slu.asr.symbols import spoken_word
from slu.corpora import write_corpus
from slu.turn import Bin, Corpus, Recognition, Turn, Word

# Narrower than PocketSphinx's own, which take three times as long.
BEAMS = {
    "maxhmmpf": 1500,
    "maxwpf": 8,
    "topn": 2,
    "wbeam": 1e-22,
    "fwdflatwbeam": 1e-20,
    "fwdflatbeam": 1e-50,
}
FRAMES_A_SECOND = 100


def read_an4(an4: Path, split: str) -> Iterator[Turn]:
    """Each speaker is one dialogue."""
    files = (an4 / f"etc/an4_{split}.fileids").read_text().split()
    lines = (an4 / f"etc/an4_{split}.transcription").read_text().splitlines()
    for file, line in zip(files, lines, strict=True):
        audio = an4 / "wav" / f"{file}.flac"
        said = filter(None, map(spoken_word, line.lower().split()[:-1]))
        yield Turn(id=audio.stem, dialogue=audio.parent.name, reference=" ".join(said), audio=audio)


def new_decoder(**options: str) -> Decoder:
    return Decoder(loglevel="FATAL", **BEAMS, **options)


def recognise(decoder: Decoder, audio: Path | None) -> Recognition:
    """The best path with its times and posteriors, and the lattice as a confusion network."""
    samples, _ = soundfile.read(audio, dtype="int16")
    decoder.start_utt()
    decoder.process_raw(samples.tobytes(), full_utt=True)
    decoder.end_utt()
    words = [
        Word(
            spoken_word(each.word),
            min(each.prob, 1.0),
            each.start_frame / FRAMES_A_SECOND,
            (each.end_frame + 1) / FRAMES_A_SECOND,
        )
        for each in decoder.seg() or ()
    ]
    return assemble(words=words, network=_network(decoder) if any(word.text for word in words) else ())


def _network(decoder: Decoder) -> tuple[Bin, ...]:
    if (lattice := decoder.get_lattice()) is None:
        return ()
    with TemporaryDirectory() as folder:
        path = Path(folder, "lattice.slf")
        lattice.write_htk(str(path))
        (recognition,) = read_lattices(path).values()
    return recognition.network


def main(an4: Path, output: Path) -> None:
    decoder = new_decoder()
    for split in ("test", "train"):
        turns = [replace(turn, asr=recognise(decoder, turn.audio)) for turn in read_an4(an4, split)]
        write_corpus(Corpus(turns), output / f"{split}.jsonl")


if __name__ == "__main__":
    typer.run(main)
