"""Show register pressure: the curve, variable pools, instruction mix and memory.

This measures the IR, not a driver's final allocation. To fail on a budget, use `check --pressure-budget`.

    shaderlens pressure blur.ll --svg -o blur.svg
"""

import shutil
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import groupby

from shaderlens.base.wording import plural
from shaderlens.ide.reports.pressure_chart import headline, svg_chart, text_chart
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.decode.glossary import naming_in
from shaderlens.passes.pressure.curve import line_number, pressure_of
from shaderlens.passes.pressure.figures import figures
from shaderlens.passes.pressure.memory import groupshared_bytes, local_array_bytes, payload_bytes
from shaderlens.passes.pressure.mix import instruction_mix
from shaderlens.passes.pressure.peak import (
    MOST_LISTED,
    LiveValue,
    live_at_peak,
    source_names,
    split_text,
    varying_pressure,
)
from shaderlens.passes.pressure.pools import POOL_SLOTS
from shaderlens_server.cli.choices import chosen_functions
from shaderlens_server.cli.console import CLEAN, json_text, table
from shaderlens_server.cli.files import load
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options, add_settings_options
from shaderlens_server.cli.output import require_other_file, write_output

_MARGIN, _NARROWEST, _WIDEST = 12, 20, 120


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument("--function", metavar="NAME", help="default: every function")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--svg", action="store_true", help="draw the curves as SVG")
    style.add_argument("--json", action="store_true", help="the figures, one module a line")
    parser.add_argument("-o", "--output", default="-", metavar="OUT", help="default: standard output")
    add_compiler_options(parser)
    add_settings_options(parser, "check.pressureBudget")


def run(arguments: Namespace) -> int:
    settings = SettingsFinder(arguments).for_file(arguments.file)
    require_other_file(arguments.output, arguments.file)
    chosen = chosen_functions(arguments.file, load(arguments.file, settings).modules, arguments.function)
    by_module = {module: [f for _, f in group] for module, group in groupby(chosen, lambda pair: pair[0])}
    if arguments.svg:
        text = svg_chart(chosen, settings.pressure_budget)
    elif arguments.json:
        text = "".join(json_text(figures(*pair)) + "\n" for pair in by_module.items())
    else:
        parts = (part for pair in by_module.items() for part in _report(*pair, settings.pressure_budget))
        text = "\n\n".join(filter(None, parts)) + "\n"
    write_output(arguments.output, text.encode())
    return CLEAN


def _report(module: Module, functions: list[Function], budget: int) -> Iterator[str]:
    layout = module.data_layout
    width = min(max(shutil.get_terminal_size().columns - _MARGIN, _NARROWEST), _WIDEST)
    for function in functions:
        yield headline(module, function, budget)
        yield "\n".join(f"  {line}" for line in text_chart(module, function, width))
        if live := live_at_peak(module, function):
            yield f"  Live at the peak, the longest-lived first: {split_text(live)}"
            yield table([("value", "lanes", "lines", "source"), *_live_rows(module, function, live)])
        if pools := list(_pool_rows(module, function)):
            yield table([("pool", "variables", "slots", "fullest at", ""), *pools])
        mix = ", ".join(f"{count:,} {work}" for work, count in instruction_mix(function).items())
        lanes, position = varying_pressure(module, function).peak
        facts = [
            ("varying peak", f"{plural(lanes, 'lane')} at line {line_number(module, function, position)}"),
            ("instructions", mix),
            ("local arrays", plural(local_array_bytes(function, module, layout), "byte")),
            ("payload", plural(payload_bytes(function, module, layout), "byte")),
        ]
        caveat = [("note", "some lines do not parse, and are not counted")] if function.is_broken else []
        yield table(facts + caveat)
    yield f"groupshared memory: {plural(groupshared_bytes(module, layout), 'byte')}"


def _live_rows(module: Module, function: Function, live: list[LiveValue]) -> Iterator[tuple[str, ...]]:
    naming = naming_in(module, function)
    for value in live[:MOST_LISTED]:
        first, last = (line_number(module, function, position) for position in value.range)
        sources = ", ".join(source_names(value, naming, module, function))
        yield value.title, f"{value.lanes:,} {value.kind}", f"{first} to {last}", sources
    if len(live) > MOST_LISTED:
        yield f"and {len(live) - MOST_LISTED:,} more", "", "", ""


def _pool_rows(module: Module, function: Function) -> Iterator[tuple[str, ...]]:
    for pool, (slots, position) in pressure_of(function, module.types).slots.items():
        variables = f"{pool.prefix}0" + (f" to {pool.prefix}{slots - 1}" if slots > 1 else "")
        spills = f"would spill: a pool has {POOL_SLOTS} slots" if slots > POOL_SLOTS else ""
        yield pool.name, variables, str(slots), f"line {line_number(module, function, position)}", spills
