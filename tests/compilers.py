"""A program that plays `dxc`. It notes its arguments, and prints what its input says it should."""

import json
import sys

import pytest

needs_scripts = pytest.mark.skipif(sys.platform == "win32", reason="only an .exe counts as a compiler there")

_SCRIPT = """#!{python} -S
import json, os, re, sys
with open({log!r}, "a") as log:
    print(json.dumps(sys.argv), file=log)
if any(name.startswith("lib") for name in os.listdir()):
    sys.exit("error: loaded a library from the current folder")
text = open(sys.argv[-1]).read()
if "@" in text:
    line = text[: text.index("@")].count("\\n") + 1
    sys.exit(f"{{sys.argv[-1]}}:{{line}}:3: error: stray sign\\n  @\\n  ^\\n{{sys.argv[-1]}}:1:1: note: from here")
print(open(re.search("prints (.*)", text)[1]).read())
"""


class Compiler:
    def __init__(self, folder, name="dxc"):
        folder.mkdir(exist_ok=True)
        self.path, self._log = folder / name, folder / f"{name}.log"
        self.path.write_text(_SCRIPT.format(python=sys.executable, log=str(self._log)))
        self.path.chmod(0o755)

    @property
    def calls(self):
        """The arguments of each."""
        lines = self._log.read_text().splitlines() if self._log.exists() else []
        return [" ".join(json.loads(line)[1:]) for line in lines]
