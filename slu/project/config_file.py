"""Changes the lists of a YAML file line by line, so that everything else stays as it was written."""

import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

import yaml

from slu.errors import InputError

Entry = dict[str, Any]

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")
_DASH = re.compile(r"( *)-\s")
_CONTENT = re.compile(r"\s*[^\s#]")


class ConfigFile:
    """Values are read as the text that they are, so a copy means to Rasa what the original did."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._newline = "\r\n" if "\r\n" in text else "\n"
        try:
            root = yaml.compose(text, yaml.BaseLoader)
            self.content: dict[str, Any] = yaml.load(text, _Loader)
        except (yaml.YAMLError, RecursionError) as error:
            raise InputError(f"not valid YAML: {error}") from None
        if root is None or not isinstance(self.content, dict):
            raise InputError("expected a Rasa configuration, with lines such as `language: fr`")
        self._starts = {key.value: len(_LINE.findall(text[: key.start_mark.index])) for key, _ in root.value}
        if len(self._starts) < len(root.value):
            raise InputError("a key is there twice; keep one")
        self._indent = " " * root.value[0][0].start_mark.column if root.value else ""

    def entries(self, key: str) -> list[Entry]:
        entries = self.content.get(key)
        if entries in (None, "", "null", "Null", "NULL", "~"):
            return []
        if not isinstance(entries, list) or not all(map(_is_entry, entries)):
            raise InputError(f"`{key}` must be a list of lines such as `- name: ...`")
        return entries

    def with_entries(self, key: str, wanted: list[Entry]) -> "ConfigFile":
        """An entry of `wanted` that is one of the file's own keeps its lines. The others become comments."""
        lines = _LINE.findall(self.text if self.text.endswith(("\r", "\n")) else self.text + self._newline)
        start = self._starts.get(key, len(lines))
        stop = min([line for line in self._starts.values() if line > start], default=len(lines))
        while stop > start and not _CONTENT.match(lines[stop - 1]):
            stop -= 1
        section = self._section(key, lines[start:stop], wanted)
        gap = [self._newline] if start == len(lines) and lines[-1].strip() else []
        with suppress(InputError):
            changed = ConfigFile("".join([*lines[:start], *gap, *section, *lines[stop:]]))
            if changed.content == self.content | {key: wanted}:
                return changed
        raise InputError(
            f"`{key}` cannot be changed safely, as with anchors or a file on one line. Write this by hand:\n"
            + _dump({key: wanted})
        )

    def _section(self, key: str, lines: list[str], wanted: list[Entry]) -> list[str]:
        own = self.entries(key)
        indent = next((dash[1] for line in lines if (dash := _DASH.match(line))), None)
        if indent is None:  # The list is missing, empty or in brackets.
            head = [f"{self._indent}{key}:{self._newline}"]
            if lines:
                head = lines if self.content[key] == "" else _commented(lines) + head
            return head + self._written(wanted, f"{self._indent}  ")
        bounds = [at for at, line in enumerate(lines) if (dash := _DASH.match(line)) and dash[1] == indent]
        section, waiting = lines[: bounds[0]], list(wanted)
        for entry, (start, stop) in zip(own, pairwise([*bounds, len(lines)]), strict=False):
            is_kept = any(entry is each for each in waiting)
            section += [] if is_kept else _commented(lines[start:stop])
            while waiting and not any(waiting[0] is each for each in own):
                section += self._written([waiting.pop(0)], indent)
            if is_kept:
                section += lines[start:stop]
                waiting.pop(0)
        return section + self._written(waiting, indent)

    def _written(self, entries: list[Entry], indent: str) -> list[str]:
        return [f"{indent}{line}{self._newline}" for each in entries for line in _dump([each]).splitlines()]


class _Quoted(str):
    """Text that was in quotes, and needs them again to stay text."""


class _Loader(yaml.BaseLoader):
    def construct_scalar(self, node: Any) -> str:
        return _Quoted(node.value) if node.style else node.value


class _Dumper(yaml.SafeDumper):
    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


_Dumper.add_representer(
    _Quoted, lambda dumper, text: dumper.represent_scalar(dumper.DEFAULT_SCALAR_TAG, str(text), '"')
)


def _dump(value: Any) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def _is_entry(entry: Any) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("name"), str)


def _commented(lines: list[str]) -> list[str]:
    return [f"# {line}" if _CONTENT.match(line) else line for line in lines]
