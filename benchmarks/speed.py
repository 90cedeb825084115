"""Ours and DIET side by side, through each interface. It needs a quiet Linux machine.

python -m benchmarks.speed corpora/dstc2     # after `benchmarks.dstc2` for slu and for diet
"""

import asyncio
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import requests
import typer

from benchmarks.scale import milliseconds
from benchmarks.through_rasa import Served
from slu.corpora import read_corpus
from slu.model import Model
from slu.turn import Turn

SYSTEMS = {system: Path("results", f"dstc2-{system}") for system in ("slu", "diet")}
MODEL = "models/model.tar.gz"
SLU = Path(sys.executable).with_name("slu")
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
"""A small process in between, since a child's peak starts from its parent's size."""


def started(folder: Path, turns: Sequence[Turn]) -> str:
    """From `rasa run` to its first answer, and its memory after some more."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "rasa", "run", "--enable-api", "-i", "127.0.0.1", "-p", str(port)]

    def answers(turn: Turn) -> bool:
        with suppress(requests.ConnectionError):
            return requests.post(f"http://127.0.0.1:{port}/model/parse", json={"text": turn.transcript}).ok
        return False

    began = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        while not answers(turns[0]):
            assert server.poll() is None, "rasa run has stopped"
            time.sleep(0.05)
        seconds, answered = time.perf_counter() - began, all(map(answers, turns[:300]))
        [kilobytes] = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        server.kill()
    assert answered
    return f"{seconds:.1f} s, {int(kilobytes) / 1024:,.0f} MB"


async def taking_turns(turns: Sequence[Turn]) -> None:
    """In one process and by turns, since a machine's speed drifts."""
    served = {system: Served(folder, system, "en") for system, folder in SYSTEMS.items()}
    seconds: dict[str, list[float]] = {system: [] for system in served}
    for first in range(0, len(turns), 100):
        for system, each in served.items():
            seconds[system] += [(await each.understand(turn))[1] for turn in turns[first : first + 100]]
    for system, own in seconds.items():
        print(f"{system}, a message through Rasa, p50 and p99: {np.percentile(own, [50, 99]) * 1000} ms")


def parsed(file: Path, lines: Sequence[bytes]) -> str:
    """The whole process's time, and the peak memory of its largest part."""
    file.write_bytes(b"".join(lines))
    began = time.perf_counter()
    kilobytes = subprocess.check_output(
        [sys.executable, "-c", PEAK, SLU, "parse", SYSTEMS["slu"] / MODEL, file]
    )
    seconds = time.perf_counter() - began
    rate, megabytes = len(lines) / seconds, int(kilobytes) // 1024
    return f"{len(lines):,} turns: {seconds:.2f} s, {rate:,.0f} a second, {megabytes} MB"


def main(dstc2: Path) -> None:
    calls = dstc2 / "scripts/config/dstc2_test.flist"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "turns.jsonl")
        subprocess.run([SLU, "convert", calls, file], check=True)
        lines = file.read_bytes().splitlines(keepends=True)
        for some in (lines[:1], lines, lines * 4):
            print("slu parse,", parsed(file, some), flush=True)
    turns = read_corpus(calls).turns
    print("the Python API, p50 / p99:", milliseconds(Model.load(SYSTEMS["slu"] / MODEL), turns), "ms")
    for system, trained in SYSTEMS.items():
        print(f"{system}, start to first answer in Rasa: {started(trained, turns)}", flush=True)
    asyncio.run(taking_turns(turns[::2]))


if __name__ == "__main__":
    typer.run(main)
