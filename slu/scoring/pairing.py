"""Find each reference turn's hypothesis."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from slu.errors import InputError
from slu.turn import Parse, Turn


class Pairing(NamedTuple):
    parses: list[Parse]
    """One a turn, in the turns' order. A missing one is empty."""
    missing: list[str]
    extra: list[str]


def pair_by_id(turns: Sequence[Turn], parses: Sequence[Parse]) -> Pairing:
    """Turns that have no id pair with the parses that have none, by position."""
    expected, given = _ids(turns, "reference"), _ids(parses, "hypothesis")
    unnamed = [parse for parse in parses if parse.id is None]
    if len(unnamed) != len(turns) - len(expected):
        raise InputError(
            f"turns without an id pair by position, but the reference has {len(turns) - len(expected):,} "
            f"and the hypothesis {len(unnamed):,}. Give every turn an id"
        )
    if expected and given and expected.keys().isdisjoint(given):
        raise InputError(
            f"no id is in both files: the reference starts with {next(iter(expected))!r} "
            f"and the hypothesis with {next(iter(given))!r}"
        )
    by_id = {parse.id: parse for parse in parses}
    in_order = iter(unnamed)
    return Pairing(
        [next(in_order) if turn.id is None else by_id.get(turn.id) or Parse(turn.id) for turn in turns],
        missing=[name for name in expected if name not in given],
        extra=[name for name in given if name not in expected],
    )


def some_ids(ids: Sequence[str], shown: int = 5) -> str:
    return ", ".join(map(repr, ids[:shown])) + (f" and {len(ids) - shown:,} more" if len(ids) > shown else "")


def _ids(items: Sequence[Turn | Parse], side: str) -> Counter[str]:
    ids = Counter(item.id for item in items if item.id is not None)
    if repeated := [name for name, count in ids.items() if count > 1]:
        raise InputError(f"ids are repeated in the {side}: {some_ids(repeated)}. Give each turn its own")
    return ids
