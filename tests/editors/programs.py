"""Finds the editors and the browser, and waits for them."""

import os
import shutil
import sysconfig
import time
from pathlib import Path

import pytest
from playwright.sync_api import Error

from tests.support import example

ROOT = Path(__file__).parents[2]
SCRIPTS = sysconfig.get_path("scripts")
PATH_WITH_SERVER = os.pathsep.join([SCRIPTS, os.environ["PATH"]])
PATIENCE_SECONDS = int(os.environ.get("SHADERLENS_PATIENCE", 90))


def find(program):
    """`code-server` is named by SHADERLENS_CODE_SERVER, or else is on the PATH; likewise the others."""
    variable = f"SHADERLENS_{program.upper().replace('-', '_')}"
    found = shutil.which(os.environ.get(variable, program))
    return (
        Path(found) if found else pytest.fail(f"Put {program} on the PATH, or set {variable}.", pytrace=False)
    )


def line_of(name, text):
    """Where `text` first stands in an example, counted from 1."""
    return example(name)[: example(name).index(text)].count("\n") + 1


def retry(attempt):
    """Until its assertions hold."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return attempt()
        except (AssertionError, Error):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def long_function(values):
    """`%N` is defined on line N + 2, below a label comment."""
    lines = [f"  %{number} = add i32 %{number - 1}, 1" for number in range(3, values)]
    opening = ["define i32 @f() {", "  br label %1", "; <label>:1", "  %2 = add i32 1, 1"]
    return "\n".join([*opening, *lines, f"  ret i32 %{values - 1}", "}", ""])
