"""Builds small DXIL modules around the lines that a test is about."""

from shaderlens.model.operations import is_dxil_call
from shaderlens.model.source import Source


def dxil(body, *, profile="ps_6_6", validator=8, properties="null", resources="null", rest=""):
    stage, major, minor = profile.split("_")
    code = f"define void @main() {{\n{body}\n  ret void\n}}\n{rest}\n"
    forms = [i.form for function in Source.parse(code).modules[0].functions for i in function.instructions]
    declarations = {
        f"declare {form.type} {form.callee_name}({', '.join(operand.type.text for operand in form.operands)})\n": None
        for form in filter(is_dxil_call, forms)
    }
    return f"""target triple = "dxil-ms-dx"
%dx.types.Handle = type {{ i8* }}
%dx.types.ResRet.f32 = type {{ float, float, float, float, i32 }}
%Texels = type {{ <4 x float> }}
{code}{"".join(declarations)}!dx.version = !{{!90}}
!dx.valver = !{{!91}}
!dx.shaderModel = !{{!92}}
!dx.entryPoints = !{{!93}}
!90 = !{{i32 1, i32 {minor}}}
!91 = !{{i32 1, i32 {validator}}}
!92 = !{{!"{stage}", i32 {major}, i32 {minor}}}
!93 = !{{void ()* @main, !"main", null, {resources}, {properties}}}
"""


def uavs(kind, count=1):
    """A resource list with one array of UAVs. Kind 2 is a Texture2D, 11 a raw buffer."""
    record = f'!{{i32 0, %Texels* undef, !"Out", i32 0, i32 0, i32 {count}, i32 {kind}, i1 false, i1 false, i1 false, !{{i32 0, i32 9}}}}'
    return f"!{{null, !{{{record}}}, null, null}}"


def debug_build(statements, file="shade.hlsl", **options):
    """A module with embedded source. `statements` gives each HLSL line its instructions."""
    body = [
        f"{instruction}, !dbg !{100 + line}"
        for line, instructions in enumerate(statements.values(), 1)
        for instruction in instructions
    ]
    source = "".join(f"{text}\\0A" for text in statements).replace('"', "\\22")
    nodes = [
        "!dx.source.contents = !{!80}",
        f'!80 = !{{!"{file}", !"{source}"}}',
        f'!81 = !DIFile(filename: "{file}", directory: "")',
        '!82 = !DISubprogram(name: "main", scope: !81, file: !81, line: 1)',
        *(
            f"!{100 + n} = !DILocation(line: {n}, column: 5, scope: !82)"
            for n in range(1, len(statements) + 1)
        ),
    ]
    return dxil("\n".join(body), rest="\n".join(nodes), **options)
