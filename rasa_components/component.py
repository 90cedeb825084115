"""What the tagger and the confidence component share: one `slu` model, trained, stored and run."""

import logging
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.core.trackers import DialogueStateTracker
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from rasa_components.corpus import as_corpus
from rasa_components.errors import as_config_error
from rasa_components.fingerprint import fingerprint
from rasa_components.messages import take_turn
from slu.corpora import parse_record, read_corpus
from slu.errors import InputError
from slu.model import Model
from slu.settings import Settings
from slu.turn import Corpus, Parse, Turn

logger = logging.getLogger(__name__)

# Rasa adds the last itself, under `--finetune`.
_RASAS_OPTIONS = ("logs", "dev", "finetuning_epoch_fraction")


class SluComponent(GraphComponent):
    def __init__(
        self,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        context: ExecutionContext,
    ) -> None:
        self._config, self._storage, self._resource, self._context = config, model_storage, resource, context
        self._model: Model | None = None

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {
            "logs": [],
            "dev": [],
            **{name: value for name, value in asdict(Settings()).items() if name != "language"},
        }

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        component = cls(config, model_storage, resource, execution_context)
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(model_storage.read_from(resource))
            except ValueError:  # Nothing was stored, as there was nothing to learn.
                return component
            component._model = Model.load(folder)
            component._model.warm_up()
        return component

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        with as_config_error():
            return fingerprint(_paths(config, "logs") + _paths(config, "dev"))

    def train(self, training_data: TrainingData) -> Resource:
        provider = self._context.graph_schema.nodes["nlu_training_data_provider"]
        options = {name: value for name, value in self._config.items() if name not in _RASAS_OPTIONS}
        with as_config_error():
            settings = Settings.from_options({"language": provider.config["language"] or "en", **options})
            corpus = Corpus.join([as_corpus(training_data), read_corpus(*_paths(self._config, "logs"))])
            # A project of stories alone has no NLU data, and must still train.
            if corpus.turns:
                dev = read_corpus(*_paths(self._config, "dev"))
                model = self._learn(corpus, settings, dev)
                with self._storage.write_to(self._resource) as folder:
                    model.save(folder)
        return self._resource

    def process(self, messages: list[Message], tracker: DialogueStateTracker | None = None) -> list[Message]:
        for message in messages:
            turn = take_turn(message, tracker)
            unread = Parse(text=turn.transcript)
            try:
                parse = self._model.parse(turn) if self._model else unread
            except InputError as error:
                logger.warning("a message is left without an understanding: %s", error)
                parse = unread
            self._report(turn, parse, parse_record(parse), message)
        return messages

    def _learn(self, corpus: Corpus, settings: Settings, dev: Corpus) -> Model:
        from slu.training import train  # Late, so that serving never loads torch.

        return train(corpus, settings, dev)

    def _report(self, turn: Turn, parse: Parse, record: dict[str, Any], message: Message) -> None:
        for key in ("words", "error_spans", "corrected"):
            message.set(key, record[key], add_to_output=True)


def _paths(config: dict[str, Any], option: str) -> list[Path]:
    given = config.get(option) or []
    return [Path(str(path)) for path in (given if isinstance(given, list) else [given])]
