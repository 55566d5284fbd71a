"""Constant indices that lead outside their object."""

from shaderlens.base.wording import shortened
from shaderlens.model.views import ElementPointer
from shaderlens.passes.indices import leaves_object, stray_indices
from shaderlens.rules.validator.dispatch import on_opcode
from shaderlens.rules.validator.examples import validator_rule
from shaderlens.rules.validator.sites import Findings, Site

OUT_OF_BOUNDS = validator_rule(
    "InstrInBoundsAccess",
    "Access to out-of-bounds memory is disallowed",
    """The constant indices of a `getelementptr` lead outside the object, often after a loop has been
    unrolled. The first index steps over whole objects, so it is 0. `IndexOutOfRange` covers what the
    validator misses.""",
    """%values = alloca [4 x float]
    %last = getelementptr [4 x float], [4 x float]* %values, i32 0, i32 «4|3»""",
)


@on_opcode("getelementptr")
def constant_indices(site: Site) -> Findings:
    step = ElementPointer(site.form, ())
    if not (site.facts.is_complete and leaves_object(step, site.facts.data_layout)):
        return
    if stray := next(stray_indices(step, site.facts.shader.types), None):
        yield site.at(
            OUT_OF_BOUNDS, f"Index {stray.value} is outside {shortened(stray.of.text)}.", stray.place
        )
    else:
        message = (
            f"The first index steps over whole objects of {shortened(step.accessed.text)}, so it must be 0."
        )
        yield site.at(OUT_OF_BOUNDS, message, 1)
