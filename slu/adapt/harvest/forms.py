"""Follows a conversation's events to know which slot a form is waiting for, as Rasa's tracker would."""

from typing import NamedTuple

from slu.adapt.harvest.events import Event
from slu.messages import REQUESTED_SLOT

_LOOP, _LEGACY_LOOP, _REJECTED = "active_loop", "form", "action_execution_rejected"


class _Step(NamedTuple):
    """An event that has not been taken back, with the state that it left."""

    kind: str = ""
    name: str | None = None
    loop: str | None = None
    slot: str | None = None


class FormState:
    def __init__(self) -> None:
        self._steps: list[_Step] = []
        self._loops: set[str] = set()

    @property
    def requested_slot(self) -> str | None:
        return self._last.slot if self._last.loop else None

    @property
    def _last(self) -> _Step:
        return self._steps[-1] if self._steps else _Step()

    def follow(self, event: Event) -> None:
        kind, name = event["event"], event.get("name")
        step = self._last._replace(kind=kind, name=name)
        if kind in ("restart", "session_started"):
            self._steps.clear()
        elif kind == "rewind":
            self._take_back("user")
            self._take_back("action")
        elif kind == "undo":
            self._take_back("action")
        elif kind in (_LOOP, _LEGACY_LOOP):
            self._loops.update([name] if name else [])
            self._steps.append(step._replace(kind=_LOOP, loop=name))
        elif kind == "reset_slots" or (kind, name) == ("slot", REQUESTED_SLOT):
            self._steps.append(step._replace(slot=event.get("value")))
        elif kind == "action" and name in self._loops and (start := self._unbroken_since(name)):
            # Rasa folds a form's turns into its first run, so a later rewind goes back past them.
            self._steps[start:] = [
                each for each in self._steps[start:] if each.kind not in ("user", "action")
            ]
        elif kind in ("user", "action", _REJECTED):
            self._steps.append(step)

    def _take_back(self, kind: str) -> None:
        while self._steps and self._steps.pop().kind != kind:
            pass

    def _unbroken_since(self, loop: str | None) -> int | None:
        """The place after the loop's last run, unless it has ended or been interrupted since."""
        reply = None
        for place in reversed(range(len(self._steps))):
            kind, name, *_ = self._steps[place]
            if (kind, name) == ("action", loop):
                return place + 1
            if (kind, name) in ((_LOOP, None), (_REJECTED, loop)) or (kind == "user" and reply):
                break
            reply = name if kind == "action" else reply
        return None
