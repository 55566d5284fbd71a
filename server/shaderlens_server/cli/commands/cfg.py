"""Print a function's control-flow graph as Mermaid or DOT.

Blocks whose instructions cause shader flags are coloured and list those flags.

    shaderlens cfg blur.ll --format dot | dot -Tsvg > blur.svg
"""

from argparse import ArgumentParser, Namespace

from shaderlens.base.wording import listed
from shaderlens.ide.flow.diagrams import FORMATS, flow_text, main_function
from shaderlens_server.cli.choices import chosen_functions, chosen_modules, titles_of
from shaderlens_server.cli.console import CLEAN, CommandError
from shaderlens_server.cli.files import load
from shaderlens_server.cli.options import SettingsFinder, add_compiler_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument("--function", metavar="NAME", help="default: the only function or entry point")
    parser.add_argument("--format", choices=FORMATS, default="mermaid", help="default: mermaid")
    parser.add_argument(
        "--module", type=int, metavar="N", help="counts from 1; default: the first that has the function"
    )
    add_compiler_options(parser)


def run(arguments: Namespace) -> int:
    file, name = arguments.file, arguments.function
    modules = chosen_modules(
        file, load(file, SettingsFinder(arguments).for_file(file)).modules, arguments.module
    )
    chosen = chosen_functions(file, modules, name)
    if name is None:
        titles = titles_of([function for _, function in chosen])
        chosen = [(module, main) for module in modules if (main := main_function(module))]
        if not chosen:
            raise CommandError(f"{file}: choose a function with --function; it defines {titles}")
    module, function = chosen[0]
    overloads = dict.fromkeys(other.name for owner, other in chosen if owner is module)
    if len(overloads) > 1:
        raise CommandError(f"{name} is overloaded; give one of {listed(overloads, 'or')}")
    print(flow_text(module, function, arguments.format), end="")
    return CLEAN
