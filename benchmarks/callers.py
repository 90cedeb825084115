"""Holds many calls at once against running replicas of the sample bot, and checks every turn afterwards.

python -m benchmarks.callers http://localhost:5005 http://localhost:5006

The recognitions are made up. The replicas need `--enable-api` and the REST channel.
"""

import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle
from statistics import quantiles
from typing import Any, NamedTuple
from uuid import uuid4

import requests
import typer

CITIES = ("dijon", "nantes", "montpellier", "bordeaux", "toulouse", "marseille")
TIMEOUT_SECONDS = 60
MOST_QUESTIONS = 8


class Exchange(NamedTuple):
    mark: str | None
    """Unique to a turn, and carried in its metadata."""
    text: str
    replies: list[str]


@dataclass
class Call:
    """Each turn goes to the next replica, so a question's answer never comes back to the one that asked."""

    replicas: Iterator[str]
    city: str
    nights: int
    sender: str = field(default_factory=lambda: uuid4().hex)
    exchanges: list[Exchange] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    misdelivered: int = 0

    def play(self) -> None:
        self._say("/reserver")
        self._say("à krazt", confidence=0.1)
        self._say(f"j'ai dit à {self.city}", confidence=0.97)
        # Whether the bot takes that answer at once depends on its training.
        for _ in range(MOST_QUESTIONS):
            if "Quel jour arrivez-vous ?" not in self.exchanges[-1].replies:
                self._say(f"à {self.city}")
        self._say("le douze mars")
        self._say(f"pour {self.nights} nuits")
        self._say("une chambre double")
        self._say(f'/inform{{"nom-client": "{self.sender}"}}')

    @property
    def is_booked(self) -> bool:
        """Whether the bot read back this caller's own values."""
        summary = " ".join(self.exchanges[-1].replies)
        return all(each in summary for each in (self.city, f", {self.nights} nuit", self.sender))

    def _say(self, text: str, confidence: float | None = None) -> None:
        metadata: dict[str, Any] = {"mark": f"{self.sender}-{len(self.exchanges)}"}
        if confidence:
            words = [{"word": word, "confidence": 0.97} for word in text.split()]
            words[-1]["confidence"] = confidence
            metadata["asr"] = {"words": words}
        body: dict[str, Any] = {"sender": self.sender, "message": text, "metadata": metadata}
        start = time.perf_counter()
        try:
            answer = requests.post(
                f"{next(self.replicas)}/webhooks/rest/webhook", json=body, timeout=TIMEOUT_SECONDS
            )
            answer.raise_for_status()
            replies = answer.json()
        except requests.RequestException:
            replies = []
        self.waits.append(time.perf_counter() - start)
        self.misdelivered += sum(reply["recipient_id"] != self.sender for reply in replies)
        self.exchanges.append(Exchange(metadata["mark"], text, [reply["text"] for reply in replies]))


def check(call: Call, events: list[dict[str, Any]]) -> Counter[str]:
    """A lost turn was not answered or not stored. A crossed one was stored or delivered out of place."""
    stored: list[Exchange] = []
    questions = 0
    for event in events:
        if event["event"] == "user":
            stored.append(Exchange(event["metadata"].get("mark"), event["text"], []))
            questions += event["parse_data"].get("clarification", {}).get("status") == "asking"
        elif event["event"] == "bot":
            stored[-1].replies.append(event["text"])
    marks = {each.mark for each in stored}
    kept = [each for each in call.exchanges if each.mark in marks]
    return Counter(
        calls=1,
        turns=len(call.exchanges),
        questions=questions,
        booked=int(call.is_booked),
        lost=sum(not each.replies or each.mark not in marks for each in call.exchanges),
        crossed=call.misdelivered
        + len(stored)
        - sum(one == other for one, other in zip(stored, kept, strict=False)),
    )


def hold_calls(replicas: list[str], callers: int, seconds: float) -> tuple[Counter[str], list[float]]:
    """The counts, and each turn's wait. A caller never pauses, and calls again until time is up."""
    deadline = time.monotonic() + seconds

    def keep_calling(caller: int) -> list[Call]:
        draw = random.Random(caller)
        calls: list[Call] = []
        while not calls or time.monotonic() < deadline:
            calls.append(
                Call(cycle(draw.sample(replicas, len(replicas))), draw.choice(CITIES), draw.randint(2, 9))
            )
            calls[-1].play()
        return calls

    with ThreadPoolExecutor(callers) as pool:
        calls = [call for own in pool.map(keep_calling, range(callers)) for call in own]
    tally = Counter[str]()
    for call in calls:
        route = f"{next(call.replicas)}/conversations/{call.sender}/tracker?include_events=ALL"
        tracker = requests.get(route, timeout=TIMEOUT_SECONDS)
        tracker.raise_for_status()
        tally.update(check(call, tracker.json()["events"]))
    return tally, [wait for call in calls for wait in call.waits]


def main(replicas: list[str], callers: int = 50, seconds: float = 60) -> None:
    tally, waits = hold_calls(replicas, callers, seconds)
    print(", ".join(f"{name} {count:,}" for name, count in tally.items()))
    cuts = quantiles(waits, n=100)
    print(f"wait for a reply, queueing included: p50 {cuts[49]:.2f} s, p99 {cuts[98]:.2f} s")
    raise typer.Exit(bool(tally["lost"] or tally["crossed"]))


if __name__ == "__main__":
    typer.run(main)
