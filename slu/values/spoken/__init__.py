"""Reads numbers, amounts, dates, times, durations, digits and letters as the training data writes them."""

from slu.values.spoken.inference import Example, fit_reader
from slu.values.spoken.reader import KINDS, Reader

__all__ = ["KINDS", "Example", "Reader", "fit_reader"]
