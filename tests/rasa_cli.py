"""Runs the real `rasa` command, and Redis, for the tests, on loopback only."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle
from uuid import uuid4

import pytest
import requests

HAS_REDIS = bool(shutil.which("redis-server"))
needs_redis = pytest.mark.skipif(not HAS_REDIS, reason="needs redis-server")


def rasa(project, *arguments, check=True):
    """Run a command to its end, and return all that it printed."""
    done = subprocess.run(
        [sys.executable, "-m", "rasa", *arguments],
        cwd=project,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        stdin=subprocess.DEVNULL,
        text=True,
        timeout=400,
    )
    assert not check or done.returncode == 0, done.stdout
    return done.stdout


class Call:
    """A conversation over the REST channel. Given several servers, each turn goes to the next."""

    def __init__(self, *servers):
        self.server, self.sender, self._servers = servers[0], uuid4().hex, cycle(servers)

    def say(self, text, metadata=None):
        body = {"sender": self.sender, "message": text, "metadata": metadata}
        replies = requests.post(f"{next(self._servers)}/webhooks/rest/webhook", json=body, timeout=60).json()
        return " ".join(reply["text"] for reply in replies)

    def tracker(self):
        return requests.get(f"{self.server}/conversations/{self.sender}/tracker", timeout=60).json()

    def last_parse(self):
        return [each for each in self.tracker()["events"] if each["event"] == "user"][-1]["parse_data"]

    def agree(self, reply):
        """The reply once the bot's best guesses are confirmed: whether it asks depends on its training."""
        while question := self.last_parse().get("clarification", {}).get("question"):
            assert question["offered"], reply
            reply = self.say("oui" if question["kind"] == "confirm" else "le premier")
        return reply


def spoken(text):
    """A message's text and metadata. A word's confidence follows its colon."""
    words = [word.partition(":") for word in text.split()]
    asr = {"words": [{"word": word, "confidence": float(sure or 0.97)} for word, _, sure in words]}
    return " ".join(word for word, _, _ in words), {"asr": asr} if words else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(project, *arguments, log):
    """Yield the address of a `rasa run` with its HTTP API on, once it has loaded its model."""
    with replicas(project, *arguments, logs=[log]) as [address]:
        yield address


@contextmanager
def replicas(project, *arguments, logs):
    """As `serving`, for one server a log. They start side by side."""
    command = [sys.executable, "-m", "rasa", "run", "--enable-api", "-i", "127.0.0.1", *arguments]
    with ExitStack() as stack:
        ports = [free_port() for _ in logs]
        servers = [
            stack.enter_context(_running([*command, "-p", str(port)], project, log))
            for port, log in zip(ports, logs, strict=True)
        ]
        for server, port, log in zip(servers, ports, logs, strict=True):
            _await(server, port, log, "Rasa server is up and running")
        yield [f"http://127.0.0.1:{port}" for port in ports]


@contextmanager
def redis_serving(folder, password):
    """Yield the port of a Redis that keeps nothing on disk."""
    port, log = free_port(), folder / "redis.log"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _running([*command, "--requirepass", password], folder, log) as server:
        _await(server, port, log, "Ready to accept connections")
        yield port


@contextmanager
def _running(command, folder, log):
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def _await(server, port, log, ready):
    deadline = time.monotonic() + 240
    while ready not in log.read_text() or not _listens(port):
        if server.poll() is not None or time.monotonic() > deadline:
            pytest.fail(log.read_text())
        time.sleep(0.1)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
