"""Find each reference turn's hypothesis."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from slu.errors import InputError
from slu.listing import some
from slu.turn import Parse, Turn

_BLANK_LINE = (Turn(reference="", concepts=()), Parse())


class Pairing(NamedTuple):
    turns: Sequence[Turn]
    parses: Sequence[Parse]
    """One a turn, in the turns' order. A missing one is empty."""
    missing: Sequence[str] = ()
    extra: Sequence[str] = ()
    remarks: Sequence[str] = ()


def pair_turns(turns: Sequence[Turn], parses: Sequence[Parse]) -> Pairing:
    """By id. Turns that have none pair with the parses that have none, by position."""
    expected, given = _ids(turns, "reference"), _ids(parses, "hypothesis")
    if parses and not (expected and given):
        side = "hypothesis" if expected else "reference"
        remarks = [f"The {side} has no ids, so turns are paired by position."] if expected or given else []
        return _by_position(turns, parses, remarks)
    unnamed = [parse for parse in parses if parse.id is None]
    _check_counts(len(turns) - len(expected), len(unnamed))
    if given and expected.keys().isdisjoint(given):
        raise InputError(
            f"no id is in both files: the reference starts with {next(iter(expected))!r} "
            f"and the hypothesis with {next(iter(given))!r}"
        )
    by_id = {parse.id: parse for parse in parses}
    in_order = iter(unnamed)
    return Pairing(
        turns,
        [next(in_order) if turn.id is None else by_id.get(turn.id) or Parse(turn.id) for turn in turns],
        missing=[name for name in expected if name not in given],
        extra=[name for name in given if name not in expected],
    )


def _by_position(turns: Sequence[Turn], parses: Sequence[Parse], remarks: list[str]) -> Pairing:
    """Only the other file tells a silent last turn from a stray blank line."""
    count = min(len(turns), len(parses))
    if surplus := turns[count:] or parses[count:]:
        if any(each not in _BLANK_LINE for each in surplus):
            _check_counts(len(turns), len(parses))
        side = "reference" if len(turns) > count else "hypothesis"
        remarks.append(f"{len(surplus):,} blank turn(s) at the end of the {side} are left out.")
    return Pairing(turns[:count], parses[:count], remarks=remarks)


def _check_counts(turns: int, parses: int) -> None:
    if turns != parses:
        raise InputError(
            f"turns without an id pair by position, but the reference has {turns:,} "
            f"and the hypothesis {parses:,}. Give every turn an id, or both files the same turns"
        )


def _ids(items: Sequence[Turn | Parse], side: str) -> Counter[str]:
    ids = Counter(item.id for item in items if item.id is not None)
    if repeated := [name for name, count in ids.items() if count > 1]:
        raise InputError(f"ids are repeated in the {side}: {some(repeated)}. Give each turn its own")
    return ids
