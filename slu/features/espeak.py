"""The binding to eSpeak NG, whose library and voices come in the `espeakng-loader` wheel."""

import atexit
import ctypes
import locale
import os
import shutil
import tempfile
import threading
from functools import cache
from pathlib import Path

import espeakng_loader

_SYNCHRONOUS, _NEVER_EXIT, _UTF8 = 2, 0x8000, 1
_SPACED_IPA = 2 | ord(" ") << 8
_LONGEST_PATH = 229 if os.name == "nt" else 159
"""In bytes. The library cuts a longer path to its data short."""

_lock = threading.Lock()
"""The library has one voice and one output buffer for the whole process."""
_voice: str | None = None


class _Voice(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("languages", ctypes.c_char_p),
        ("identifier", ctypes.c_char_p),
        ("traits", ctypes.c_ubyte * 4),
        ("score", ctypes.c_int),
        ("spare", ctypes.c_void_p),
    )


def transcribe(word: str, voice: str) -> str | None:
    """IPA with spaces between phonemes, or None if there is no such voice. `word` is a few letters."""
    global _voice
    with _lock:
        library = _library()
        if voice != _voice:
            if library.espeak_SetVoiceByProperties(ctypes.byref(_Voice(languages=voice.encode()))):
                return None
            _voice = voice
        text = ctypes.c_char_p(word.encode())
        spoken = library.espeak_TextToPhonemes(ctypes.byref(text), _UTF8, _SPACED_IPA)
    return (spoken or b"").decode(errors="ignore")


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    own_locale = locale.setlocale(locale.LC_CTYPE)
    sample_rate = library.espeak_Initialize(_SYNCHRONOUS, 0, _data_path(), _NEVER_EXIT)
    locale.setlocale(locale.LC_CTYPE, own_locale)  # The library sets it for the whole process.
    if sample_rate <= 0:
        raise OSError("eSpeak NG cannot read its voices: install espeakng-loader again")
    return library


def _data_path() -> bytes:
    path = Path(espeakng_loader.get_data_path())
    if len(os.fsencode(path)) > _LONGEST_PATH:
        folder = tempfile.mkdtemp()
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        path = shutil.copytree(path, Path(folder, path.name))
    return str(path).encode("mbcs") if os.name == "nt" else os.fsencode(path)
