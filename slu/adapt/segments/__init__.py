"""Speech that was probably heard right, as data for adapting an acoustic model."""

from slu.adapt.segments.exporting import export_segments
from slu.adapt.segments.selection import MIN_CONFIDENCE

__all__ = ["MIN_CONFIDENCE", "export_segments"]
