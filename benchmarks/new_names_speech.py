"""What a lexicon of new names does to PocketSphinx's errors, on synthetic speech. It needs piper-tts.

python -m benchmarks.new_names_speech corpora/reuters21578 results/new-names [--full-search]
"""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import typer
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from pocketsphinx import Config, Decoder
from scipy.signal import resample_poly

from benchmarks import reuters
from benchmarks.an4 import BEAMS
from slu.adapt.hints import Hint, Pool, Ranker, Vocabulary, render, texts_within
from slu.adapt.hints.mentions import words
from slu.align import align

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
RATE = 16_000
SENTENCES_A_DAY = 13
CLAUSE = re.compile(r"(?:^|(?<=[.,\"] ))(?:[A-Za-z]+ ){4,17}[A-Za-z]+(?=[.,])")


def sentence_of(article: reuters.Article, lexicon: set[str]) -> str | None:
    """The first short clause that has a new name, and no other word that the recogniser lacks."""
    for clause in CLAUSE.findall(article.body):
        if (lacking := set(words(clause)) - lexicon) and lacking <= article.names:
            return str(clause)
    return None


def load_voice() -> PiperVoice:
    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(config).read_bytes())))


def speak(voice: PiperVoice, text: str, path: Path) -> bytes:
    """With Piper's own noise off, so that each run hears the same sound."""
    if not path.exists():
        chunks = voice.synthesize(f"{text}.", SynthesisConfig(noise_scale=0, noise_w_scale=0, volume=0.5))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        soundfile.write(path, np.pad(resample_poly(sound, RATE, voice.config.sample_rate), RATE // 10), RATE)
    return soundfile.read(path, dtype="int16")[0].tobytes()


def decoder_with(names: list[str], known: Vocabulary, dictionary: Path, full_search: bool) -> Decoder:
    """Each new word enters the language model as a unigram, at PocketSphinx's default weight."""
    decoder = Decoder(dict=str(dictionary), loglevel="FATAL", **({} if full_search else BEAMS))
    lines = render([Hint(name) for name in names], "pocketsphinx", "en", known).splitlines()
    entries = [line.split("\t") for line in lines if not decoder.lookup_word(line.split("\t")[0])]
    for number, (word, phones) in enumerate(entries, 1):
        decoder.add_word(word, phones, update=number == len(entries))
    return decoder


def transcribe(decoder: Decoder, sounds: list[bytes]) -> list[list[str]]:
    heard = []
    for sound in sounds:
        decoder.start_utt()
        decoder.process_raw(sound, full_utt=True)
        decoder.end_utt()
        heard.append(decoder.hyp().hypstr.split())
    return heard


def errors(said: list[str], heard: list[str], lexicon: set[str]) -> Counter[str]:
    counts = Counter(words=len(said), names=sum(word not in lexicon for word in said))
    for i, j in align(said, heard):
        if i is None or j is None or said[i] != heard[j]:
            counts["word errors"] += 1
            counts["name errors"] += i is not None and said[i] not in lexicon
            counts["false names"] += j is not None and heard[j] not in lexicon
    return counts


def main(folder: Path, output: Path, full_search: bool = False) -> None:
    documents, lexicon = reuters.read_reuters(folder), set(reuters.recogniser_words())
    known, voice = reuters.recogniser_vocabulary(documents), load_voice()
    output.mkdir(parents=True, exist_ok=True)
    entries = Path(Config()["dict"]).read_text(encoding="utf-8").splitlines(keepends=True)
    dictionary = output / "known.dict"
    dictionary.write_text("".join(line for line in entries if re.split(r"[( ]", line)[0] in lexicon))
    articles = {day: reuters.held_out_articles(documents, day, known) for day in reuters.TEST_DAYS}
    left_out = reuters.near_duplicates(documents, (each for day in articles.values() for each in day))
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for day, drawn in articles.items():
        sentences = [text for each in drawn if (text := sentence_of(each, lexicon))][:SENTENCES_A_DAY]
        sounds = [speak(voice, text, output / f"{day}-{index}.wav") for index, text in enumerate(sentences)]
        results = {"none": transcribe(decoder_with([], known, dictionary, full_search), sounds)}
        heard = Counter(words(" ".join(word for sentence in results["none"] for word in sentence)))
        others = [each for each in documents if each not in left_out[day]]
        of_day = Ranker(Pool.of(texts_within(others, day, "day"), known, "en")).names(heard, "period")
        of_month = Ranker(Pool.of(texts_within(others, day, "month"), known, "en")).names(heard, "cosine")
        lists = {"none": [], "day, period": of_day, "month, cosine": of_month[: len(of_day) // 3]}
        for label, names in lists.items():
            if names:
                results[label] = transcribe(decoder_with(names, known, dictionary, full_search), sounds)
            listed = set(words(" ".join(names))) - lexicon
            totals[label].update(listed=len(names))
            for said, best in zip(map(words, sentences), results[label], strict=True):
                totals[label] += errors(said, best, lexicon)
                totals[label].update(sentences=1, covered=sum(word in listed for word in said))
    for label, counts in totals.items():
        print(
            f"{label}: word errors {counts['word errors'] / counts['words']:.1%}, "
            f"name errors {counts['name errors'] / counts['names']:.1%}, {dict(counts)}"
        )


if __name__ == "__main__":
    typer.run(main)
