"""Diagnostics as a SARIF 2.1.0 log."""

from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import quote

from shaderlens.base.version import VERSION
from shaderlens.ide.markdown import to_plain
from shaderlens.model.debug_info.frames import SourceFrame
from shaderlens.rules.diagnose import Diagnostic
from shaderlens.rules.manual import explain_rule
from shaderlens.rules.rule import Rule, all_rules
from shaderlens.syntax.document import Range
from shaderlens_server.cli.console import json_text
from shaderlens_server.cli.findings import LEVELS, SourcePaths, origin_text

Json = dict[str, Any]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_STANDARD_INPUT = {"roles": ["standardStream"], "description": {"text": "Standard input"}}


def as_sarif(
    found: Sequence[tuple[str, Diagnostic]], failures: Sequence[tuple[str, str]], sources: SourcePaths
) -> str:
    codes = sorted({diagnostic.code for _, diagnostic in found})
    notifications = [
        {"level": "error", "message": _message(message), "locations": [_location(name)]}
        for name, message in failures
    ]
    run = {
        "tool": {
            "driver": {
                "name": "shaderlens",
                "version": VERSION,
                "rules": [_rule(all_rules()[c]) for c in codes],
            }
        },
        "invocations": [{"executionSuccessful": not failures, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(name, diagnostic, sources) for name, diagnostic in found],
    }
    if any(name == "-" for name, _ in (*found, *failures)):
        run["artifacts"] = [_STANDARD_INPUT]
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _doubled(text: str) -> str:
    """A single brace would open a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")


def _message(text: str) -> Json:
    """Square brackets could make a link."""
    return {"text": _doubled(text).replace("](", "\\](")}


def _rule(rule: Rule) -> Json:
    explanation, entry = " ".join(to_plain(rule.explanation).split()), explain_rule(rule)
    return {
        "id": rule.name,
        "shortDescription": _message(explanation.partition(". ")[0].removesuffix(".") + "."),
        "fullDescription": _message(explanation),
        "help": {**_message(to_plain(entry)), "markdown": _doubled(entry)},
        "defaultConfiguration": {"level": LEVELS.get(rule.severity, "note")},
    }


def _result(name: str, diagnostic: Diagnostic, sources: SourcePaths) -> Json:
    location = _location(name, _region(diagnostic.range))
    related = [
        _location(name, _region(where)) | {"message": _message(text)} for where, text in diagnostic.notes
    ]
    if origin := diagnostic.origin:
        path = sources.of(name, origin)
        written = _location(path or origin.source_file.path, _source_region(origin))
        if path:
            related.insert(0, location | {"message": _message("The compiled code.")})
            location = written
        else:
            related.insert(0, written | {"message": _message(origin_text(origin))})
    return {
        "ruleId": diagnostic.code,
        "level": LEVELS.get(diagnostic.severity, "note"),
        "message": _message(diagnostic.message),
        "locations": [location],
        "relatedLocations": [{"id": number, **each} for number, each in enumerate(related)],
    }


def _region(where: Range) -> Json:
    keys = ("startLine", "startColumn", "endLine", "endColumn")
    return dict(zip(keys, (n + 1 for n in (*where.start, *where.end)), strict=True))


def _source_region(origin: SourceFrame) -> Json:
    return {"startLine": max(origin.line, 1), "startColumn": max(origin.column, 1)}


def _location(name: str, region: Json | None = None) -> Json:
    # Standard input has no URI, only its place among the run's artifacts.
    artifact = {"index": 0} if name == "-" else {"uri": _uri(name)}
    return {"physicalLocation": {"artifactLocation": artifact} | ({"region": region} if region else {})}


def _uri(name: str) -> str:
    """Debug info may hold a path of Windows's on any system."""
    if PureWindowsPath(name).drive.endswith(":") and PureWindowsPath(name).is_absolute():
        return "file:///" + quote(PureWindowsPath(name).as_posix(), "/:", errors="surrogateescape")
    path = Path(name)
    return path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
