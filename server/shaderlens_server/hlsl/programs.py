"""Finds the compiler: the user's choice, or one on the PATH, and never one in the current folder."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from shaderlens_server.loader.errors import LoadError

# A `clang` with no version in its name is often the system's, and too old for HLSL.
_NAMES = ("dxc", "clang-dxc", *(f"clang-{version}" for version in range(30, 21, -1)), "clang")
_WHERE_TO_GET = (
    "Get DXC from https://github.com/microsoft/DirectXShaderCompiler/releases, the Windows SDK or the "
    "Vulkan SDK, or install Clang 22 or later, and put it on the PATH"
)


class NoCompiler(LoadError):
    pass


def find_compiler(chosen: str) -> Path:
    """`chosen` is a path, a name on the PATH, or empty."""
    chosen = chosen or os.environ.get("SHADERLENS_DXC", "")
    if os.path.dirname(chosen):
        candidates = [Path(os.path.abspath(os.path.expanduser(_with_suffix(chosen))))]
    else:
        candidates = [path for name in ([chosen] if chosen else _NAMES) for path in _on_path(name)]
    found = next((path for path in candidates if os.path.isfile(path) and os.access(path, os.X_OK)), None)
    if found is None:
        missing = f"The HLSL compiler {chosen} was not found" if chosen else "No HLSL compiler was found"
        raise NoCompiler(f"{missing}. {_WHERE_TO_GET}.")
    return found


def _with_suffix(name: str) -> str:
    """Windows runs a `.bat` through a shell, which would obey the `&` in a repository's `-D`."""
    return f"{name}.exe" if sys.platform == "win32" and not name.lower().endswith(".exe") else name


def _on_path(name: str) -> Iterator[Path]:
    """Not `shutil.which`, which starts in the current folder on Windows, and follows `.` in the PATH."""
    folders = (Path(folder.strip('"')) for folder in os.get_exec_path())
    return (folder / _with_suffix(name) for folder in folders if folder.is_absolute())
