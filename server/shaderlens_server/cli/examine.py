"""What `check`, `report` and `diff` learn from one file. This is the work of the other processes."""

import hashlib
import os
from collections import deque
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from shaderlens.base.registry import log
from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.model.source import Source
from shaderlens.rules.diagnose import diagnose
from shaderlens.rules.repeats import once_per_statement
from shaderlens.syntax.foreign import LEX_SCANNER, UNKNOWN_FORMATS, Foreign
from shaderlens.syntax.statements import Form
from shaderlens_server.cli.cache import product_identity
from shaderlens_server.cli.console import CommandError
from shaderlens_server.cli.files import NotLlvmText, loaded_from, read_bytes
from shaderlens_server.cli.records import Record, subject_of
from shaderlens_server.cli.walker import has_shader_suffix
from shaderlens_server.llvm.verdicts import llvm_diagnostics
from shaderlens_server.loader.errors import LoadError
from shaderlens_server.loader.hlsl import as_shown
from shaderlens_server.loader.load import read_file, related_files
from shaderlens_server.loader.search import OUTPUT_SUFFIXES

_WITHOUT_LLVM = "Pass --no-verifier to check without it."

_recent_forms: deque[Form] = deque(maxlen=20_000)
"""A project's shaders share most forms. While one lives, it is not parsed and judged again."""


class Wanted(NamedTuple):
    findings: bool = True
    survey: bool = False
    fixes: bool = False
    every_cause: bool = False


class Job(NamedTuple):
    name: str
    settings: Settings
    wanted: Wanted
    may_be_other: bool
    """Whether it was found rather than asked for, so that another format is skipped."""


class Result(NamedTuple):
    records: tuple[Record, ...] = ()
    surveys: tuple[dict[str, Any], ...] = ()
    """One for each module."""
    failures: tuple[str, ...] = ()
    """Why the result is missing or incomplete."""
    skipped: str = ""
    """What the file is, where it is no shader."""
    fixed: tuple[str, ...] = ()
    key: bytes = b""
    """Under which it may be cached."""


def cache_key(job: Job, data: bytes) -> bytes:
    """Empty for a result that depends on more than can be listed here, such as HLSL's on its compiler."""
    if not has_shader_suffix(job.name):
        return b""
    digest = hashlib.sha256(_context(product_identity(), job.settings, job.wanted._replace(fixes=False)))
    digest.update(hashlib.sha256(data).digest())
    try:
        for path in filter(os.path.isfile, related_files(job.name, data, job.settings)):
            digest.update(os.fsencode(path) + hashlib.sha256(read_file(str(path))).digest())
    except LoadError:
        return b""
    return digest.digest()


@cache
def _context(product: str, settings: Settings, wanted: Wanted) -> bytes:
    return hashlib.sha256(ascii((product, settings, wanted)).encode()).digest()


def examine(job: Job) -> Result:
    try:
        return _examined(job)
    except Exception as error:  # One file must not cost the results of thousands.
        log.exception("%s could not be examined", printable(job.name))
        return Result(failures=(f"{job.name}: a fault in shaderlens: {type(error).__name__}: {error}",))


def _examined(job: Job) -> Result:
    fixed: tuple[str, ...] = ()
    try:
        data = read_bytes(job.name)
        if job.wanted.fixes:
            from shaderlens_server.cli.fixing import fix_file  # Most runs do without it.

            data, fixed = fix_file(job.name, data, job.settings)
        source = require_code(job.name, loaded_from(job.name, data, job.settings))
    except NotLlvmText as error:
        is_skipped = job.may_be_other and _shares_suffix(error.foreign, job.name.lower())
        return Result(skipped=error.foreign.name) if is_skipped else _failed(error)
    except CommandError as error:
        return _failed(error)
    _recent_forms.extend(form for module in source.modules for run in module.runs for form in run.by_form)
    result = _findings(job, source) if job.wanted.findings else Result()
    if job.wanted.survey:
        from shaderlens.ide.reports.survey import survey

        result = result._replace(surveys=tuple(survey(m) | {"bytes": len(data)} for m in source.modules))
    # The back end may have failed for a passing reason, such as a lack of memory.
    is_lasting = not (
        result.failures or any(r.diagnostic.code == "SpirvBackEndFailed" for r in result.records)
    )
    return result._replace(fixed=fixed, key=cache_key(job, data) if is_lasting else b"")


def _shares_suffix(foreign: Foreign, name: str) -> bool:
    """Rather than being what a failed build, or a checkout without Git LFS, left under a shader's name."""
    if name.endswith(".ll"):
        return foreign is LEX_SCANNER
    return not (foreign in UNKNOWN_FORMATS and name.endswith(OUTPUT_SUFFIXES))


def _failed(error: CommandError) -> Result:
    return Result(failures=(str(error),))


def require_code(name: str, source: Source) -> Source:
    if not any(module.runs for module in source.modules):
        raise CommandError(f"{name}: the file holds no code, which is what a failed compile leaves")
    return source


def _findings(job: Job, source: Source) -> Result:
    settings = replace(job.settings, lists_every_cause=job.wanted.every_cause)
    own = diagnose(source, settings)
    failures = [found.message for found in own if found.is_failure]
    late = llvm_diagnostics(
        source, settings, own, lambda why: failures.append(f"{why} {_WITHOUT_LLVM}"), is_one_of_many=True
    )
    found = sorted(
        (replace(d, fixes=()) for d in (*own, *late) if not d.is_failure), key=lambda d: d.range.start
    )
    merged = once_per_statement(found)
    records = map(Record, as_shown(merged, source), (subject_of(each, source) for each in merged))
    return Result(tuple(records), failures=tuple(f"{job.name}: {why}" for why in dict.fromkeys(failures)))
