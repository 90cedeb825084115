"""Two sequences and the links between them, with or without regard to order."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from slu.align import Link, align
from slu.scoring.counts import ErrorCounts

Item = TypeVar("Item", bound=Hashable)


@dataclass(slots=True)
class Alignment(Generic[Item]):
    reference: Sequence[Item]
    hypothesis: Sequence[Item]
    links: list[Link]
    counts: ErrorCounts = field(init=False)

    def __post_init__(self) -> None:
        said, heard, links = len(self.reference), len(self.hypothesis), len(self.links)
        substitutions = said + heard - links - len(self.matches())
        self.counts = ErrorCounts(said, substitutions, deletions=links - heard, insertions=links - said)

    @classmethod
    def ordered(cls, reference: Sequence[Item], hypothesis: Sequence[Item]) -> "Alignment[Item]":
        return cls(reference, hypothesis, align(reference, hypothesis))

    @classmethod
    def unordered(
        cls, reference: Sequence[Item], hypothesis: Sequence[Item], kind: Callable[[Item], Hashable]
    ) -> "Alignment[Item]":
        """Link equal items, then those of one `kind`, then any two that are left."""
        partners: dict[int, int] = {}
        spare = set(range(len(hypothesis)))
        rounds: tuple[Callable[[Item], Hashable], ...] = (lambda item: item, kind, lambda _: None)
        for key in rounds:
            waiting: dict[Hashable, deque[int]] = defaultdict(deque)
            for j in sorted(spare):
                waiting[key(hypothesis[j])].append(j)
            for i, item in enumerate(reference):
                if i not in partners and (candidates := waiting.get(key(item))):
                    partners[i] = candidates.popleft()
                    spare.remove(partners[i])
        links: list[Link] = [(i, partners.get(i)) for i in range(len(reference))]
        return cls(reference, hypothesis, links + [(None, j) for j in sorted(spare)])

    def __iter__(self) -> Iterator[tuple[Item | None, Item | None]]:
        for i, j in self.links:
            yield None if i is None else self.reference[i], None if j is None else self.hypothesis[j]

    def matches(self) -> list[tuple[int, int]]:
        """The links between equal items."""
        return [
            (i, j)
            for i, j in self.links
            if i is not None and j is not None and self.reference[i] == self.hypothesis[j]
        ]
