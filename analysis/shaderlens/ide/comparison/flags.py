"""Which flags and minimum shader models changed, and whether the code or the version is the cause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from shaderlens.base.wording import listed
from shaderlens.ide import markdown
from shaderlens.ide.comparison.code import Pair
from shaderlens.ide.flags import reports as flag_reports
from shaderlens.ide.flags.causes import Causes
from shaderlens.model.enums import Dialect, version_text
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import Bit, flags_in, mask_text
from shaderlens.passes.flags.dxc import dxc_flags
from shaderlens.passes.flags.llvm import llvm_flags
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.flags.results import ModuleFlags


def _under_versions(module: Module, other: Module) -> ModuleFlags:
    """The flags that the same code would get from the other's validator and DXIL version."""
    twin = replace(module, memo={})
    versions = other.shader
    vars(twin)["shader"] = replace(
        module.shader, validator=versions.validator, dxil_version=versions.dxil_version
    )
    if module.dialect is not Dialect.DXIL:
        return llvm_flags(twin)
    declared = module.declared_flags.mask if module.declared_flags else 0
    # Where the bit does not exist, to leave it out is not to refuse it.
    is_too_old = (module.shader.dxil_version or (1, 0)) < (1, 7)
    return dxc_flags(twin, declared | Bit.MayNotAlias * is_too_old)


class FlagChanges:
    def __init__(self, old: Module, new: Module) -> None:
        self._old, self._new = old, new
        versions = {
            "validator": (old.shader.validator, new.shader.validator),
            "DXIL": (old.shader.dxil_version, new.shader.dxil_version),
        }
        changes = [
            f"{name} {version_text(a)} → {version_text(b)}"
            for name, (a, b) in versions.items()
            if a and b and a != b
        ]
        self._by_version = f"because of the version ({listed(changes)}), not the code"
        self._upgraded = _under_versions(old, new) if changes else module_flags(old)

    def of_module(self) -> Iterator[str]:
        return self._flags(Causes(self._old, None), Causes(self._new, None))

    def of_functions(self, pairs: Sequence[Pair]) -> Iterator[str]:
        for before, after in pairs:
            if before and after:
                if lines := list(self._function(before, after)):
                    yield from (f"{markdown.code(after.title)}:", *(f"  {line}" for line in lines))
            elif only := before or after:
                sign, module = ("-", self._old) if before else ("+", self._new)
                yield f"{sign} {markdown.code(only.title)}: {mask_text(module_flags(module).mask_of(only))}"

    def _flags(self, old: Causes, new: Causes) -> Iterator[str]:
        if old.mask != new.mask:
            yield f"{mask_text(old.mask)} → {mask_text(new.mask)}"
        by_version = old.mask ^ self._upgraded.mask_of(old.function)
        for sign, verb, causes, bits in (("+", "for", new, ~old.mask), ("-", "was for", old, ~new.mask)):
            for flag in flags_in(causes.mask & bits):
                first, others = next(causes.of(flag), None), causes.count(flag) - 1
                why = f", {verb} {causes.chain(first)}" if first else ""
                why += f", and {others:,} more" if others > 0 else ""
                why = f", {self._by_version}" if flag.mask & by_version else why
                yield f"{sign} {markdown.text(flag.name_in(causes.module.dialect))}{why}"

    def _function(self, before: Function, after: Function) -> Iterator[str]:
        causes = Causes(self._old, before), Causes(self._new, after)
        yield from self._flags(*causes)
        was = module_flags(self._old).function(before).minimum_model
        now = module_flags(self._new).function(after).minimum_model
        if not (was and now and was.model != now.model):
            return
        change = f"minimum shader model {version_text(was.model)} → {version_text(now.model)}"
        upgraded = self._upgraded.function(before).minimum_model
        if upgraded and upgraded.model == now.model:
            yield f"{change}, {self._by_version}"
        else:
            yield change
            yield from (f"  was: {line}" for line in flag_reports.minimum_model(causes[0]))
            yield from (f"  now: {line}" for line in flag_reports.minimum_model(causes[1]))
