"""What a builder can set about asking. docs/clarification.md explains each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from slu.clarify.thresholds import DEFAULT_SHARE, OTHERS
from slu.errors import InputError
from slu.settings import refuse_unknown

_PERCENTAGE = re.compile(r"\s*(\d+(?:\.\d+)?)\s*%\s*", re.ASCII)


@dataclass(frozen=True, kw_only=True)
class Options:
    wrong_values: float | str | Mapping[str, float | str] = DEFAULT_SHARE
    tries: int = 3
    affirm_intents: list[str] = field(default_factory=list)
    deny_intents: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        _ = self.shares
        if type(self.tries) is not int or self.tries < 1:
            raise InputError(f"`tries` must be a whole number, 1 or more, not {self.tries!r}")
        for option in ("affirm_intents", "deny_intents"):
            names = getattr(self, option)
            if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
                raise InputError(f"`{option}` must be a list of intents, in brackets, not {names!r}")

    @property
    def shares(self) -> dict[str, float]:
        given = self.wrong_values if isinstance(self.wrong_values, Mapping) else {OTHERS: self.wrong_values}
        return {name: _share(share) for name, share in given.items()}

    @classmethod
    def read(cls, options: Mapping[str, Any]) -> "Options":
        refuse_unknown(options, cls)
        return cls(**options)


def _share(given: Any) -> float:
    percentage = isinstance(given, str) and _PERCENTAGE.fullmatch(given)
    share = float(percentage[1]) / 100 if percentage else given
    if type(share) not in (int, float) or not 0 <= share <= 1:
        raise InputError(f"`wrong_values` takes a share such as 0.05 or 5%, not {given!r}")
    return float(share)
