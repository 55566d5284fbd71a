"""What every reader of a block shares: the record at hand, for errors, and the budget of text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from shaderlens.binary.bitcode.bitstream import Record
from shaderlens.binary.errors import Budget, Malformed
from shaderlens.binary.region import Region


class Reading:
    def __init__(self, bitcode: Region) -> None:
        self._bitcode = bitcode
        self.budget = Budget(len(bitcode))
        self.at = 0
        """The first bit of the record at hand."""

    def each(self, records: Iterable[Record]) -> Iterator[tuple[int, list[int]]]:
        for code, operands, self.at in records:
            yield code, operands

    @contextmanager
    def blaming_records(self) -> Iterator[None]:
        """Readers index tables by a record's operands unchecked. What goes wrong becomes `Corrupt` here."""
        try:
            yield
        except Malformed as error:
            raise self._bitcode.corrupt(self.at // 8, str(error)) from error
        except (LookupError, StopIteration, ValueError) as error:
            problem = "a record of the bitcode is too short, or refers to something that does not exist"
            raise self._bitcode.corrupt(self.at // 8, problem) from error
