import type { Table } from "../../protocol";
import { html, linkTo, section } from "./dom";

const SHORT_CELL = 12;

/** The server marks code with backticks. */
function withCode(text: string): (Element | string)[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

export function drawTable({ title, rows, omitted }: Table): Element {
  const drawn = rows.map(({ cells, line }) =>
    html(
      "tr",
      linkTo(line),
      ...cells.map((cell) => html("td", cell.length <= SHORT_CELL ? { class: "short" } : {}, ...withCode(cell))),
      html("td", { class: "line" }, line === null ? "" : `line ${line + 1}`),
    ),
  );
  const rest = omitted ? [html("p", {}, `and ${omitted} more`)] : [];
  return section(title, drawn.length ? html("table", {}, ...drawn) : html("p", {}, "None."), ...rest);
}
