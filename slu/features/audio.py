"""A sound file -> samples in the telephone's band, and their spectrum every hundredth of a second."""

from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np

from slu.errors import InputError

RATE = 8_000
"""All sound is brought down to this, so that a model answers alike whatever the line."""
HIGHEST_RATE = 48_000
MAX_SECONDS = 300
FRAMES_A_SECOND = 100
BANDS = 24
_WINDOW, _POINTS = 200, 256


def read_sound(source: Path | bytes) -> np.ndarray:
    """One channel, at `RATE`."""
    try:
        import soundfile
    except ImportError:
        raise InputError("reading sound needs the `audio` extra") from None
    from scipy.signal import resample_poly

    if isinstance(source, Path) and not source.is_file():
        raise InputError("no such sound file")
    if isinstance(source, Path) and source.suffix.lower() == ".raw":
        raise InputError("raw samples do not say their rate; give WAV or FLAC")
    try:
        with soundfile.SoundFile(BytesIO(source) if isinstance(source, bytes) else source) as sound:
            rate = sound.samplerate
            if not RATE <= rate <= HIGHEST_RATE or sound.channels > 2:
                raise InputError(f"{sound.channels} channels at {rate} Hz; give one or two, at 8 to 48 kHz")
            # A header may be silent on the length, or wrong.
            samples = sound.read(MAX_SECONDS * rate + 1, "float32", always_2d=True)
    except soundfile.LibsndfileError as error:
        raise InputError(
            f"cannot be read as sound ({error.error_string.rstrip('.')}); give WAV or FLAC"
        ) from None
    if len(samples) > MAX_SECONDS * rate:
        raise InputError(f"more than {MAX_SECONDS} s of sound; give each turn its own")
    samples = np.nan_to_num(samples.mean(1), posinf=0.0, neginf=0.0)
    if not samples.any():
        raise InputError("the sound is empty or silent")
    return resample_poly(samples / np.abs(samples).max(), RATE, rate).astype(np.float32)


def power_spectra(samples: np.ndarray, window: int, points: int) -> np.ndarray:
    """[frames, points / 2 + 1]. Frame n is centred on n hundredths of a second."""
    from scipy.fft import rfft

    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, window // 2), window)
    frames = frames[:: RATE // FRAMES_A_SECOND]
    centred = frames - frames.mean(1, keepdims=True)
    return np.abs(rfft(centred * np.hanning(window).astype(np.float32), points)) ** 2


def filterbank(samples: np.ndarray) -> np.ndarray:
    """[frames, BANDS]: log energies on the mel scale."""
    energies = power_spectra(samples, _WINDOW, _POINTS) @ _mel_filters()
    # The floor is above the noise of companding, and makes digital silence like any other.
    return np.log(energies + 1e-5 * energies.max() + 1e-12)


@cache
def _mel_filters() -> np.ndarray:
    mels = np.log1p(np.fft.rfftfreq(_POINTS, 1 / RATE) / 700)
    centres, step = np.linspace(np.log1p(60 / 700), np.log1p(3800 / 700), BANDS + 2, retstep=True)
    return np.maximum(1 - np.abs(mels[:, None] - centres[1:-1]) / step, 0).astype(np.float32)
