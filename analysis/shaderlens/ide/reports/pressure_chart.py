"""Draws a function's pressure curve for a terminal, or as SVG."""

from collections.abc import Iterator, Sequence
from html import escape

from shaderlens.base.wording import plural, printable, shortened
from shaderlens.model.function import Function
from shaderlens.model.module import Module
from shaderlens.passes.pressure.curve import line_number, pressure_of
from shaderlens.passes.pressure.peak import varying_pressure

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_TEXT_ROWS = 6
_WIDTH, _PANEL_HEIGHT = 800, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 776, 48, 204
_TICKS = 5
_STYLE = (
    "text{font:12px sans-serif;fill:#444}.title{font-size:14px;font-weight:bold;fill:#111}"
    ".grid{stroke:#ddd}.curve{fill:#cfe0f5;stroke:#2a66b0}.peak{fill:#c2410c}"
    ".varying{fill:#6f9fdc}.budget{stroke:#c2410c;stroke-dasharray:6 4}"
)


def headline(module: Module, function: Function, budget: int) -> str:
    peak = pressure_of(function, module.types).peak
    name = function.title + (f" ({module.title})" if module.title else "")
    verdict = f", {'over' if peak.amount > budget else 'within'} the budget of {budget:,}" if budget else ""
    line = line_number(module, function, peak.position)
    return (
        f"{printable(shortened(name))}: peak pressure {plural(peak.amount, 'lane')} at line {line}{verdict}"
    )


def text_chart(module: Module, function: Function, width: int) -> Iterator[str]:
    pressure = pressure_of(function, module.types)
    top, samples = pressure.peak.amount, pressure.samples(width)
    if not top or not samples:
        return
    repeat = width // len(samples)
    heights = [-(-sample.amount * _TEXT_ROWS * 8 // top) for sample in samples]
    margin = len(str(top))
    for row in reversed(range(_TEXT_ROWS)):
        bars = "".join(_EIGHTHS[min(max(height - row * 8, 0), 8)] * repeat for height in heights)
        yield (f"{top} ┤" if row == _TEXT_ROWS - 1 else f"{'':{margin}} │") + bars.rstrip()
    drawn = repeat * len(samples)
    first, last = (f"line {line_number(module, function, n)}" for n in (0, len(pressure.curve) - 1))
    yield f"{0:{margin}} └" + "─" * drawn
    yield f"{'':{margin}}  {first} {last:>{max(drawn - len(first) - 1, 0)}}"


def svg_chart(functions: Sequence[tuple[Module, Function]], budget: int) -> str:
    """One panel for each function."""
    height = _PANEL_HEIGHT * len(functions)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" '
        f'viewBox="0 0 {_WIDTH} {height}" role="img">',
        f"<title>Register pressure</title><style>{_STYLE}</style>",
        '<rect width="100%" height="100%" fill="#fff"/>',
    ]
    for number, (module, function) in enumerate(functions):
        parts += [
            f'<g transform="translate(0 {number * _PANEL_HEIGHT})">',
            *_panel(module, function, budget),
            "</g>",
        ]
    return "\n".join([*parts, "</svg>\n"])


def _text(x: float, y: float, words: str, anchor: str = "middle", style: str = "label") -> str:
    return f'<text class="{style}" x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(words)}</text>'


def _level(y: float, style: str) -> str:
    return f'<path class="{style}" d="M{_LEFT} {y:.1f}H{_RIGHT}"/>'


def _round_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in a few ticks."""
    steps = (int(digit + "0" * zeros) for zeros in range(len(str(span))) for digit in "125")
    return next(step for step in steps if step * _TICKS >= span)


def _panel(module: Module, function: Function, budget: int) -> Iterator[str]:
    pressure = pressure_of(function, module.types)
    peak, size = pressure.peak, len(pressure.curve)
    highest = max(peak.amount, budget, 1)
    step = _round_step(highest)
    top = -(-highest // step) * step

    def x(position: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * max(position, 0) / max(size, 1)

    def y(lanes: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * lanes / top

    yield _text(_LEFT, 28, headline(module, function, budget), "start", "title")
    yield f'<g transform="rotate(-90)">{_text(-(_TOP + _BOTTOM) / 2, 18, "32-bit lanes")}</g>'
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 36, "line")
    for lanes in range(0, top + 1, step):
        yield _level(y(lanes), "grid") + _text(_LEFT - 8, y(lanes) + 4, f"{lanes:,}", "end")
    for position in sorted({(size - 1) * tick // _TICKS for tick in range(_TICKS + 1)} if size else ()):
        yield _text(x(position + 0.5), _BOTTOM + 18, str(line_number(module, function, position)))
    for style, shown in (("curve", pressure), ("varying", varying_pressure(module, function))):
        samples = shown.samples((_RIGHT - _LEFT) // 2)
        stairs = (f"V{y(s.amount):.1f}H{x(size * n / len(samples)):.1f}" for n, s in enumerate(samples, 1))
        yield f'<path class="{style}" d="M{_LEFT} {_BOTTOM}{"".join(stairs)}V{_BOTTOM}Z"/>'
    yield _text(_RIGHT, _BOTTOM + 36, "dark: varying lanes; light: uniform", "end")
    if budget:
        yield _level(y(budget), "budget")
    yield f'<circle class="peak" cx="{x(peak.position + 0.5):.1f}" cy="{y(peak.amount):.1f}" r="4"/>'
