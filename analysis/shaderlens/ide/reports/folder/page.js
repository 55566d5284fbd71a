"use strict";
const form = document.querySelector("form");
const body = document.querySelector("#shaders tbody");
const headings = [...document.querySelectorAll("#shaders thead th")];
const rows = [...body.rows].map((element) => ({
  element,
  marks: element.dataset.marks.split(" "),
  text: [...element.cells].map((cell) => cell.textContent).join(" ").toLowerCase(),
}));
const collator = new Intl.Collator("en", { numeric: true });

function filter() {
  const words = form.querySelector("input").value.toLowerCase().split(/\s+/);
  const marks = [...form.querySelectorAll("select")].map((menu) => menu.value).filter(Boolean);
  let shown = 0;
  for (const row of rows) {
    const matches = words.every((word) => row.text.includes(word)) && marks.every((mark) => row.marks.includes(mark));
    row.element.hidden = !matches;
    shown += matches;
  }
  form.querySelector("output").textContent = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
}

function sort(heading) {
  const cell = (row) => row.element.cells[heading.cellIndex];
  const key = (row) => cell(row).dataset.key ?? cell(row).textContent;
  // Of a count, people want the largest first.
  const before = heading.getAttribute("aria-sort") ?? ("key" in cell(rows[0]).dataset ? "ascending" : "descending");
  const sign = before === "ascending" ? -1 : 1;
  headings.forEach((each) => each.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  rows.sort((a, b) => sign * collator.compare(key(a), key(b)));
  body.replaceChildren();
  rows.forEach((row) => body.append(row.element));
}

// A link may lead to a closed flag, or to a row that the filter hides.
function reveal(link) {
  const target = document.getElementById(link.hash.slice(1));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
  } else if (target?.hidden) {
    form.reset();
    filter();
  }
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
headings.forEach((heading) => heading.addEventListener("click", () => sort(heading)));
document.addEventListener("click", (event) => event.target instanceof HTMLAnchorElement && reveal(event.target));
form.hidden = false;
filter();
