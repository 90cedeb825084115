"""Plays a call to the sample bot through Rasa, for `make demo`. The recognitions are made up.

python -m benchmarks.sample_call models/hotel.tar.gz
"""

import asyncio
import logging
import warnings
from pathlib import Path

import typer

# Rasa's old libraries warn of their age, and one of them undoes any filter.
with warnings.catch_warnings(record=True):
    from rasa.core.agent import Agent
    from rasa.core.channels import UserMessage
    from rasa.utils.log_utils import configure_structlog

# What was said, what was recognised, and the words of it that the recogniser doubted.
CALL = [
    ("Un hôtel à Montpellier pour deux nuits.", "un hôtel à mon pull pour deux nuits", {"mon", "pull"}),
    ("J'ai dit à Montpellier.", "j'ai dit à montpellier", set()),
    ("Le douze mars.", "le douze mars", set()),
    ("Une double.", "une double", set()),
    ("Au nom de Vasseur.", "au nom de vasseur", {"vasseur"}),
    ("Oui.", "oui", set()),
]


async def play(agent: Agent) -> None:
    for said, recognised, doubted in CALL:
        words = [
            {"word": word, "confidence": 0.2 if word in doubted else 0.97} for word in recognised.split()
        ]
        shown = " ".join(f"[{word}]" if word in doubted else word for word in recognised.split())
        print(f"caller  {said}" + (f"   (heard, with doubts in brackets: {shown})" if doubted else ""))
        for reply in await agent.handle_message(UserMessage(recognised, metadata={"asr": {"words": words}})):
            print(f"bot     {reply['text']}")


def main(model: Path) -> None:
    configure_structlog(logging.WARNING)
    asyncio.run(play(Agent.load(model)))


if __name__ == "__main__":
    typer.run(main)
