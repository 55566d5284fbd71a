"""Print the D3D12_SO_DECLARATION_ENTRY array and strides for a shader's outputs.

Captures every output unless --semantics chooses some. Exits 2, with the reason, for an impossible layout.

    shaderlens stream-output skin.ll --semantics SV_Position.xyz,NORMAL,TEXCOORD1:1
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from shaderlens.model.source import Source
from shaderlens.passes.signatures.calls import Side
from shaderlens.passes.signatures.rows import Row, signatures_of
from shaderlens.passes.signatures.shaders import SignatureError, described, entry_points, require_signatures
from shaderlens.passes.signatures.stream_output import CHOICE_SYNTAX, STREAMING_STAGES, Declaration, declare
from shaderlens_server.cli.console import CLEAN, CommandError, json_text
from shaderlens_server.cli.files import load
from shaderlens_server.cli.options import WITH_COMMAS, SettingsFinder, add_compiler_options


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a vertex, domain or geometry shader; - is standard input"
    )
    parser.add_argument(
        "--semantics",
        default=[],
        metavar="LIST",
        help=f"in order, with commas, each {CHOICE_SYNTAX}",
        **WITH_COMMAS,
    )
    parser.add_argument(
        "--buffers", type=int, metavar="N", help="1 to 4 (default: as many as the slots need)"
    )
    parser.add_argument("--entry", metavar="NAME", help="the entry point, where there are several")
    parser.add_argument("--format", choices=("cpp", "json"), default="cpp", help="default: cpp")
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="--format json")
    add_compiler_options(parser)


def run(arguments: Namespace) -> int:
    source = load(arguments.file, SettingsFinder(arguments).for_file(arguments.file))
    try:
        declaration = declare(_outputs(source, arguments.entry), arguments.semantics, arguments.buffers)
    except SignatureError as error:
        raise CommandError(f"{arguments.file}: {error}") from error
    if arguments.format == "json":
        entries = [entry._asdict() for entry in declaration.entries]
        print(json_text({"entries": entries, "strides": declaration.strides}))
    else:
        print(*_cpp(declaration), sep="\n")
    return CLEAN


def _outputs(source: Source, name: str | None) -> list[Row]:
    found = entry_points(source, name)
    streaming = [(module, entry) for module, entry in found if entry.stage in STREAMING_STAGES]
    if not streaming:
        raise SignatureError(
            f"only vertex, domain and geometry shaders stream out; it has {described(found)}"
        )
    if len(streaming) > 1:
        raise SignatureError(f"choose with --entry; it has {described(streaming)}")
    require_signatures(*streaming[0])
    return signatures_of(*streaming[0]).rows[Side.OUTPUT]


def _cpp_string(text: str) -> str:
    """Octal escapes, since a hexadecimal one would swallow the letters after it."""
    escaped = (chr(b) if bytes([b]).isalnum() or b == ord("_") else f"\\{b:03o}" for b in text.encode())
    return f'"{"".join(escaped)}"'


def _cpp(declaration: Declaration) -> Iterator[str]:
    yield "static const D3D12_SO_DECLARATION_ENTRY soEntries[] = {"
    yield "    // Stream, SemanticName, SemanticIndex, StartComponent, ComponentCount, OutputSlot"
    for entry in declaration.entries:
        fields = entry._replace(semantic_name=_cpp_string(entry.semantic_name))
        yield f"    {{ {', '.join(map(str, fields))} }},"
    yield "};"
    yield f"static const UINT soStrides[] = {{ {', '.join(map(str, declaration.strides))} }};"
