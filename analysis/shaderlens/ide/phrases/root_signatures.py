"""Where a root signature binds a resource, for hovers and the overview."""

from shaderlens.base.settings import Settings
from shaderlens.model.module import Module
from shaderlens.model.resources import Resource


def root_binding(module: Module, settings: Settings, resource: Resource | None) -> str:
    """`root parameter 2, table offset 5`. Empty without a root signature."""
    if resource is None or not (settings.root_signature or module.may_have_root_signature):
        return ""
    from shaderlens.passes.root_signature.chosen import root_signatures  # Most texts have none.

    chosen = root_signatures(module, settings.root_signature)
    if not chosen:
        return ""
    slot = chosen[0].coverage.slot_of(resource)
    return slot.place_of(resource.lower_bound) if slot else "not bound by the root signature"
