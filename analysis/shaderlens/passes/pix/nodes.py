"""Adds metadata nodes to a module's text."""

from itertools import count

from shaderlens.model.module import Module
from shaderlens.syntax.edits import Edit, insert_after
from shaderlens.syntax.statements import MetadataDefinition


class Nodes:
    """Names a node by its text, and remembers those that the module does not have yet."""

    def __init__(self, module: Module) -> None:
        definitions = (s for s in module.symbols.definitions.values() if isinstance(s, MetadataDefinition))
        numbered = (each for each in definitions if each.name and each.name[1:].isdecimal())
        self._names = {each.text.partition("=")[2].strip(): each.name for each in numbered}
        # A fragment mentions nodes that it does not define.
        used = {name for run in module.runs for name in run.uses if name[0] == "!"}
        self._free = (
            n for number in count(module.symbols.free_node_number()) if (n := f"!{number}") not in used
        )
        self._last = module.runs[-1].statements[-1] if module.runs else None
        self._added: list[str] = []

    def named(self, text: str) -> str:
        if not (name := self._names.get(text)):
            name = self._names[text] = next(self._free)
            self._added.append(f"\n{name} = {text}")
        return name

    def edits(self) -> list[Edit]:
        return [insert_after(self._last, "".join(self._added))] if self._added and self._last else []
