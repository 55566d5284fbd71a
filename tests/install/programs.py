"""Runs installers and what they install."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"

# Its SPIR-V twin proves that the child process, and llvmlite in it, start from an installed package.
SHADER = """\
target triple = "dxil-pc-shadermodel6.3-library"
define double @twice(double %x) {
  %sum = fadd double %x, %x
  ret double %sum
}
"""
SPIRV_SHADER = SHADER.replace("dxil-pc-shadermodel6.3-library", "spirv64-unknown-unknown")
DOUBLES = "0x00000004"


def run(*command, cwd=None, status=0, stream="stdout", **variables):
    environment = {**os.environ, "PYTHONPATH": "", **variables}
    done = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8", timeout=600
    )
    assert done.returncode == status, done.stdout + done.stderr
    return getattr(done, stream)
