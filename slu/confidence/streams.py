"""The detector's optional streams of evidence, and the options that choose them."""

from slu.errors import InputError
from slu.settings import Settings

STREAMS = ("words", "counts", "timing", "density", "sentence", "prosody", "acoustic", "sequence")
"""docs/detector.md explains each. The first is always read."""
DEFAULT = STREAMS[:-1]
AUDIO = frozenset({"prosody", "acoustic"})
MAY_BE_MISSING = (frozenset({"timing"}), frozenset({"density"}), AUDIO)
"""What a turn may lack, by what goes missing together."""
COMBINATIONS = ("concatenation", "pca", "autoencoder")


def chosen_streams(settings: Settings) -> tuple[str, ...]:
    if unknown := [name for name in settings.streams if name not in STREAMS]:
        raise InputError(f"`streams` has no {unknown[0]!r}. The streams are: {', '.join(STREAMS)}")
    if settings.combination not in COMBINATIONS:
        raise InputError(f"`combination` must be one of {', '.join(COMBINATIONS)}")
    if not all(isinstance(source, str) for source in settings.embeddings):
        raise InputError("`embeddings` must be a list of names, such as [domain, vectors.txt]")
    streams = tuple(name for name in STREAMS if name in ("words", *(settings.streams or DEFAULT)))
    if settings.speech_encoder and "acoustic" not in streams:
        raise InputError("`speech_encoder` serves the `acoustic` stream: add that to `streams`")
    return streams
