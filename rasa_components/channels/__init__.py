"""Channels that bring the recogniser's output to the pipeline. Name them in credentials.yml."""

from rasa_components.channels.jambonz import Jambonz
from rasa_components.channels.parse import ParseRoute
from rasa_components.channels.twilio import TwilioVoice

__all__ = ["Jambonz", "ParseRoute", "TwilioVoice"]
