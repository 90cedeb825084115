"""`time`, from a channel's metadata or the parse route's body to the turn."""

from datetime import datetime

import pytest
from rasa.shared.nlu.training_data.message import Message

from rasa_components.channels.parse import _message
from rasa_components.messages import take_turn
from slu.errors import InputError


def time_of(metadata):
    return take_turn(Message({"text": "demain", "metadata": metadata}), None).time


@pytest.mark.parametrize("body", [{"text": "demain"}, {"asr": "demain"}])
def test_the_parse_routes_time_reaches_the_turn(body):
    assert time_of(_message(body | {"time": "2025-03-14T09:30"}).metadata) == datetime(2025, 3, 14, 9, 30)
    assert time_of(_message(body).metadata) is None


def test_a_bad_time_is_logged_in_a_message_and_refused_by_the_route(caplog):
    assert time_of({"time": "hier"}) is None
    assert "metadata.time cannot be read" in caplog.text
    with pytest.raises(InputError, match="ISO 8601"):
        _message({"text": "demain", "time": "hier"})
