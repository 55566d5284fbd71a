"""Lower a module to SPIR-V with LLVM 22's back end, and classify the instructions.

The result is that of `llc -O0`. Exits 1 when the back end cannot lower the module.

    shaderlens spirv average.ll -o average.spv
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from shaderlens.passes.spirv.target import has_spirv_triple
from shaderlens_server.cli.choices import chosen_modules
from shaderlens_server.cli.console import CLEAN, FAILED, FOUND_ERRORS, complain
from shaderlens_server.cli.files import load
from shaderlens_server.cli.options import (
    WITH_COMMAS,
    SettingsFinder,
    add_compiler_options,
    add_settings_options,
)
from shaderlens_server.cli.output import require_other_file, write_output
from shaderlens_server.llvm.availability import has_llvm


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument("-o", "--output", metavar="OUT", help="write the binary there; print only the counts")
    parser.add_argument(
        "--extension",
        default=[],
        metavar="NAMES",
        help="extensions that the back end may use, with commas; adds to the setting spirv.extensions",
        **WITH_COMMAS,
    )
    parser.add_argument(
        "--module", type=int, metavar="N", help="counts from 1; default: the first for SPIR-V"
    )
    add_compiler_options(parser)
    add_settings_options(parser)


def run(arguments: Namespace) -> int:
    from shaderlens_server.llvm.spirv import NoSpirv, assembly, binary  # `--help` imports every command.

    name, output = arguments.file, arguments.output
    require_other_file(output or "-", name)
    settings = SettingsFinder(arguments).for_file(name)
    added = (word.removeprefix("+") for word in arguments.extension)
    settings = replace(settings, spirv_extensions=(*settings.spirv_extensions, *added))
    modules = chosen_modules(name, load(name, settings).modules, arguments.module)
    module = next(filter(has_spirv_triple, modules), modules[0])
    try:
        lowered = assembly(module, settings)
        if output:
            write_output(output, binary(module, settings))
    except NoSpirv as failure:
        complain(f"{name}: {failure}")
        return FOUND_ERRORS if has_spirv_triple(module) and has_llvm() else FAILED
    if output != "-":
        print(lowered.summary() if output else lowered.listing(), end="")
    return CLEAN
