"""Runs the real `rasa` command for the tests, on loopback only."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from uuid import uuid4

import pytest
import requests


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
    """A conversation over the REST channel."""

    def __init__(self, server):
        self.server, self.sender = server, uuid4().hex

    def say(self, text, metadata=None):
        body = {"sender": self.sender, "message": text, "metadata": metadata}
        replies = requests.post(f"{self.server}/webhooks/rest/webhook", json=body, timeout=60).json()
        return " ".join(reply["text"] for reply in replies)

    def tracker(self):
        return requests.get(f"{self.server}/conversations/{self.sender}/tracker", timeout=60).json()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(project, *arguments, log):
    """Yield the address of a `rasa run` with its HTTP API on, once it has loaded its model."""
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "rasa", "run", "--enable-api", "-i", "127.0.0.1", "-p", str(port)]
    with log.open("w") as output:
        server = subprocess.Popen([*command, *arguments], cwd=project, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 180
        while "Rasa server is up and running" not in log.read_text() or not _answers(address):
            if server.poll() is not None or time.monotonic() > deadline:
                pytest.fail(log.read_text())
            time.sleep(0.2)
        yield address
    finally:
        server.kill()
        server.wait()


def _answers(address):
    try:
        return requests.get(address, timeout=5).ok
    except requests.ConnectionError:
        return False
