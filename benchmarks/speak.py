"""Give each turn of a turn file real Whisper output for synthetic telephone speech.

Kokoro-82M speaks the reference, the sound is cut to 8 kHz and noise is added, and faster-whisper
decodes it. No audio is kept. data/media/README.md gives the set-up.

    python benchmarks/speak.py TURNS.jsonl OUTPUT.jsonl --voices DIR --whisper DIR
"""

import argparse
import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from faster_whisper import WhisperModel
from huggingface_hub import hf_hub_download
from kokoro_onnx.tokenizer import Tokenizer
from scipy.signal import resample_poly

FRENCH_VOICE = "ff_siwis"


class Speaker:
    def __init__(self, voices: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = hf_hub_download("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx")
        self.session = onnxruntime.InferenceSession(model, options)
        self.tokenizer = Tokenizer()
        self.voices = {
            path.stem: np.fromfile(path, np.float32).reshape(-1, 1, 256)
            for path in sorted(voices.glob("*.bin"))
        }

    def speak(self, text: str, random: np.random.Generator) -> np.ndarray:
        """16 kHz samples of a noisy 8 kHz line, in a voice drawn at random."""
        tokens = self.tokenizer.tokenize(self.tokenizer.phonemize(text, "fr-fr"))
        share = random.uniform(0, 0.5)
        other = self.voices[random.choice(list(self.voices))]
        style = (1 - share) * self.voices[FRENCH_VOICE][len(tokens)] + share * other[len(tokens)]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": style.astype(np.float32),
            "speed": np.array([random.uniform(0.9, 1.15)], np.float32),
        }
        line = resample_poly(self.session.run(None, inputs)[0].ravel(), 1, 3)
        noise = np.sqrt(np.mean(line**2) / 10 ** (random.uniform(22, 40) / 10))
        return resample_poly(line + random.normal(0, noise, len(line)), 2, 1).astype(np.float32)


def recognise(whisper: WhisperModel, sound: np.ndarray) -> dict[str, Any]:
    pieces, _ = whisper.transcribe(
        sound, language="fr", beam_size=1, temperature=0, word_timestamps=True, max_new_tokens=96
    )
    segments = [
        {
            "text": piece.text,
            "avg_logprob": round(piece.avg_logprob, 3),
            "words": [
                {
                    "word": word.word,
                    "start": round(word.start, 2),
                    "end": round(word.end, 2),
                    "probability": round(word.probability, 3),
                }
                for word in piece.words
            ],
        }
        for piece in pieces
    ]
    return {"text": "".join(segment["text"] for segment in segments), "segments": segments}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("turns", type=Path)
    parser.add_argument("output", type=Path, help="a run that was stopped goes on where this file ends")
    parser.add_argument("--voices", type=Path, required=True, help="the voices folder of kokoro-js")
    parser.add_argument("--whisper", required=True, help="whisper-base, converted for faster-whisper")
    arguments = parser.parse_args()
    speaker = Speaker(arguments.voices)
    whisper = WhisperModel(arguments.whisper, compute_type="int8", cpu_threads=1)
    with arguments.output.open("a+", encoding="utf-8") as output:
        output.seek(0)
        done = len(output.readlines())
        for line in arguments.turns.read_text(encoding="utf-8").splitlines()[done:]:
            turn = json.loads(line)
            random = np.random.default_rng(zlib.crc32(turn["id"].encode()))
            turn["asr"] = recognise(whisper, speaker.speak(turn["reference"], random))
            print(json.dumps(turn, ensure_ascii=False), file=output, flush=True)


if __name__ == "__main__":
    main()
