"""The colour codes in text that was saved from a terminal. LLVM never prints a bare escape character."""

import re

# ECMA-48: control sequences; titles and links; and the choice of character set that `tput sgr0` sends.
_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\r\n]*+(?:\x07|\x1b\\)|[()][0-~])")


def without_colours(text: str) -> str:
    return _CODE.sub("", text) if "\x1b" in text else text
