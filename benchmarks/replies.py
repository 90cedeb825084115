"""Time `read_asr` on a usual turn in each form. The replies are made up, in the vendors' shapes.

python -m benchmarks.replies
"""

import json
import time
import timeit
from functools import partial
from typing import Any

from slu.asr import compact_asr, read_asr

TEXT = "je voudrais une chambre double à lyon pour deux nuits"
RIVALS = ["le", "voulais", "un", "chambres", "doubles", "a", "lion", "par", "douze", "nuit"]
WORDS = [(word, 0.5 + index / 25, index / 2, index / 2 + 0.4) for index, word in enumerate(TEXT.split())]
TEN_BEST = [
    " ".join(RIVALS[place] if place == rank else word for place, word in enumerate(TEXT.split()))
    for rank in range(-1, 9)
]


def words(*keys: str) -> list[dict[str, Any]]:
    return [dict(zip(keys, word, strict=True)) for word in WORDS]


def replies() -> dict[str, Any]:
    plain = words("word", "confidence", "start", "end")
    deepgram = {"is_final": True, "channel": {"alternatives": [{"transcript": TEXT, "words": plain}]}}
    google = [{"word": w, "confidence": p, "startTime": f"{s}s", "endTime": f"{e}s"} for w, p, s, e in WORDS]
    azure = [
        {"Word": w, "Confidence": p, "Offset": int(s * 1e7), "Duration": 4000000} for w, p, s, _ in WORDS
    ]
    aws = [
        {"start_time": str(s), "end_time": str(e), "alternatives": [{"content": w, "confidence": str(p)}]}
        for w, p, s, e in WORDS
    ]
    network = [
        {"start": s, "end": e, "arcs": {w: p, rival: (1 - p) / 2, "": (1 - p) / 2}}
        for (w, p, s, e), rival in zip(WORDS, RIVALS, strict=True)
    ]
    return {
        "string": TEXT,
        "words": {"words": plain},
        "10-best": {"nbest": [{"text": text, "score": -rank / 2} for rank, text in enumerate(TEN_BEST)]},
        "network": {"text": TEXT, "network": network},
        "Whisper": {"segments": [{"text": TEXT, "words": words("word", "probability", "start", "end")}]},
        "Vosk": {"text": TEXT, "result": words("word", "conf", "start", "end")},
        "Google": {"results": [{"alternatives": [{"transcript": TEXT, "words": google}]}]},
        "Deepgram": deepgram,
        "Azure, 5-best": {
            "NBest": [{"Lexical": text, "Confidence": 0.9, "Words": azure} for text in TEN_BEST[:5]]
        },
        "AWS": {"results": {"transcripts": [{"transcript": TEXT}], "items": aws}},
        "jambonz around Deepgram": {
            "speech": {"alternatives": [{"transcript": TEXT}], "vendor": {"evt": deepgram}}
        },
    }


def main() -> None:
    print("| form, 10 words | read, ms | compact size, bytes |\n|---|---|---|")
    for name, reply in replies().items():
        seconds = (
            min(timeit.repeat(partial(read_asr, reply), timer=time.process_time, number=200, repeat=7)) / 200
        )
        print(f"| {name} | {seconds * 1000:.3f} | {len(json.dumps(compact_asr(read_asr(reply))))} |")


if __name__ == "__main__":
    main()
