"""Runs DXC or Clang on one file, for IR with debug info."""

import os
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from shaderlens.base.cancel import checkpoint
from shaderlens.base.limits import MAX_COMPILE_SECONDS, MAX_FILE_BYTES
from shaderlens.model.debug_info.sources import embedded_sources
from shaderlens.model.source import Source
from shaderlens.syntax.foreign import recognise
from shaderlens_server.encoding import decode
from shaderlens_server.hlsl.arguments import Recipe
from shaderlens_server.hlsl.messages import Message, read_messages
from shaderlens_server.loader.errors import LoadError

_POLL_SECONDS = 0.05
_SPARE_HEADERS = Path(__file__).with_name("include")
_CLANG_SPELLINGS = {"-WX": "-Werror", "-no-warnings": "-Wno-everything", "-w": "-Wno-everything"}
_INCLUDED = re.compile(r"^\.+ (.+?)\r?$", re.MULTILINE)
_LACKS_HEADERS = (
    "This Clang was installed without its HLSL headers, so it knows only some intrinsics. "
    "Use DXC, or a Clang built with CLANG_ENABLE_HLSL."
)
_LACKS_BACK_END = "Only DXIL can run, and this Clang was built without the DirectX back end. Use DXC."


class Compilation(NamedTuple):
    text: str
    """Empty if it failed, and then `messages` has an error."""
    messages: list[Message]
    included: list[Path]


def _dxc_arguments(recipe: Recipe) -> Iterator[str]:
    yield from ("-Zi", "-Qembed_debug", *recipe.options)


def _clang_arguments(recipe: Recipe) -> Iterator[str]:
    yield from ("--driver-mode=dxc", "--no-default-config", "-fno-crash-diagnostics", "-g")
    # Packaged builds have no DirectX back end, and no `hlsl.h`: ours counts only where theirs is missing.
    front_end = ["-gembed-source", "-H", "-idirafter", str(_SPARE_HEADERS)]
    for argument in front_end if recipe.is_lowered else ["-emit-llvm", *front_end]:
        yield from ("-Xclang", argument)
    yield from (_CLANG_SPELLINGS.get(option, option) for option in recipe.options)


def command_line(program: Path, recipe: Recipe, source: str) -> list[str]:
    own = _clang_arguments if "clang" in program.name.lower() else _dxc_arguments
    entry = ["-E", recipe.entry] * bool(recipe.entry)
    joined = [*(f"-D{define}" for define in recipe.defines), *(f"-I{folder}" for folder in recipe.includes)]
    return [str(program), *own(recipe), "-T", recipe.profile, *entry, *joined, source]


def scratch_folder() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="shaderlens-", ignore_cleanup_errors=True)


def compile_file(program: Path, recipe: Recipe, path: Path) -> Compilation:
    """`path` is absolute. Raises `LoadError` where the compiler cannot run."""
    source = str(path) if path.drive else f"/.{path}"  # `/Data/a.hlsl` would pass for the option `/D`.
    with scratch_folder() as scratch:
        return compile_in(Path(scratch), program, recipe, source)


def compile_in(folder: Path, program: Path, recipe: Recipe, source: str) -> Compilation:
    """`folder` must hold no file of a repository: a compiler may load its libraries from where it runs."""
    status, output, errors = _run(command_line(program, recipe, source), folder)
    messages = read_messages(errors, folder)
    included = [Path(os.path.normpath(folder / name)) for name in _included(output, errors)]
    if status == 0 and (foreign := recognise(output)):
        messages.append(
            Message("error", f"{program.name} wrote {foreign.name}, not LLVM IR. {foreign.advice}")
        )
    elif status == 0 and output.strip():
        return Compilation(output, messages, included)
    if not any(message.severity == "error" for message in messages):
        said = " ".join(_INCLUDED.sub("", errors).split())[:500] or "it printed nothing"
        messages.append(Message("error", f"{program.name} ended with status {status}: {said}"))
    elif _SPARE_HEADERS / "hlsl.h" in included and any("undeclared" in each.text for each in messages):
        messages.append(Message("warning", _LACKS_HEADERS))
    elif "unable to create target" in errors:
        messages.append(Message("warning", _LACKS_BACK_END))
    return Compilation("", messages, included)


def _included(output: str, errors: str) -> list[str]:
    """Clang lists them as it goes, and DXC embeds them among the last of its lines."""
    start = output.find("\n!dx.source.contents")
    embedded = embedded_sources(Source.parse(output[start:]).modules[0].symbols) if start >= 0 else ()
    return [*_INCLUDED.findall(errors), *(file.path for file in embedded)]


def _run(command: list[str], folder: Path) -> tuple[int, str, str]:
    """Output goes to files, so that a runaway compiler fills no memory of ours."""
    deadline, name = time.monotonic() + MAX_COMPILE_SECONDS, os.path.basename(command[0])
    with (folder / "output").open("w+b") as output, (folder / "errors").open("w+b") as errors:
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise LoadError(f"cannot run {command[0]}: {error.strerror}") from error
        try:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
                checkpoint()
                if max(os.fstat(file.fileno()).st_size for file in (output, errors)) > MAX_FILE_BYTES:
                    raise LoadError(f"{name} wrote more than shaderlens's limit of {MAX_FILE_BYTES >> 20} MB")
                if time.monotonic() > deadline:
                    raise LoadError(f"{name} took longer than shaderlens's limit of {MAX_COMPILE_SECONDS} s")
        finally:
            process.kill()
            process.wait()
        output.seek(0)
        errors.seek(0)
        return process.returncode, decode(output.read()), decode(errors.read())
