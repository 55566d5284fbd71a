import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../src/overview/page/layout";

function blocks(...successorLists: number[][]) {
  return successorLists.map((successors, line) => ({ name: `b${line}`, line, flags: [], divergent: false, successors }));
}

test("the arms of a branch stand side by side, between the branch and the join", () => {
  const [entry, left, right, join] = arrange(blocks([1, 2], [3], [3], [])).boxes;
  assert.ok(entry && left && right && join);
  assert.ok(entry.y < left.y && left.y === right.y && right.y < join.y);
  assert.ok(Math.abs(left.x - right.x) > left.width);
});

test("only the edges that close a loop go back", () => {
  const { edges } = arrange(blocks([1], [2], [1, 2, 3], []));
  assert.equal(edges.length, 5);
  assert.equal(edges.filter(({ goesBack }) => goesBack).length, 2);
});

test("a block's loop to itself starts and ends on its side, inside the picture", () => {
  const { boxes, edges, width } = arrange(blocks([0]));
  const [box, points] = [boxes[0], edges[0]?.points];
  assert.ok(box && points);
  assert.deepEqual([points[0]?.x, points.at(-1)?.x], [box.x + box.width / 2, box.x + box.width / 2]);
  assert.ok(points.every(({ x }) => x <= width));
});

test("a long name and many flags do not widen a block without end", () => {
  const [box] = arrange([{ name: "x".repeat(500), line: 0, flags: ["A", "B", "C"], divergent: false, successors: [] }]).boxes;
  assert.deepEqual(box?.captions, [`…${"x".repeat(25)}`, "3 flags"]);
});
