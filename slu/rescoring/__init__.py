"""Corrects a recogniser's transcript with what the bot knows of its callers' language (Huet et al. 2006)."""

from slu.rescoring.rescorer import Rescorer
from slu.rescoring.writing import Rescored

__all__ = ["Rescored", "Rescorer"]
