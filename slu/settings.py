"""What a user can set, under the same names in `slu train --config` and in Rasa's `config.yml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, get_origin

import yaml

from slu.errors import InputError, located

CONFIDENCES = ("both", "posterior", "learned", "none")


def refuse_unknown(options: Mapping[str, Any], holder: type) -> None:
    """`holder` is the dataclass whose fields are the options."""
    known = [option.name for option in fields(holder)]
    if unknown := [name for name in options if name not in known]:
        raise InputError(f"unknown option `{unknown[0]}`. The options are: {', '.join(known)}")


@dataclass(frozen=True, kw_only=True)
class Settings:
    """docs/options.md explains each."""

    language: str = "fr"
    seed: int = 0
    epochs: int = 40
    confidences: str = "both"
    error_labels: bool = True
    alternatives: bool = True
    simulation: bool = True
    enrichment: bool = False
    vectors: str = ""
    encoder: str = ""
    spacy: str = ""
    streams: list[str] = field(default_factory=list)
    embeddings: list[str] = field(default_factory=list)
    combination: str = "pca"
    speech_encoder: str = ""
    open_concepts: list[str] = field(default_factory=list)
    kinds: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for option in fields(self):
            expected: Any = get_origin(option.type) or option.type
            given = getattr(self, option.name)
            if type(given) is not expected:
                raise InputError(f"`{option.name}` must be of type {expected.__name__}, not {given!r}")
        if self.confidences not in CONFIDENCES:
            raise InputError(f"`confidences` must be one of {', '.join(CONFIDENCES)}")
        if self.epochs < 1 or not 0 <= self.seed < 2**63:
            raise InputError("`epochs` must be 1 or more, and `seed` from 0 to 2**63 - 1")
        if not all(isinstance(name, str) for name in (*self.open_concepts, *self.kinds.values())):
            raise InputError(
                "`open_concepts` must be a list of names, and `kinds` give each concept one kind"
            )

    @property
    def reads_posterior(self) -> bool:
        return self.confidences in ("both", "posterior")

    @classmethod
    def from_options(cls, options: Mapping[str, Any]) -> "Settings":
        refuse_unknown(options, cls)
        return cls(**options)

    @classmethod
    def load(cls, config: Path | None, **overrides: Any) -> "Settings":
        """The options of a YAML file, under the `overrides` that are not None."""
        given = {name: value for name, value in overrides.items() if value is not None}
        if config is None:
            return cls.from_options(given)
        with located(config):
            try:
                options = yaml.safe_load(config.read_bytes()) or {}
            except (yaml.YAMLError, ValueError, LookupError, RecursionError) as error:
                raise InputError(f"not valid YAML: {error}") from None
            if not isinstance(options, dict):
                raise InputError("expected lines such as `language: fr`")
            return cls.from_options(options | given)
