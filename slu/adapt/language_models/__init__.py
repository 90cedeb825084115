"""A language model for the recogniser, from transcripts, recognitions and other models."""

from slu.adapt.language_models.arpa_files import write_model
from slu.adapt.language_models.building import Recipe, build_model
from slu.adapt.language_models.counting import Method, Reading
from slu.adapt.language_models.inputs import input_files

__all__ = ["Method", "Reading", "Recipe", "build_model", "input_files", "write_model"]
