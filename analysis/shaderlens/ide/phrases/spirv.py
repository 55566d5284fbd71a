"""What a SPIR-V module requires, and why, in words."""

from collections.abc import Iterator

from shaderlens.base.wording import shortened
from shaderlens.ide import markdown
from shaderlens.ide.cursor import Cursor
from shaderlens.ide.lenses import Destination
from shaderlens.model.module import Module
from shaderlens.passes.spirv.causes import Cause, causes
from shaderlens.passes.spirv.requirements import Requirements
from shaderlens.syntax.layout import layout

_MOST_PLACES = 3


def lens_title(requirements: Requirements) -> str:
    if requirements.failure:
        return f"No SPIR-V: {shortened(requirements.failure, 100)}"
    extensions = f" · {', '.join(requirements.extensions)}" if requirements.extensions else ""
    return f"SPIR-V: {', '.join(requirements.capabilities)}{extensions}"


def lens_targets(module: Module, requirements: Requirements) -> Iterator[Destination]:
    for name, found in causes(module, requirements).items():
        for reason, statements in found:
            for statement in statements[:_MOST_PLACES]:
                line = module.document.line_of(statement) + 1
                yield Destination(f"{name} ← {reason.replace('`', '')}, line {line}", layout(statement).whole)


def requirements_markdown(cursor: Cursor, requirements: Requirements) -> str:
    if requirements.failure:
        return f"**No SPIR-V.** {markdown.text(requirements.failure)}"
    rows = [
        f"- `{name}` ← "
        + ("; ".join(_cause(cursor, cause) for cause in found) or "cannot be traced to a line of the IR")
        for name, found in causes(cursor.module, requirements).items()
    ]
    return "\n".join(["**SPIR-V** from LLVM 22 at `-O0` requires:", "", *rows])


def _cause(cursor: Cursor, cause: Cause) -> str:
    places = ", ".join(map(cursor.line_link, cause.statements[:_MOST_PLACES]))
    hidden = len(cause.statements) - _MOST_PLACES
    more = f" and {hidden:,} more" if hidden > 0 else ""
    return f"{places}{more} ({cause.reason})" if places else cause.reason
