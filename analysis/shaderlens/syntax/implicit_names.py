"""The two spellings of LLVM 3.7 whose meaning depends on other lines.

A global without a name takes the next number. And `7:` is a block whose *name* is 7, spelled `%"7"` in a
use, where today it is the unnamed block `%7`. Compilers print neither, so such text is parsed whole.
"""

import re
from collections.abc import Iterable, Sequence

from shaderlens.syntax.names import number_of
from shaderlens.syntax.statements import GlobalVariable, Label, Statement

_QUOTED_LABEL = re.compile(r'label %"([0-9]+)"')


def has_implicit_names(text: str, statements: Iterable[Statement]) -> bool:
    variables = [statement for statement in statements if type(statement) is GlobalVariable]
    return not all(variable.name for variable in variables) or bool(_QUOTED_LABEL.search(text))


def give_names(text: str, statements: Sequence[Statement]) -> None:
    """The statements must be fresh from the parser."""
    defined = {statement.name for statement in statements if type(statement) is Label}
    used = set(_QUOTED_LABEL.findall(text))
    numbers_are_names = any(f"%{number}" in defined and f'%"{number}"' not in defined for number in used)
    following = 0
    for statement in statements:
        if type(statement) is GlobalVariable and not statement.name:
            statement.name = f"@{following}"
        if statement.name and (number := number_of(statement.name)) is not None:
            if statement.name[0] == "@":
                following = number + 1
            elif numbers_are_names and type(statement) is Label:
                statement.name = f'%"{number}"'
