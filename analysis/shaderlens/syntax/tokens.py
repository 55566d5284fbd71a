"""The lexer, and the cursor that the grammar moves over its tokens."""

import re
from enum import Enum, auto
from typing import NoReturn

from shaderlens.base.lazy import lazy
from shaderlens.base.limits import MAX_NESTING, MAX_NUMBER_DIGITS
from shaderlens.base.wording import printable, shortened
from shaderlens.syntax.names import canonical

BLANK = r"[\s\x00\ufeff]"
"""DXC reads NUL as white space, and a byte-order mark survives when text is pasted or concatenated."""
BARE_NAME = r"(?:[0-9]++|[-\w$.]++)"
NAME = rf'(?:{BARE_NAME}|"[^"\n]*+")'
COMMENT_START = "(?:;|```)"
"""Text that is pasted from a bug report brings its Markdown fences."""
_TOKEN = re.compile(
    rf"""(?:{BLANK}++|{COMMENT_START}[^\n]*+)*+
    ( [%@^]{NAME} | [-\w$.]++: | \${NAME} | [-+]?[0-9]++\.[0-9]*+(?:[eE][-+]?[0-9]++)?
    | [c!]?"[^"\n]*+":? | [0-9]++(?=x\b) | i[0-9]++(?=addrspace) | [-+]?[\w.]++
    | ![-\w$.\\]++ | \#\w++ | . | \Z )""",
    re.VERBOSE,
)
END = ""


class Role(Enum):
    VALUE = auto()
    LABEL = auto()
    GLOBAL = auto()
    TYPE = auto()
    METADATA = auto()
    ATTRIBUTES = auto()


class ParseError(Exception):
    def __init__(self, code: str, message: str, token: int, expectation: str = "") -> None:
        self.code, self.message, self.token, self.expectation = code, message, token, expectation


def first_token_span(text: str) -> tuple[int, int]:
    return next(_TOKEN.finditer(text)).span(1)


def token_span(text: str, token: str) -> tuple[int, int] | None:
    return next((found.span(1) for found in _TOKEN.finditer(text) if found[1] == token), None)


def code_end(text: str) -> int:
    """Where the last token ends, before any comment."""
    return max((found.end(1) for found in _TOKEN.finditer(text) if found[1]), default=0)


def is_word(token: str) -> bool:
    """Whether it is a keyword of some kind rather than a label, string, number or name."""
    return token[:1].isalpha() and token[-1] not in ':"'


class Tokens:
    """A position in the tokens of some text, with a record of what the current statement holds."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.items: list[str] = _TOKEN.findall(text)
        self.items += (END, END, END)  # Lets the grammar look ahead without a bounds check.
        self.index = 0
        self.begin_statement(blank_names=False)

    def begin_statement(self, blank_names: bool) -> None:
        self.blank_names = blank_names
        self.depth = 0
        self.names: list[str] = []
        self.mentions: list[str] = []
        self.symbols: list[tuple[Role, int, bool]] = []
        """Role, token, and whether it is the definition."""
        self.operands: list[tuple[int, int]] = []
        """First and last token of each operand or metadata element."""
        self.keyword = self.index

    @lazy
    def offsets(self) -> list[tuple[int, int]]:
        """Only errors, shared lines and editor features need positions, so the lexer skips them."""
        found = [token.span(1) for token in _TOKEN.finditer(self.text)]
        return found + [found[-1]] * 3

    def starts_line(self, token: int) -> bool:
        if token == 0:
            return True
        return self.text.find("\n", self.offsets[token - 1][1], self.offsets[token][0]) >= 0

    def peek(self, ahead: int = 0) -> str:
        return self.items[self.index + ahead]

    def take(self) -> str:
        token = self.items[self.index]
        self.index += token != END
        return token

    def accept(self, token: str) -> bool:
        if self.items[self.index] == token:
            self.index += 1
            return True
        return False

    def expect(self, token: str) -> None:
        if self.items[self.index] != token:
            self.fail("SyntaxExpectedToken", f"'{token}'")
        self.index += 1

    def take_all(self, words: frozenset[str]) -> tuple[str, ...]:
        first = self.index
        while self.items[self.index] in words:
            self.index += 1
        return tuple(self.items[first : self.index])

    def number(self) -> int:
        token = self.items[self.index]
        if not token.isdecimal():
            self.fail("SyntaxExpectedValue", "a number")
        self.check_digits(token)
        self.index += 1
        return int(token)

    def string(self) -> str:
        """The text between the quotes, as written."""
        token = self.items[self.index]
        if len(token) < 2 or token[0] != '"' or token[-1] != '"':
            self.fail("SyntaxExpectedValue", "a string")
        self.index += 1
        return token[1:-1]

    def symbol(self, role: Role, defines: bool = False) -> str:
        """Takes a name and records where it stands."""
        self.symbols.append((role, self.index, defines))
        name = canonical(self.take())
        if not defines and role in (Role.GLOBAL, Role.TYPE, Role.ATTRIBUTES):
            self.mentions.append(name)
        return name

    def skip_parentheses(self) -> None:
        depth = 0
        while depth or self.peek() == "(":
            if self.peek() in (END, '"'):
                self.fail("SyntaxExpectedToken", "')'")
            token = self.take()
            depth += (token == "(") - (token == ")")
            if not depth:
                return

    def since(self, first: int) -> str:
        """The tokens taken since `first`, spaced as LLVM prints an attribute: `memory(argmem: read)`."""
        taken = self.items[first : self.index]
        return "".join(
            item if before in ("", "(", "=") or item in ("(", ")", ",", "=", "*") else f" {item}"
            for before, item in zip(["", *taken], taken, strict=False)
        )

    def enter(self) -> None:
        """Call on going one level deeper, and lower `depth` on the way out."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            message = f"This is nested more than {MAX_NESTING} deep, which is shaderlens's limit."
            raise ParseError("LimitExceeded", message, self.index)

    def check_digits(self, token: str) -> None:
        if len(token) > MAX_NUMBER_DIGITS:
            message = f"This number has more than {MAX_NUMBER_DIGITS:,} digits, which is shaderlens's limit."
            raise ParseError("LimitExceeded", message, self.index)

    def fail(self, code: str, expectation: str) -> NoReturn:
        token = self.peek()
        if token == '"' or (token in ("@", "%", "!", "c") and self.peek(1) == '"'):
            raise ParseError("SyntaxUnclosedString", "This string has no closing quote.", self.index)
        found = printable(shortened(token, 40))
        raise ParseError(code, f"Expected {expectation}, but found '{found}'.", self.index, expectation)
