"""Direct3D's messages about linkage and root signatures, and what they name in a shader."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from shaderlens.base.wording import lane_letters, listed, shortened
from shaderlens.model.entries import Element
from shaderlens.model.enums import ResourceClass, Stage
from shaderlens.model.module import Module
from shaderlens.passes.signatures.problems import Fault
from shaderlens.rules.validator.sites import name_span
from shaderlens.syntax.statements import Span

_ROOT_SIGNATURE = "ContainerRootSignatureIncompatible"
_NAME = r"(?P<name>\w{1,64})"
_STAGES = r"(?:(?P<earlier>\w+) \w+ - (?P<later>\w+) \w+ linkage error: [^.]{1,80}\. )?"
_SEMANTIC = rf"{_STAGES}Semantic '{_NAME}'"
_INDEX = r"(?P<index>\d{1,10})"
_BINDING = r"\((?P<binding>[^)]{1,120})\)"
_SENTENCES = (
    (Fault.MISSING_INPUT.value, rf"{_STAGES}The input stage requires Semantic/Index \({_NAME},{_INDEX}\)"),
    (Fault.MISSING_INPUT.value, f"expects to read an element with SemanticName/Index: '{_NAME}'/{_INDEX}"),
    (Fault.REGISTER.value, f"{_SEMANTIC} is defined for mismatched hardware registers"),
    (Fault.COMPONENTS.value, f"{_SEMANTIC} of the input stage has a hardware register component mask"),
    (Fault.TYPE.value, rf"{_SEMANTIC} [^.]{{0,80}}(?:component|data) type"),
    (Fault.UNWRITTEN.value, rf"{_SEMANTIC} is \w+ read by the downstream shader"),
    (_ROOT_SIGNATURE, f"Shader (?P<of>SRV|UAV|CBV|sampler) descriptor range {_BINDING}"),
    (_ROOT_SIGNATURE, rf"A [Ss]hader is declaring [^.]{{1,120}} descriptor (?P<of>SRV|UAV) {_BINDING}\."),
    (_ROOT_SIGNATURE, "Shader has root bindings but root signature uses a DENY flag"),
)
# People wrap these long messages, so a space stands for any white space.
_PATTERNS = [
    (rule, re.compile(rf"\b{words}[^.\[]{{0,160}}\.?(?:\s*\[[^\]]{{1,160}}\])?".replace(" ", r"\s+")))
    for rule, words in _SENTENCES
]
_NUMBER = re.compile(r"(ShaderRegister|RegisterSpace)=([0-9]{1,10})")
_CLASSES = dict(zip(("SRV", "UAV", "CBV", "sampler"), ResourceClass, strict=True))


class Direct3DMessage(NamedTuple):
    rule: str
    match: re.Match[str]

    @property
    def text(self) -> str:
        return " ".join(self.match[0].split())

    def places(self, module: Module) -> Iterator[tuple[Span, str]]:
        """Each with a sentence in plain text."""
        parts = self.match.groupdict()
        found = _resources(parts, module) if self.rule == _ROOT_SIGNATURE else _elements(parts, module)
        return ((name_span(module.symbols, node), f"{words} [{self.rule}]") for node, words in found)


def direct3d_messages(pasted: str) -> list[Direct3DMessage]:
    found = (
        Direct3DMessage(rule, match) for rule, pattern in _PATTERNS for match in pattern.finditer(pasted)
    )
    return sorted(found, key=lambda message: message.match.start())


def without_direct3d_messages(pasted: str) -> str:
    """Each goes with what stands before it on its line, which names the call that failed."""
    kept, end = [], 0
    for _, match in direct3d_messages(pasted):
        kept.append(pasted[end : max(end, pasted.rfind("\n", end, match.start()))])
        end = max(end, match.end())
    return "\n".join([*kept, pasted[end:]])


def _resources(parts: dict[str, str], module: Module) -> Iterator[tuple[str, str]]:
    numbers = {key: int(number) for key, number in _NUMBER.findall(parts.get("binding", ""))}
    for resource in module.shader.resources:
        stated = (resource.properties.resource_class, resource.lower_bound, resource.space)
        if not parts or stated == (
            _CLASSES[parts["of"]],
            numbers.get("ShaderRegister"),
            numbers.get("RegisterSpace"),
        ):
            of = resource.properties.hlsl_type
            yield (
                resource.node,
                f"{resource.title} ({of}) is at {resource.binding}, "
                "and the root signature does not give it to the shader.",
            )


def _elements(parts: dict[str, str], module: Module) -> Iterator[tuple[str, str]]:
    """Without the names of the stages, a message is taken to be about the inputs."""
    index = int(parts["index"]) if "index" in parts else None

    def is_meant(element: Element) -> bool:
        return element.name.lower() == parts["name"].lower() and index in (None, *element.semantic_indices)

    earlier, later = ((parts.get(key) or "").lower() for key in ("earlier", "later"))
    for entry in module.shader.entries:
        gives = entry.stage == earlier
        if later and not gives and entry.stage != later:
            continue
        shares_patch = entry.stage is Stage.MESH or earlier == Stage.HULL
        elements = [*(entry.outputs if gives else entry.inputs), *entry.patch_constants * shares_patch]
        for element in filter(is_meant, elements):
            lanes = lane_letters(((1 << min(element.columns, 4)) - 1) << min(max(element.start_column, 0), 4))
            where = f"register {element.start_row}.{lanes}" if element.start_row >= 0 else "no register"
            yield (
                element.node,
                f"The {'output' if gives else 'input'} {element.semantic()} is "
                f"{element.component_type.hlsl_name} in {where}.",
            )
        if gives and index is not None and entry.node and not any(map(is_meant, elements)):
            outputs = listed(element.semantic() for element in elements) or "nothing"
            yield (
                entry.node,
                f"{parts['name']}{index} is missing from the outputs, which are {shortened(outputs, 200)}.",
            )
