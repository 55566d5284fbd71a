"""YAML as text with line numbers. As in LLVM's reader, a scalar has no type until its key gives it one."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import yaml

from shaderlens.base.cancel import checkpoint
from shaderlens.base.limits import MAX_NESTING
from shaderlens.base.wording import listed, shortened, suggestion
from shaderlens.engine.limits import MAX_PIPELINE_TEXT

_SECTION = re.compile(r"^(?:#|//|;)--- *(.*)$", re.MULTILINE)
_END = re.compile(r"^\.\.\.", re.MULTILINE)
_SPARE_COMMA = re.compile(r",(?=\s*,)")  # LLVM's parser passes over it.
_OCTAL = re.compile(r"-?0[0-7]+")
# Only the parser runs, so no tag can build an object. libyaml's is the one that takes tabs in a list.
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class PipelineError(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        """In the pipeline's text, from 1."""


def parse_integer(word: str) -> int:
    """`010` is octal."""
    return int(word, 8 if _OCTAL.fullmatch(word) else 0)


def parse_float(word: str) -> float:
    return float.fromhex(word) if "x" in word.lower() else float(word)


class Node:
    __slots__ = ("key", "line", "value")

    def __init__(self, value: "str | list[Node] | dict[str, Node]", key: str, line: int) -> None:
        self.value, self.key, self.line = value, key, line

    def error(self, message: str) -> PipelineError:
        return PipelineError(f"'{shortened(self.key)}' {message}", self.line)

    def with_keys(self, *allowed: str) -> "Node":
        for key, child in self._mapping().items():
            if key not in allowed:
                hint = suggestion(key, allowed) or f" It takes {listed(allowed)}."
                raise child.error(f"is not a key of '{self.key}'.{hint}")
        return self

    def _mapping(self) -> "dict[str, Node]":
        if not isinstance(self.value, dict):
            raise self.error("must have keys and values.")
        return self.value

    def __contains__(self, key: str) -> bool:
        return key in self._mapping()

    def __getitem__(self, key: str) -> "Node":
        if key not in self:
            raise self.error(f"lacks the key '{key}'.")
        return self._mapping()[key]

    def get(self, key: str, default: "str | list[Node] | dict[str, Node]") -> "Node":
        found = self._mapping().get(key)
        return Node(default, key, self.line) if found is None or found.value == "" else found

    def items(self) -> "list[Node]":
        if not isinstance(self.value, list):
            raise self.error("must be a list.")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error("must be a single value.")
        return self.value

    def choice(self, words: Collection[str]) -> str:
        if (word := self.text()) not in words:
            hint = suggestion(word, words) or f" Use {listed(words, 'or')}."
            raise self.error(f"cannot be '{shortened(word)}'.{hint}")
        return word

    def switch(self) -> bool:
        return self.choice(("true", "false", "True", "False")).lower() == "true"

    def integer(self, least: int = 0, most: int = 0xFFFFFFFF) -> int:
        try:
            number = parse_integer(self.text())
        except ValueError:
            raise self.error(f"must be a whole number, not '{shortened(self.text())}'.") from None
        if not least <= number <= most:
            raise self.error(f"must be from {least:,} to {most:,}, not {shortened(self.text())}.")
        return number

    def number(self) -> float:
        try:
            return parse_float(self.text())
        except (ValueError, OverflowError):
            raise self.error(f"must be a number, not '{shortened(self.text())}'.") from None


def read_nodes(text: str) -> Node:
    """The first document of a YAML file, or of the YAML part of a lit test."""
    if len(text) > MAX_PIPELINE_TEXT:
        raise PipelineError(f"A pipeline's text is limited to {MAX_PIPELINE_TEXT >> 20} MB.")
    try:
        return _tree(yaml.parse(_SPARE_COMMA.sub(" ", _yaml_part(text)), _PARSER))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise PipelineError(f"This is not YAML: {error.problem}.", mark.line + 1 if mark else None) from None
    except yaml.YAMLError:
        raise PipelineError("This is not YAML: it has characters that are not text.") from None


def _yaml_part(text: str) -> str:
    """Blank lines stand for what precedes it, so that lines keep their numbers."""
    sections = [*_SECTION.finditer(text)]
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        if section[1].strip().endswith((".yaml", ".yml")):
            part = text[section.end() : following.start() if following else None]
            text = "\n" * text.count("\n", 0, section.end()) + part
            break
    return _END.split(text, maxsplit=1)[0]


def _tree(events: Iterator[Any]) -> Node:
    open_nodes: list[Node] = []
    key: Node | None = None
    for event in events:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.CollectionEndEvent):
            checkpoint()
            closed = open_nodes.pop()
            if not open_nodes:
                return closed
        elif isinstance(event, yaml.AliasEvent):
            raise PipelineError("The pipeline format has no YAML aliases.", line)
        elif isinstance(event, yaml.NodeEvent):
            is_scalar = isinstance(event, yaml.ScalarEvent)
            empty: list[Node] | dict[str, Node] = [] if isinstance(event, yaml.SequenceStartEvent) else {}
            name = open_nodes[-1].key if open_nodes else "the pipeline"
            node = Node(event.value if isinstance(event, yaml.ScalarEvent) else empty, name, line)
            if open_nodes:
                key = _attach(node, open_nodes[-1], key)
            if not is_scalar:
                open_nodes.append(node)
            if len(open_nodes) > MAX_NESTING:
                raise PipelineError(f"Lists are nested more than {MAX_NESTING} deep.", line)
    raise PipelineError("This is no pipeline: it has no 'Shaders' key.", 1)


def _attach(node: Node, parent: Node, key: Node | None) -> Node | None:
    """Returns the key that now waits for its value."""
    if isinstance(parent.value, list):
        parent.value.append(node)
    elif key is None:
        if node.text() in parent:
            raise PipelineError(f"'{shortened(node.text())}' is given twice.", node.line)
        return node
    elif isinstance(parent.value, dict):
        node.key, node.line = key.text(), key.line
        parent.value[node.key] = node
    return None
