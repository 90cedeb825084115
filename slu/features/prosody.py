"""Each word's pitch and loudness, against those of its turn."""

import numpy as np

from slu.features.audio import FRAMES_A_SECOND, RATE, power_spectra
from slu.features.timing import Stretches

PROSODY = 8
LOWEST_PITCH, HIGHEST_PITCH = 60, 400
VOICED = 0.45
_WINDOW, _POINTS = 400, 576
_BESIDE = 8
"""Frames on each side of a word. Sound there that no word covers points to a missed or cut word."""


def track(samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's F0 in hertz, NaN where it is unvoiced, and its loudness in bels under the loudest."""
    from scipy.fft import irfft

    lags = np.arange(RATE // HIGHEST_PITCH, RATE // LOWEST_PITCH + 1)
    correlation = irfft(power_spectra(samples, _WINDOW, _POINTS))
    energy = correlation[:, 0] + 1e-12
    taper = irfft(np.abs(np.fft.rfft(np.hanning(_WINDOW), _POINTS)) ** 2)
    likeness = correlation[:, lags] / energy[:, None] / (taper[lags] / taper[0])
    # Every multiple of the period fits about as well, so the shortest is favoured.
    period = lags[(likeness - 0.05 * np.log2(lags)).argmax(1)]
    loudness = np.log10(energy / energy.max() + 1e-4)
    return np.where((likeness.max(1) > VOICED) & (loudness > -3), RATE / period, np.nan), loudness


def prosody(samples: np.ndarray, timed: Stretches, places: int) -> np.ndarray:
    """[1 + places, PROSODY]: F0's mean and slope, the voiced share, and loudness in and beside the word."""
    pitch, loudness = track(samples)
    voiced = ~np.isnan(pitch)
    octaves = np.log2(pitch / np.median(pitch[voiced])) if voiced.any() else pitch
    rows = np.zeros((places + 1, PROSODY), np.float32)
    for row, (start, end) in timed.items():
        first = int(np.clip(start * FRAMES_A_SECOND, 0, len(pitch) - 1))
        stop = int(np.clip(end * FRAMES_A_SECOND, first + 1, len(pitch)))
        frames = first + np.flatnonzero(voiced[first:stop])
        mean = slope = 0.0
        if len(frames) > 2:
            slope, mean = np.polyfit((frames - frames.mean()) / FRAMES_A_SECOND, octaves[frames], 1)
        inside = loudness[first:stop]
        before, after = loudness[max(first - _BESIDE, 0) : first + 1], loudness[stop - 1 : stop + _BESIDE]
        levels = (inside.mean(), inside.max(), before.mean(), after.mean())
        rows[row] = (1.0, 2 * np.clip(mean, -1, 1), np.tanh(slope / 2), len(frames) / len(inside), *levels)
    return rows
