"""Reading Rasa's NLU YAML. The parser's nodes keep their lines, and leave `no` and `007` as text."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from slu.corpora.annotations import example_turn, read_annotations
from slu.corpora.lines import place, read_text
from slu.errors import InputError, located
from slu.turn import Corpus

TABLES = {"lookup": "lookups", "synonym": "synonyms", "regex": "regexes"}

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NLU = re.compile(r"""^[ \t{]*["']?nlu["']?\s*:""", re.MULTILINE)
_OTHER_SECTIONS = {"stories", "rules", "responses", "intents", "slots", "pipeline", "policies", "flows"}
_TEXT_KEYS = {"asr", "text", "word", "transcript", "nbest", "id", "dialogue", "context"}
_NUMBER = re.compile(r"[-+]?(\d{1,30}(\.\d*)?|\.\d+)([eE][-+]?\d+)?")
_NULL = "tag:yaml.org,2002:null"


def holds_nlu(path: Path) -> bool:
    return bool(_NLU.search(read_text(path)))


def read_rasa_yaml(path: Path) -> Corpus:
    text = read_text(path)
    try:
        return _Reader(path).read(yaml.compose(text, _Loader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{place(path, line)}: not valid YAML ({error.problem})") from None
    except yaml.YAMLError:
        raise InputError(f"{path}: YAML allows no control characters; remove them") from None
    except RecursionError:
        raise InputError(f"{path}: the YAML is nested too deeply, or an alias holds itself") from None


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.corpus = Corpus()
        self.built: dict[tuple[yaml.Node, str], Any] = {}

    def read(self, root: yaml.Node | None) -> Corpus:
        sections = self.mapping(root, "a Rasa file") if root else {}
        if "nlu" in sections:
            for block in self.sequence(sections["nlu"], '"nlu"'):
                self.block(block)
        elif sections.keys() - {"version"} and not sections.keys() & _OTHER_SECTIONS:
            raise InputError(f'{self.path}: Rasa\'s training data goes under the key "nlu", which is missing')
        return self.corpus

    def block(self, node: yaml.Node) -> None:
        block = self.mapping(node, 'an item of "nlu"')
        kind = next((kind for kind in ("intent", *TABLES) if kind in block), None)
        if kind is None or not (name := self.text(block[kind])):
            raise self.error(node, 'an item of "nlu" needs a name after intent, synonym, lookup or regex')
        if "examples" not in block:
            raise self.error(node, f'{kind} {name} needs "examples"')
        for line, text, metadata in self.examples(block["examples"]):
            if kind == "intent":
                with located(place(self.path, line)):
                    self.add_example(name, text, metadata)
            else:
                getattr(self.corpus, TABLES[kind]).setdefault(name, []).append(text)

    def add_example(self, intent: str, annotated: str, metadata: Any) -> None:
        # An annotation's value holds for its own entity alone, so it makes no synonym.
        text, entities = read_annotations(annotated)
        self.corpus.turns.append(example_turn(text, intent, entities, metadata))

    def examples(self, node: yaml.Node) -> Iterator[tuple[int, str, Any]]:
        if isinstance(node, yaml.ScalarNode):
            yield from self.block_examples(node)
            return
        for item in self.sequence(node, '"examples"'):
            example = (
                {"text": item} if isinstance(item, yaml.ScalarNode) else self.mapping(item, "an example")
            )
            if "text" not in example:
                raise self.error(item, 'an example needs "text"; or is "|" missing after "examples:"?')
            metadata = self.value(example["metadata"]) if "metadata" in example else None
            yield item.start_mark.line + 1, self.text(example["text"]).strip("\r\n "), metadata

    def block_examples(self, node: yaml.ScalarNode) -> Iterator[tuple[int, str, None]]:
        if node.style == ">" and " - " in node.value:
            raise self.error(node, '">" folds the examples into one line; write "examples: |"')
        first = node.start_mark.line + (2 if node.style == "|" else 1)
        for number, line in enumerate(self.text(node).splitlines(), first):
            line = line.strip()
            if line.startswith("-") and line != "-":
                yield number, line[1:].strip(), None
            elif line not in ("", "-") and not line.startswith("#"):
                raise InputError(f'{place(self.path, number)}: each example starts with "- "')

    def value(self, node: yaml.Node, key: str = "") -> Any:
        # Each node is built once, so that aliases of aliases cannot multiply.
        if (node, key) not in self.built:
            self.built[node, key] = self.build(node, key)
        return self.built[node, key]

    def build(self, node: yaml.Node, key: str) -> Any:
        """The key that a scalar stands under tells a score from a word that looks like a number."""
        if isinstance(node, yaml.ScalarNode):
            if node.tag == _NULL:
                return None
            if node.style or key in _TEXT_KEYS:
                return node.value
            if _NUMBER.fullmatch(node.value):
                return float(node.value) if set(node.value) & set(".eE") else int(node.value)
            return {"true": True, "false": False}.get(node.value.lower(), node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, key) for item in node.value]
        entries = self.mapping(node, "metadata").items()
        return {name: self.value(item, key if key == "arcs" else name) for name, item in entries}

    def mapping(self, node: yaml.Node, what: str) -> dict[str, yaml.Node]:
        if not isinstance(node, yaml.MappingNode):
            raise self.error(node, f"{what} must be made of keys and values")
        entries: dict[str, yaml.Node] = {}
        for key, item in node.value:
            if self.text(key) in entries:
                raise self.error(key, "this key is repeated, which would hide the first; merge the two")
            entries[self.text(key)] = item
        if "<<" in entries and isinstance(merged := entries["<<"], yaml.CollectionNode):
            del entries["<<"]
            for part in merged.value if isinstance(merged, yaml.SequenceNode) else [merged]:
                entries = self.mapping(part, what) | entries
        return entries

    def sequence(self, node: yaml.Node, what: str) -> list[yaml.Node]:
        if not isinstance(node, yaml.SequenceNode) and node.tag != _NULL:
            raise self.error(node, f"{what} must be a list")
        return [] if node.tag == _NULL else node.value

    def text(self, node: yaml.Node) -> str:
        if not isinstance(node, yaml.ScalarNode):
            raise self.error(node, "text is expected here; put it in quotes")
        return node.value

    def error(self, node: yaml.Node, cause: str) -> InputError:
        return InputError(f"{place(self.path, node.start_mark.line + 1)}: {cause}")
