import type { Point } from "@dagrejs/dagre";
import type { FlowGraph } from "../../protocol";
import { html, linkTo, section, svg } from "./dom";
import { arrange, type Box, LINE_HEIGHT } from "./layout";

/** Rounds each corner off towards the middle of the next segment. */
function smoothPath(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0) return `M${x},${y}`;
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return steps.join(" ");
}

function drawBox({ block, captions, x, y, width, height }: Box): Element {
  const top = y - height / 2;
  const shade = block.divergent ? ["divergent"] : [];
  return svg(
    "g",
    { class: ["block", ...(block.flags.length ? ["flagged"] : []), ...shade].join(" "), ...linkTo(block.line) },
    svg("title", {}, [`${block.name}, line ${block.line + 1}`, ...block.flags, ...shade].join("\n")),
    svg("rect", { x: x - width / 2, y: top, width, height, rx: 3 }),
    ...captions.map((caption, row) => svg("text", { x, y: top + LINE_HEIGHT * (row + 1) }, caption)),
  );
}

export function drawGraph({ title, blocks }: FlowGraph): Element {
  const { width, height, boxes, edges } = arrange(blocks);
  const arrow = svg(
    "marker",
    { id: "arrow", markerWidth: 6, markerHeight: 6, refX: 6, refY: 3, orient: "auto" },
    svg("path", { d: "M0,0 L6,3 L0,6 Z" }),
  );
  const lines = edges.map(({ points, goesBack }) =>
    svg("path", { class: goesBack ? "edge back" : "edge", d: smoothPath(points), "marker-end": "url(#arrow)" }),
  );
  const picture = svg("svg", { width, height }, arrow, ...lines, ...boxes.map(drawBox));
  return section(title, html("div", { class: "graph" }, picture));
}

export function markCursorBlock(line: number): void {
  const blocks = [...document.querySelectorAll(".block")];
  const current = blocks.findLast((block) => Number(block.getAttribute("data-line")) <= line);
  for (const block of blocks) block.classList.toggle("current", block === current);
}
