"""What a root signature adds to a pipeline: static samplers, and the registers of root parameters."""

from shaderlens.base.wording import plural, shortened
from shaderlens.binary.root_signature.model import Constants, RootSignature, StaticSampler, Table
from shaderlens.engine.pipeline.description import Descriptor, Pipeline
from shaderlens.engine.pipeline.nodes import PipelineError
from shaderlens.engine.resources.samplers import ADDRESS_MODES, COMPARISONS, Sampler
from shaderlens.model.enums import ResourceClass

_CLEAR, _BLACK, _WHITE = (0.0, 0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 1.0), (1.0, 1.0, 1.0, 1.0)
_BORDERS = (_CLEAR, _BLACK, _WHITE, _BLACK, _WHITE)
_REDUCTIONS = ("average", "average", "minimum", "maximum")


def under_root_signature(pipeline: Pipeline, signature: RootSignature) -> Pipeline:
    samplers = {f"StaticSampler(s{each.register}, space = {each.space})": each for each in signature.samplers}
    line = pipeline.tables_line
    static = tuple(Descriptor(name, "Sampler", line, s.space, s.register) for name, s in samplers.items())
    return pipeline._replace(
        samplers={**pipeline.samplers, **{name: _sampler(name, each) for name, each in samplers.items()}},
        tables=(*pipeline.tables, static),
        root_parameters=tuple(
            given and _placed(given, number, signature)
            for number, given in enumerate(pipeline.root_parameters)
        ),
    )


def _placed(given: Descriptor, number: int, signature: RootSignature) -> Descriptor:
    name, parameters = shortened(given.name), signature.parameters
    if number >= len(parameters):
        count = plural(len(parameters), "parameter")
        raise PipelineError(
            f"'{name}' is root parameter {number}, and the root signature has {count}.", given.line
        )
    wanted = parameters[number]
    if isinstance(wanted, Table) or given.resource_class is not (
        ResourceClass.CBuffer if isinstance(wanted, Constants) else wanted.resource_class
    ):
        raise PipelineError(
            f"'Kind' of '{name}' does not fit the root signature's parameter {number}.", given.line
        )
    return given._replace(space=wanted.space, register=wanted.register)


def _sampler(name: str, static: StaticSampler) -> Sampler:
    """The filter is a `D3D12_FILTER`. An anisotropic one has the linear bits too, and is taken as that."""
    modes = list(ADDRESS_MODES)
    u, v, w = (
        modes[(mode - 1) % len(modes)] for mode in (static.address_u, static.address_v, static.address_w)
    )
    minify, magnify, mip = (bool(static.filter >> bit & 1) for bit in (4, 2, 0))
    return Sampler(
        name,
        minify,
        magnify,
        mip,
        (u, v, w),
        static.min_lod,
        static.max_lod,
        static.mip_bias,
        list(COMPARISONS)[(static.comparison - 1) % len(COMPARISONS)],
        _BORDERS[static.border % len(_BORDERS)],
        _REDUCTIONS[static.filter >> 7 & 3],
    )
