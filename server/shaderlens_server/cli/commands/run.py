"""Run shaders on the CPU, and report what a GPU hides.

  shaderlens run PIPELINE SHADER...   with a pipeline in the YAML of LLVM's offload test suite
  shaderlens run SHADER               with made-up inputs
  shaderlens run FILE.test            a whole test of that suite

Exits 1 when an entry of `Results` fails or there is a finding, and 2 when it cannot run.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from shaderlens.engine.limits import MAX_STEPS
from shaderlens_server.cli.options import add_compiler_options, add_settings_options


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("must be a whole number from 1")
    return int(text)


def _picture(text: str) -> tuple[str, str]:
    name, _, path = text.partition("=")
    if not (name and path):
        raise ArgumentTypeError("must be a buffer's name, `=` and a file")
    return name, path


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a pipeline and its shaders in order, or one shader")
    style = parser.add_mutually_exclusive_group()
    style.add_argument("--json", action="store_true", help="print the buffers and findings as one object")
    style.add_argument(
        "--format", choices=("text", "sarif", "github"), default="text", help="of the findings"
    )
    add("--no-findings", action="store_true", help="compute the results alone, which is faster")
    add("--rows", type=_positive, default=16, metavar="N", help="the most rows of each table (default: 16)")
    add("--png", type=_picture, action="append", default=[], metavar="NAME=FILE", help="save a texture")
    add(
        "--wave-size",
        type=int,
        choices=(4, 8, 16, 32, 64, 128),
        help="unless the shader fixes it (default: 32)",
    )
    add("--step-limit", type=_positive, default=MAX_STEPS, metavar="N", help=f"default: {MAX_STEPS:,}")
    add("--entry", default="", metavar="NAME", help="the entry point, where a library has several")
    add("--seed", type=int, default=0, metavar="N", help="of the made-up inputs (default: 0)")
    add("--init", action="store_true", help="write the made-up pipeline beside the shader, and run nothing")
    add_compiler_options(parser)
    add_settings_options(parser, "check.rootSignature", "source.pdbFolders", "rules")


def run(arguments: Namespace) -> int:
    from shaderlens_server.cli.runs import run_command  # `--help` must not wait for numpy.

    return run_command(arguments)
