import type { Curve } from "../../protocol";
import { html, section, svg } from "./dom";

const HEIGHT = 100;

/** One bar a point, stretched to the panel's width. Its uniform lanes are the pale part on top. */
export function drawCurve({ title, points, budget }: Curve): Element {
  const peak = Math.max(1, ...points.map(({ lanes }) => lanes));
  const top = (lanes: number) => HEIGHT * (1 - lanes / peak);
  const bars = points.map(({ line, lanes, varying }, x) => {
    const kind = budget && lanes > budget ? "over" : lanes === peak ? "peak" : "bar";
    return svg(
      "g",
      { "data-line": line, ...(lanes === peak && { tabindex: 0 }) },
      svg("title", {}, `line ${line + 1}: ${lanes} ${lanes === 1 ? "lane" : "lanes"}, ${varying} varying`),
      svg("rect", { class: "column", x, width: 1, height: HEIGHT }),
      svg("rect", { class: kind, x, y: top(lanes), width: 1, height: HEIGHT - top(lanes) }),
      svg("rect", { class: "uniform", x, y: top(lanes), width: 1, height: top(varying) - top(lanes) }),
    );
  });
  const frame = { class: "curve", viewBox: `0 0 ${points.length} ${HEIGHT}`, preserveAspectRatio: "none" };
  const ends = [points[0], points.at(-1)].map((end) => html("span", {}, end ? `line ${end.line + 1}` : ""));
  return section(title, svg("svg", frame, ...bars), html("p", { class: "axis" }, ...ends));
}
