"""Sound files, for workers that have another disk."""

from pathlib import Path

from slu.errors import InputError

MAX_BYTES = 300_000_000
"""Above 15 minutes of 24-bit stereo at 48 kHz."""


def sound_to_send(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError("no such sound file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"more than {MAX_BYTES:,} bytes to send; cut it into one file a turn")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
