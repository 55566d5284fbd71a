"""Each function's shader flags, and the module's. A click lists the causes."""

from collections.abc import Iterator
from functools import partial

from shaderlens.base.settings import Settings
from shaderlens.ide.flags.causes import Causes
from shaderlens.ide.lenses import Destination, Lens, module_anchor, providers
from shaderlens.ide.phrases.flags import mask_caveats, mask_with_names
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.flags.catalog import mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.syntax.layout import layout

_TARGETS_OF_A_FLAG = 50


def _targets(module: Module, function: Function | None) -> list[Destination]:
    """Every flag's first cause comes before any flag's second, for editors that show only a few."""
    causes = list(Causes(module, function).first_of_each(_TARGETS_OF_A_FLAG))
    firsts = {cause.flag: cause for cause in reversed(causes)}
    return [
        Destination(
            f"{cause.flag.name_in(module.dialect)}: line {module.document.line_of(cause.statement) + 1}, "
            + cause.reason.text.replace("`", ""),
            layout(cause.statement).whole,
        )
        for cause in sorted(causes, key=lambda cause: firsts[cause.flag] is not cause)
    ]


def _title(mask: int, module: Module, caveats: list[str]) -> str:
    return mask_with_names(mask, module.dialect) + (f" ({', '.join(caveats)})" if caveats else "")


@providers.add(10)
def flag_lenses(module: Module, settings: Settings) -> Iterator[Lens]:
    if not settings.flag_lenses:
        return
    flags, caveats, declared = module_flags(module), mask_caveats(module), module.declared_flags
    titles = {mask: _title(mask, module, caveats) for mask in set(flags.masks)}
    for function, mask in zip(module.functions, flags.masks, strict=True):
        is_reachable = function not in flags.unreachable
        title = titles[mask] if is_reachable else _title(mask, module, [*caveats, "unreachable"])
        yield Lens(function.start, "flags", title, partial(_targets, module, function))
    anchor = module_anchor(module)
    # A fragment that starts with its only function would say the same thing twice on one line.
    if anchor and [anchor] != [function.start for function in module.functions[:2]]:
        if declared and declared.mask != flags.mask:
            caveats = [*caveats, f"declared {mask_text(declared.mask)}"]
        yield Lens(
            anchor, "module", f"module {_title(flags.mask, module, caveats)}", partial(_targets, module, None)
        )
