"""How large one turn's recognition may be. Each limit is far above what a call gives."""

from slu.errors import InputError

MAX_WORDS = 5_000
MAX_CHARACTERS = 100_000
MAX_HYPOTHESES = 1_000
MAX_ALTERNATIVE_WORDS = 100_000
"""In a whole n-best list, network or lattice."""
MAX_ITEMS = 20_000
"""In any one list of a reply: bins, segments, sub-word tokens."""
MAX_NESTING = 8
MAX_SOURCE_CHARACTERS = 10_000_000
"""Of a reply or lattice given as a string, and of a line of a lattice file."""


class LimitError(InputError):
    """Too large a turn, which is refused even where another fault would be passed over."""


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise LimitError(f"more than {limit:,} {things} in one turn; send one turn at a time, or prune it")
