"""Which parts a container must, may and must not have, and those that take a few lines to check."""

from collections import Counter
from collections.abc import Iterator

from shaderlens.base.wording import listed
from shaderlens.binary.container import PURPOSES, program_version, region
from shaderlens.binary.errors import Corrupt
from shaderlens.binary.parts.features import read_features
from shaderlens.model.container import Container, Part
from shaderlens.model.enums import Stage, version_text
from shaderlens.model.module import Module
from shaderlens.passes.container.library import runtime_data_problems
from shaderlens.passes.container.pipeline import pipeline_problems
from shaderlens.passes.container.problems import Fault, Problem
from shaderlens.passes.container.signatures import signature_problems
from shaderlens.passes.flags.catalog import feature_mask, features_in

_ANYWHERE = {"DXIL", "ILDB", "ILDN", "HASH", "SFI0", "STAT", "RDEF", "PRIV"}
_IN_A_LIBRARY = {"RDAT", "VERS"}
_IN_A_SHADER = {"ISG1", "OSG1", "PSG1", "PSV0", "RTS0"}
_SIGNATURES = ("ISG1", "OSG1", "PSG1")
_WITH_THIRD_SIGNATURE = (Stage.HULL, Stage.DOMAIN, Stage.MESH)
_HASH_SIZE, _VERSION_HEADER_SIZE = 20, 16


def container_problems(module: Module, container: Container) -> Iterator[Problem]:
    shader = module.shader
    is_library = shader.stage is Stage.LIBRARY
    if not is_library and len(shader.entries) != 1:  # The rules on metadata say why.
        return
    counts = Counter(part.name for part in container.parts)
    for part in filter(None, map(container.part, counts)):
        if counts[part.name] > 1:
            yield Problem(
                Fault.REPEATED, f"The container has {counts[part.name]} {part.name} parts. Keep one."
            )
        if part.name not in _ANYWHERE | (_IN_A_LIBRARY if is_library else _IN_A_SHADER):
            holder = "a library" if is_library else "a shader"
            yield Problem(
                Fault.MISPLACED, f"The container of {holder} cannot have a part named {part.name}. Remove it."
            )
            continue
        try:
            yield from _part_problems(module, part)
        except Corrupt as error:
            yield Problem(Fault.MALFORMED if part.name == "PSV0" else Fault.DIFFERS, f"T{str(error)[1:]}")
    needed = ["RDAT"] if is_library else ["SFI0", "ISG1", "OSG1", "PSV0"]
    if shader.stage in _WITH_THIRD_SIGNATURE and shader.entries[0].patch_constants:
        needed.append("PSG1")
    for name in needed:
        if name not in counts:
            yield Problem(Fault.MISSING, f"The container lacks its {name} part, the {PURPOSES[name]}.")


def _part_problems(module: Module, part: Part) -> Iterator[Problem]:
    shader = module.shader
    if part.name == "PSG1" and shader.stage not in _WITH_THIRD_SIGNATURE:
        yield Problem(Fault.DIFFERS, "Only a hull, domain or mesh shader has a PSG1 part. Remove it.")
    elif part.name in _SIGNATURES:
        yield from signature_problems(module, part, _SIGNATURES.index(part.name))
    elif part.name == "PSV0":
        yield from pipeline_problems(module, region(part))
    elif part.name == "RDAT":
        yield from runtime_data_problems(module, region(part))
    elif part.name == "SFI0":
        yield from _feature_problems(module, part)
    elif part.name in ("DXIL", "ILDB"):
        _, major, minor = program_version(region(part))
        if shader.model and shader.model != (major, minor):
            stated = f"The header of the {part.name} part says shader model {major}.{minor}"
            yield Problem(
                Fault.PROGRAM_VERSION,
                f"{stated}, and the module {version_text(shader.model)}.",
                "!dx.shaderModel",
            )
    elif part.name == "HASH" and len(part.data) != _HASH_SIZE:
        yield Problem(
            Fault.MISPLACED, f"The HASH part has {len(part.data):,} bytes, and must have {_HASH_SIZE}."
        )
    elif part.name == "VERS" and not _is_compiler_version(part.data):
        yield Problem(
            Fault.MISPLACED, "The VERS part must hold a header and at most two strings, padded with NULs."
        )


def _feature_problems(module: Module, part: Part) -> Iterator[Problem]:
    declared = module.declared_flags
    if declared is None:
        return
    found, expected = read_features(region(part)), feature_mask(declared.mask)
    if len(part.data) != 8:
        yield Problem(Fault.DIFFERS, f"The SFI0 part has {len(part.data):,} bytes, and must have 8.")
    elif found != expected:
        changes = [
            f"{verb} {listed([flag.dxc_name for flag in features_in(bits)] or [f'the bits {bits:#x}'])}"
            for verb, bits in (("lacks", expected & ~found), ("adds", found & ~expected))
            if bits
        ]
        message = (
            f"The feature info (SFI0) {listed(changes)}: it is {found:#x}, and the flags give {expected:#x}."
        )
        yield Problem(Fault.DIFFERS, message, (declared.properties or declared.entry).name)


def _is_compiler_version(data: bytes) -> bool:
    size = int.from_bytes(data[12:_VERSION_HEADER_SIZE], "little")
    strings, padding = data[_VERSION_HEADER_SIZE:][:size], data[_VERSION_HEADER_SIZE + size :]
    is_sized = len(data) == _VERSION_HEADER_SIZE + size + -size % 4
    return is_sized and not any(padding) and not any(strings[-1:]) and strings.count(0) <= 2
