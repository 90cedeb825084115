from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.shared.core.domain import Domain
from rasa.shared.importers.importer import CombinedDataImporter, TrainingDataImporter
from rasa.shared.importers.multi_project import MultiProjectImporter
from rasa.shared.importers.rasa import RasaFileImporter
from rasa.shared.utils.common import class_from_module_path, minimal_kwargs
from rasa.shared.utils.io import read_config_file

from rasa_components.clarification import domain
from rasa_components.clarification.policy import ClarificationPolicy
from rasa_components.clarification.stage import ClarificationStage
from rasa_components.errors import as_config_error
from rasa_components.tagger import ConceptTagger
from slu.clarify.options import Options
from slu.errors import InputError, located


class Clarification(CombinedDataImporter):
    """Turns asking on. It reads the project as Rasa does, and adds to its configuration and its domain."""

    def __init__(
        self, config_file: str, domain_path: str | None = None, training_data_paths: list[str] | None = None
    ) -> None:
        # Rasa would drop an option that we do not know, so they are read from the file.
        entry, *others = read_config_file(config_file)["importers"]
        with _refusing():
            if others:
                raise InputError("it must be the only importer. List the others under its own `importers`")
            self._given = {name: value for name, value in entry.items() if name not in ("name", "importers")}
            self._options = Options.read(self._given)
            wrapped = entry.get("importers") or [{"name": "RasaFileImporter"}]
            if not (isinstance(wrapped, list) and all(isinstance(each, dict) for each in wrapped)):
                raise InputError("its `importers` must be a list of lines such as `- name: RasaFileImporter`")
            paths = config_file, domain_path, training_data_paths
            importers = [_importer(each, *paths) for each in wrapped]
        super().__init__(importers)

    def get_config(self) -> dict[str, Any]:
        config = super().get_config()
        if config.get("policies") is None:
            config = DefaultV1Recipe.complete_config(config, {"policies"})
        pipeline, policies = config.get("pipeline") or [], config["policies"]
        with _refusing():
            if config.get("recipe", DefaultV1Recipe.name) != DefaultV1Recipe.name:
                raise InputError(f"it needs `recipe: {DefaultV1Recipe.name}`")
            known = (ConceptTagger, ClarificationStage, ClarificationPolicy)
            components = [found for each in (*pipeline, *policies) if (found := _class(each["name"], known))]
            if not any(issubclass(each, ConceptTagger) for each in components):
                raise InputError("it needs rasa_components.ConceptTagger in the `pipeline`")
            if added := {ClarificationStage, ClarificationPolicy} & {*components}:
                raise InputError(f"it adds {added.pop().__name__} itself, so take that out")
        return config | {
            "pipeline": [*pipeline, {"name": _path(ClarificationStage), **self._given}],
            "policies": policies and [*policies, {"name": _path(ClarificationPolicy)}],
        }

    def get_domain(self) -> Domain:
        own = super().get_domain()
        if own.is_empty():  # As under `rasa train nlu`.
            return own
        with _refusing():
            domain.check(own, self._options)
        return domain.extend(own)


def _class(name: str, known: Iterable[type]) -> type | None:
    """Only `known` classes are found by a bare name. Rasa itself refuses a path that leads nowhere."""
    try:
        return class_from_module_path(name)
    except (AttributeError, ImportError):
        return next((each for each in known if each.__name__ == name), None)


def _importer(entry: dict[str, Any], *paths: Any) -> TrainingDataImporter:
    options = dict(entry)
    name = str(options.pop("name", None))
    if not (importer := _class(name, (RasaFileImporter, MultiProjectImporter))):
        raise InputError(f"there is no importer `{name}`")
    return importer(*paths, **minimal_kwargs(options, importer))


def _path(component: type) -> str:
    return f"{component.__module__}.{component.__name__}"


@contextmanager
def _refusing() -> Iterator[None]:
    with as_config_error(), located("rasa_components.Clarification"):
        yield
