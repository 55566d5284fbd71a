"""Generates valid DXIL of about a given number of lines, in the shapes that strain different passes."""

from collections.abc import Callable, Iterator

_METADATA = """declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!0 = !{i32 1, i32 0}
!1 = !{i32 1, i32 8}
!2 = !{!"ps", i32 6, i32 0}
!3 = !{void ()* @main, !"main", !4, null, null}
!4 = !{!5, !6, null}
!5 = !{!7}
!6 = !{!8}
!7 = !{i32 0, !"X", i8 9, i8 0, !9, i8 2, i32 1, i8 1, i32 0, i8 0, null}
!8 = !{i32 0, !"SV_Target", i8 9, i8 16, !9, i8 0, i32 1, i8 1, i32 0, i8 0, null}
!9 = !{i32 0}"""
_START = """define void @main() {
b0:
  %v0 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)"""


def _end(value: str) -> str:
    return f"  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float {value})\n  ret void\n}}"


def long_block(lines: int, debug: bool = False) -> Iterator[str]:
    yield _START
    for n in range(1, lines):
        yield f"  %v{n} = fadd fast float %v{n - 1}, %v{max(n - 9, 0)}" + f", !dbg !{n + 20}" * debug
    yield _end(f"%v{lines - 1}")


def many_blocks(lines: int) -> Iterator[str]:
    yield _START
    for n in range(1, count := lines // 7):
        yield f"  %c{n} = fcmp olt float %v{n - 1}, 1.0\n  br i1 %c{n}, label %t{n}, label %b{n}"
        yield f"t{n}:\n  %s{n} = fmul fast float %v{n - 1}, %v0\n  br label %b{n}"
        yield f"b{n}:\n  %v{n} = phi float [ %s{n}, %t{n} ], [ %v{n - 1}, %b{n - 1} ]"
    yield _end(f"%v{count - 1}")


def deep_loops(lines: int) -> Iterator[str]:
    yield _START
    for n in range(1, depth := lines // 7):
        yield f"  br label %b{n}\nb{n}:\n  %v{n} = phi float [ %v{n - 1}, %b{n - 1} ], [ %w{n}, %e{n} ]"
    yield f"  %w{depth} = fadd fast float %v{depth - 1}, 1.0\n  br label %e{depth - 1}"
    for n in range(depth - 1, 0, -1):
        yield f"e{n}:\n  %w{n} = fmul fast float %w{n + 1}, 0.5\n  %c{n} = fcmp olt float %w{n}, 1.0"
        yield f"  br i1 %c{n}, label %b{n}, label %e{n - 1}"
    yield "e0:\n" + _end("%w1")


def many_functions(lines: int, chained: bool = False) -> Iterator[str]:
    for n in range(count := lines // 5):
        calls = chained and n + 1 < count
        step = f"call float @f{n + 1}(float %a)" if calls else "fadd fast float %a, %x"
        yield f"define float @f{n}(float %x) {{\n  %a = fmul fast float %x, %x"
        yield f"  %b = {step}\n  ret float %b\n}}"
    yield f"{_START}\n  %v1 = call float @f0(float %v0)\n{_end('%v1')}"


def debug_metadata(lines: int) -> Iterator[str]:
    yield from long_block(lines // 10, debug=True)
    yield '!10 = !DIFile(filename: "a.hlsl", directory: "")\n!11 = !DISubprogram(name: "main", file: !10)'
    for n in range(1, lines * 9 // 10):
        yield f"!{n + 20} = !DILocation(line: {n}, column: 3, scope: !11)"


def early_exits(lines: int) -> Iterator[str]:
    """One phi with an input for each exit, every other one undefined."""
    yield _START
    for n in range(1, count := lines // 3):
        yield f"  %c{n} = fcmp olt float %v0, {n}.0\n  br i1 %c{n}, label %end, label %b{n}\nb{n}:"
    inputs = ", ".join(f"[ {'undef' if n % 2 else '%v0'}, %b{n} ]" for n in range(count))
    yield f"  br label %end\nend:\n  %v1 = phi float {inputs}\n{_end('%v1')}"


def live_values(lines: int) -> Iterator[str]:
    """All are made before any is used, in blocks of a few lines."""
    yield _START
    for n in range(1, count := lines // 3):
        yield f"  %v{n} = fmul fast float %v0, %v0" + f"\n  br label %m{n}\nm{n}:" * (n % 4 == 0)
    yield "  %s0 = fadd fast float %v0, %v0"
    for n in range(1, count):
        yield f"  %s{n} = fadd fast float %s{n - 1}, %v{n}" + f"\n  br label %u{n}\nu{n}:" * (n % 4 == 0)
    yield _end(f"%s{count - 1}")


def type_chain(lines: int) -> Iterator[str]:
    """Named types, each holding the last, and a variable of each."""
    yield "%struct.T0 = type { float }"
    for n in range(1, count := lines // 2):
        yield f"%struct.T{n} = type {{ %struct.T{n - 1}, float }}"
    yield _START
    for n in range(count):
        yield f"  %a{n} = alloca %struct.T{n}"
    yield _end("%v0")


def long_lines(lines: int) -> Iterator[str]:
    """Four constant tables, each with an element for every four lines of the other shapes."""
    array = f"[{lines // 4} x float]"
    for n in range(4):
        elements = ", ".join(f"float {index}.5" for index in range(lines // 4))
        yield f"@table{n} = internal constant {array} [{elements}]"
    yield _START
    for n in range(4):
        yield f"  %t{n} = load float, float* getelementptr ({array}, {array}* @table{n}, i32 0, i32 1)"
        yield f"  %v{n + 1} = fadd fast float %v{n}, %t{n}"
    yield _end("%v4")


SHAPES: dict[str, Callable[[int], Iterator[str]]] = {
    "one long block": long_block,
    "many blocks": many_blocks,
    "deep loop nest": deep_loops,
    "many functions": many_functions,
    "long call chain": lambda lines: many_functions(lines, chained=True),
    "live values": live_values,
    "early exits": early_exits,
    "chain of types": type_chain,
    "debug metadata": debug_metadata,
    "long lines": long_lines,
}


def module_text(shape: str, lines: int) -> str:
    return "\n".join(['target triple = "dxil-ms-dx"', *SHAPES[shape](lines), _METADATA, ""])
