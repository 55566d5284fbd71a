"""Markdown about resources and operations, which hovers and signature help share."""

from shaderlens.base.wording import listed
from shaderlens.ide import markdown
from shaderlens.model.enums import Stage, version_text
from shaderlens.model.operations import Operation
from shaderlens.model.resources import UNBOUNDED, Resource
from shaderlens.passes.decode.bindings import Origin
from shaderlens.passes.decode.catalog import Description
from shaderlens.passes.decode.properties import range_text, resource_details, resource_type
from shaderlens.passes.decode.reading import general_reading


def origin_text(origin: Origin) -> str:
    """`Albedo`: `Texture2D<float4>` at `t3, space1`."""
    text = markdown.code(origin.name) if origin.name else "Unknown resource"
    if origin.properties:
        text += f": {markdown.code(resource_type(origin.properties))}"
    if origin.resource and origin.resource.lower_bound == UNBOUNDED:
        text += ", not bound yet"
    elif binding := _range(origin.resource) if origin.resource else origin.binding:
        text += f" at {markdown.code(binding)}"
    return ", ".join([text, *(resource_details(origin.properties) if origin.properties else ())])


def _range(resource: Resource) -> str:
    lower = resource.lower_bound
    upper = min(lower + max(resource.range_size, 1) - 1, UNBOUNDED)
    return range_text(resource.properties.resource_class, lower, upper, resource.space)


def availability(operation: Operation) -> str:
    stages = [stage for stage in Stage if stage in operation.stages]
    where = f"in {listed(stages)} shaders" if 0 < len(stages) < len(Stage) else "in every stage"
    linked = operation.library_model < operation.model
    earlier = f" ({version_text(operation.library_model)} in a library)" if linked else ""
    return f"Shader model {version_text(operation.model)}{earlier} and later, {where}."


def general_text(description: Description) -> str:
    """What holds for every call."""
    hlsl = general_reading(description)
    return description.meaning + (f"\n\nHLSL: {markdown.code(hlsl, 300)}" if hlsl else "")
