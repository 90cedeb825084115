"""Takes a turn's sound out of a live message."""

import base64
import logging
from typing import Any

logger = logging.getLogger(__name__)

MAX_BYTES = 12_000_000
"""A minute of 16-bit stereo at 48 kHz."""


def take_audio(metadata: dict[str, Any]) -> bytes | None:
    """The bytes of `metadata.audio`, which is removed whatever it holds: the tracker stores that very dict.

    It is only ever read as base64, so a message cannot make the server open a path or a URL.
    """
    if (given := metadata.pop("audio", None)) is None:
        return None
    if not isinstance(given, str):
        fault = "it must be a string"
    elif len(given) > MAX_BYTES * 4 // 3:
        fault = f"it holds more than {MAX_BYTES:,} bytes"
    else:
        try:
            # The `base64` command breaks its lines.
            return base64.b64decode("".join(given.split()), validate=True) or None
        except ValueError:
            fault = "it must be a sound file's content in base64, not a path or a URL"
    logger.warning("metadata.audio is left out: %s", fault)
    return None
