"""Brings the description of a model of an earlier format up to today's."""

from typing import Any

from slu.features.sound import sound

Description = dict[str, Any]


def migrate(stored: Description) -> Description:
    for step in _STEPS[stored["format"] - 1 :]:
        stored = step(stored)
    return stored


def _from_format_1(stored: Description) -> Description:
    """Its sounds came from spelling rules, and it gave every value that was tagged."""
    language = stored["settings"]["language"]
    catalog = {
        name: entry
        | {"sounds": [(sound(phrase, language), value) for phrase, value in entry["phrases"].items()]}
        for name, entry in stored["catalog"].items()
    }
    return stored | {
        "catalog": catalog,
        "labels_withdrawn": True,
        "confusions": None,
        "rescorer": None,
        "trials": stored.get("trials", []),
    }


_STEPS = (_from_format_1,)
