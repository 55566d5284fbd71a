"""What changed between two versions of a shader: flags, shader models, resources and pressure."""

from collections.abc import Iterator

from shaderlens.ide import markdown
from shaderlens.ide.flags import reports as flag_reports
from shaderlens.ide.flags.causes import Causes
from shaderlens.ide.overview.bound_resources import bound_resources
from shaderlens.model.enums import ResourceKind, version_text
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.model.resources import UNBOUNDED, Properties
from shaderlens.passes.flags.catalog import flags_in, mask_text
from shaderlens.passes.flags.masks import module_flags
from shaderlens.passes.pressure.figures import figures


def differences(old: Module, new: Module) -> Iterator[str]:
    """Paragraphs of Markdown; none where the two agree. A removal's line is the old file's."""
    sections = {
        "Target": _target(old, new),
        "Module flags": _flags(Causes(old, None), Causes(new, None)),
        "Functions": _functions(old, new),
        "Resources": _changes(_resources(old), _resources(new)),
        "Pressure, instruction mix and memory": _figures(old, new),
    }
    for title, lines in sections.items():
        if found := list(lines):
            yield "\n  ".join([f"# {title}", *found])


def _changes(old: dict[str, str], new: dict[str, str]) -> Iterator[str]:
    for key in old | new:
        if key not in new:
            yield markdown.text(f"- {key}: {old[key]}")
        elif key not in old:
            yield markdown.text(f"+ {key}: {new[key]}")
        elif old[key] != new[key]:
            yield markdown.text(f"{key}: {old[key]} → {new[key]}")


def _target(old: Module, new: Module) -> Iterator[str]:
    def facts(module: Module) -> dict[str, str]:
        shader, declared = module.shader, module.declared_flags
        known = {
            "dialect": module.dialect,
            "stage": shader.stage,
            "shader model": shader.model and version_text(shader.model),
            "validator": shader.validator and version_text(shader.validator),
            "declared flags": declared and mask_text(declared.mask),
        }
        return {key: str(value) for key, value in known.items() if value}

    return _changes(facts(old), facts(new))


def _flags(old: Causes, new: Causes) -> Iterator[str]:
    if old.mask != new.mask:
        yield f"{mask_text(old.mask)} → {mask_text(new.mask)}"
    for sign, verb, causes, bits in (("+", "for", new, ~old.mask), ("-", "was for", old, ~new.mask)):
        for flag in flags_in(causes.mask & bits):
            first, others = next(causes.of(flag), None), causes.count(flag) - 1
            why = f", {verb} {causes.chain(first)}" if first else ""
            more = f", and {others:,} more" if others > 0 else ""
            yield f"{sign} {markdown.text(flag.name_in(causes.module.dialect))}{why}{more}"


def _functions(old: Module, new: Module) -> Iterator[str]:
    before, after = ({function.name: function for function in m.functions} for m in (old, new))
    for name, function in (before | after).items():
        title = markdown.code(function.title)
        if name not in after or name not in before:
            sign, module = ("-", old) if name in before else ("+", new)
            yield f"{sign} {title}: {mask_text(module_flags(module).mask_of(function))}"
        elif lines := list(_function(old, before[name], new, function)):
            yield from (f"{title}:", *(f"  {line}" for line in lines))


def _function(old: Module, before: Function, new: Module, after: Function) -> Iterator[str]:
    causes = Causes(old, before), Causes(new, after)
    yield from _flags(*causes)
    was, now = (module_flags(m).function(f).minimum_model for m, f in ((old, before), (new, after)))
    if was and now and was.model != now.model:
        yield f"minimum shader model {version_text(was.model)} → {version_text(now.model)}"
        yield from (f"  was: {line}" for line in flag_reports.minimum_model(causes[0]))
        yield from (f"  now: {line}" for line in flag_reports.minimum_model(causes[1]))


def _resources(module: Module) -> dict[str, str]:
    found = {
        resource.title: _described(resource.properties, resource.binding, resource.range_size)
        for resource in module.shader.resources
    }
    for _, origin in bound_resources(module):
        if origin.binding:
            found[origin.name.partition("[")[0]] = _described(origin.properties, origin.binding)
    return found


def _described(properties: Properties | None, binding: str, slots: int = 1) -> str:
    if properties is None:
        return f"a resource at {binding}"
    size_word = "stride" if properties.kind is ResourceKind.StructuredBuffer else "size"
    details = {
        f"{properties.component_count} × {properties.component_type.name}": properties.component_count,
        f"{size_word} {properties.size}": properties.size,
        "globally coherent": properties.is_globally_coherent,
        "with a counter": properties.has_counter,
        "unbounded" if slots == UNBOUNDED else f"{slots} slots": slots != 1,
    }
    return (
        ", ".join([properties.hlsl_type, *(text for text, holds in details.items() if holds)])
        + f" at {binding}"
    )


def _figures(old: Module, new: Module) -> Iterator[str]:
    before, after = figures(old), figures(new)
    for owner in (owner for owner in after if owner in before):
        for name in before[owner] | after[owner]:
            was, now = before[owner].get(name, 0), after[owner].get(name, 0)
            if was != now:
                yield markdown.text(f"{owner}, {name}: {was:,} → {now:,} ({now - was:+,})")
