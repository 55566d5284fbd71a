"""`RDAT`: a library's resources, functions and subobjects, in tables that share their strings and lists."""

from enum import IntEnum
from typing import NamedTuple

from shaderlens.binary.errors import Budget, Malformed
from shaderlens.binary.region import Region

_VERSION = 0x10
_STRINGS, _LISTS, _RESOURCES, _FUNCTIONS, _BYTES, _SUBOBJECTS = range(1, 7)
_NO_LIST = 0xFFFFFFFF
_MOST_TABLES = 256


class SubobjectKind(IntEnum):
    StateObjectConfig = 0
    GlobalRootSignature = 1
    LocalRootSignature = 2
    SubobjectToExportsAssociation = 8
    RaytracingShaderConfig = 9
    RaytracingPipelineConfig = 10
    HitGroup = 11
    RaytracingPipelineConfig1 = 12


class Subobject(NamedTuple):
    kind: SubobjectKind
    name: str
    numbers: tuple[int, ...] = ()
    strings: tuple[str, ...] = ()
    """An association's subobject and exports; a hit group's any-hit, closest-hit and intersection shaders."""
    root_signature: Region | None = None


class LibraryResource(NamedTuple):
    resource_class: int
    kind: int
    id: int
    space: int
    lower_bound: int
    upper_bound: int
    name: str
    flags: int


class LibraryFunction(NamedTuple):
    name: str
    plain_name: str
    resources: tuple[int, ...]
    """By their position in the table of resources."""
    dependencies: tuple[str, ...]
    """The functions that it calls and the library does not define."""
    kind: int
    payload_size: int
    attribute_size: int
    features: int
    stages: int
    """A bit for each that may call it."""
    target: int
    """Its kind in the upper half; the major and minor of its least shader model in the lowest byte."""


class RuntimeData:
    def __init__(self, part: Region) -> None:
        version, count = part.words(0, 2, "its header")
        if version < _VERSION or count > _MOST_TABLES:
            raise part.corrupt(0, f"it has version {version} and {count:,} tables")
        self._part, self._budget = part, Budget(len(part))
        self._tables: dict[int, tuple[int, int]] = {}
        for offset in part.words(8, count, "the list of tables"):
            kind, size = part.words(offset, 2, "a table's header")
            part.require(offset + 8, size, "a table")
            self._tables[kind] = offset + 8, size
        self._strings, self._lists, self._bytes = map(self._table, (_STRINGS, _LISTS, _BYTES))
        self.resources = [
            LibraryResource._make((*row[:6], self._string(row[6]), row[7]))
            for row in self._rows(_RESOURCES, 8)
        ]
        self.functions = [self._function(*row) for row in self._rows(_FUNCTIONS, 11)]
        self.subobjects = [self._subobject(*row) for row in self._rows(_SUBOBJECTS, 6)]

    def _table(self, kind: int) -> Region:
        return self._part.slice(*self._tables.get(kind, (0, 0)), "a table")

    def _rows(self, kind: int, words: int) -> list[tuple[int, ...]]:
        if kind not in self._tables:
            return []
        table = self._table(kind)
        count, stride = table.words(0, 2, "a table's header")
        return table.rows(f"{words}I", 8, count, "a table", stride or 1)

    def _spend(self, size: int, table: Region, offset: int) -> None:
        try:
            self._budget.spend(size)
        except Malformed as error:
            raise table.corrupt(offset, str(error)) from error

    def _string(self, offset: int) -> str:
        text = self._strings.string(offset, "a name", len(self._strings))
        self._spend(len(text), self._strings, offset)
        return text

    def _list(self, index: int) -> tuple[int, ...]:
        if index == _NO_LIST:
            return ()
        numbers = self._lists.words(4 * index + 4, self._lists.word(4 * index, "a list's length"), "a list")
        self._spend(16 * len(numbers), self._lists, 4 * index)
        return numbers

    def _function(self, name: int, plain: int, used: int, needed: int, *fields: int) -> LibraryFunction:
        kind, payload, attributes, low, high, stages, target = fields
        return LibraryFunction(
            self._string(name),
            self._string(plain),
            self._list(used),
            tuple(map(self._string, self._list(needed))),
            kind,
            payload,
            attributes,
            high << 32 | low,
            stages,
            target,
        )

    def _subobject(self, kind: int, name: int, *fields: int) -> Subobject:
        if kind not in list(SubobjectKind):
            raise self._table(_SUBOBJECTS).corrupt(0, f"a subobject has the unknown kind {kind}")
        subobject = Subobject(SubobjectKind(kind), self._string(name), fields)
        match subobject.kind:
            case SubobjectKind.GlobalRootSignature | SubobjectKind.LocalRootSignature:
                self._spend(fields[1], self._bytes, 0)
                return subobject._replace(
                    root_signature=self._bytes.slice(fields[0], fields[1], "a root signature")
                )
            case SubobjectKind.SubobjectToExportsAssociation:
                return subobject._replace(
                    strings=tuple(map(self._string, (fields[0], *self._list(fields[1]))))
                )
            case SubobjectKind.HitGroup:
                return subobject._replace(strings=tuple(map(self._string, fields[1:])))
        return subobject
