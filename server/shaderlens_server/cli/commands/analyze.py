"""Report each file's shader flags, functions and diagnostics."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from shaderlens.base.settings import Settings
from shaderlens.base.wording import printable
from shaderlens.ide.overview.tables import container_tables
from shaderlens.ide.phrases.flags import flag_names, module_summary
from shaderlens.ide.reports.facts import diagnostic_json, file_json, module_json
from shaderlens.ide.reports.pix import debugger_rows
from shaderlens.ide.reports.uniformity import uniformity_report
from shaderlens.model.enums import version_text
from shaderlens.model.module import Module
from shaderlens.model.source import Source
from shaderlens.passes.flags.catalog import mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.printer import llvm_listing
from shaderlens.rules.diagnose import Diagnostic, diagnose, locate
from shaderlens.rules.repeats import once_per_statement
from shaderlens_server.cli.console import CLEAN, FAILED, CommandError, complain, json_text, table
from shaderlens_server.cli.files import load
from shaderlens_server.cli.findings import as_text
from shaderlens_server.cli.options import (
    DIAGNOSTIC_SETTINGS,
    SettingsFinder,
    add_compiler_options,
    add_settings_options,
)
from shaderlens_server.cli.walker import expanded
from shaderlens_server.llvm.availability import NOT_INSTALLED, has_llvm
from shaderlens_server.loader.hlsl import as_shown


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    parser.add_argument(
        "--format",
        choices=("table", "json", "llvm"),
        default="table",
        help="llvm is the text of print-dx-shader-flags",
    )
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="one object a line")
    parser.add_argument("--variables", action="store_true", help="add each value's variable to the JSON")
    parser.add_argument("--spirv", action="store_true", help="add SPIR-V capabilities to the JSON")
    parser.add_argument("--uniformity", action="store_true", help="add the values that can differ in a wave")
    add_compiler_options(parser)
    add_settings_options(parser, *DIAGNOSTIC_SETTINGS)


def run(arguments: Namespace) -> int:
    if (arguments.variables or arguments.spirv) and arguments.format != "json":
        raise CommandError("--variables and --spirv add to the JSON, so they need --json")
    if arguments.spirv and not has_llvm():  # A null would say that the back end cannot lower the module.
        raise CommandError(f"--spirv {NOT_INSTALLED}")
    finder, status = SettingsFinder(arguments), CLEAN
    for name, _, unlisted in expanded(arguments.files):
        settings = finder.for_file(name)
        try:
            if unlisted:
                raise CommandError(f"{name}: {unlisted}")
            source = load(name, settings)
        except CommandError as error:
            complain(str(error))
            status = FAILED
            continue
        diagnostics = [] if arguments.format == "llvm" else diagnose(source, settings)
        for failure in (found for found in diagnostics if found.is_failure):
            complain(f"{name}: {failure.message}")
            status = FAILED
        if arguments.format == "json":
            print(_json(name, source, diagnostics, settings, arguments))
        elif arguments.format == "llvm":
            print(
                *(line for module in source.modules for line in llvm_listing(module_flags(module))), sep="\n"
            )
        else:
            print(*_report(name, source, diagnostics, settings, arguments.uniformity), sep="\n")
    return status


def _json(
    name: str, source: Source, diagnostics: list[Diagnostic], settings: Settings, arguments: Namespace
) -> str:
    reports = [
        module_json(module, diagnostics, arguments.variables, arguments.uniformity)
        for module in source.modules
    ]
    for module, report in zip(source.modules, reports, strict=True):
        if settings.root_signature or module.may_have_root_signature:
            from shaderlens.ide.reports.container import container_json  # Text does without the readers.

            report |= container_json(module, settings)
    if arguments.spirv:
        from shaderlens_server.llvm.spirv import (  # Most runs do without it.
            back_end_failure,
            requirements_json,
        )

        for module, report in zip(source.modules, reports, strict=True):
            report["spirv"] = requirements_json(module, settings)
            failures = locate(back_end_failure(module, settings), source, settings)
            report["diagnostics"] += map(diagnostic_json, failures)
    return json_text(file_json({"file": name}, source.modules, reports))


def _report(
    name: str, source: Source, diagnostics: list[Diagnostic], settings: Settings, uniformity: bool
) -> Iterator[str]:
    for module in source.modules:
        part = f" ({module.title})" if module.title else ""
        yield printable(f"{name}{part}: {module_summary(module)}")
        yield table(_rows(module))
        if rows := list(debugger_rows(module)):
            yield from ("PIX's debugger", table(rows))
        for section in container_tables(module, settings):
            yield from (section.title, table(row.cells for row in section.rows))
        if uniformity:
            yield from uniformity_report(module)
    for diagnostic in as_shown(once_per_statement(diagnostics), source):
        yield from as_text(name, diagnostic)


def _rows(module: Module) -> Iterator[tuple[str, ...]]:
    flags, declared = module_flags(module), module.declared_flags
    yield "", "mask", "model", "flags"
    yield "module", mask_text(flags.mask), "", flag_names(flags.mask, module.dialect)
    if declared and declared.mask != flags.mask:
        yield "declared", mask_text(declared.mask), "", flag_names(declared.mask, module.dialect)
    for function, result in flags.functions.items():
        model = version_text(result.minimum_model.model) if result.minimum_model else ""
        names = flag_names(result.mask, module.dialect) + ("" if result.is_reachable else " (unreachable)")
        yield (
            f"@{function.title}" if function.header else function.title,
            mask_text(result.mask),
            model,
            names,
        )
