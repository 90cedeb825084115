"""A channel's entry in credentials.yml -> the channel."""

from dataclasses import MISSING, dataclass, fields
from typing import Any

from rasa.core.channels.channel import InputChannel
from rasa.shared.exceptions import InvalidConfigException


@dataclass(kw_only=True, eq=False)
class ConfiguredChannel(InputChannel):
    """Its fields are its options. The `help` of a field says what to give it."""

    @classmethod
    def from_credentials(cls, credentials: Any) -> InputChannel:
        options = {option.name: option for option in fields(cls)}
        if not isinstance(credentials or {}, dict):
            raise cls.refusal(f"its options go on indented lines below it: {', '.join(options)}")
        # An empty variable of the environment must never become a secret.
        given = {
            name: value
            for name, value in (credentials or {}).items()
            if value is not None and str(value).strip()
        }
        for name, value in given.items():
            if name not in options:
                raise cls.refusal(f"`{name}` is not one of its options, which are: {', '.join(options)}")
            kind: Any = options[name].type
            if not isinstance(value, kind):
                fix = "text: put it in quotes" if isinstance("", kind) else _KINDS[kind]
                raise cls.refusal(f"`{name}` must be {fix}")
        for name, option in options.items():
            if name not in given and option.default is option.default_factory is MISSING:
                raise cls.refusal(f"it needs `{name}`, {option.metadata['help']}")
        return cls(**given)

    @classmethod
    def refusal(cls, cause: str) -> InvalidConfigException:
        return InvalidConfigException(f"rasa_components.{cls.__name__} cannot start: {cause}")


_KINDS = {int: "a whole number", dict: "a mapping"}
