"use strict";
const FIRST_ROWS = 500; // Laying out thousands would take seconds.
const collator = new Intl.Collator("en", { numeric: true });

class ShaderTable {
  form = document.querySelector("form");
  body = document.querySelector("#shaders tbody");
  headings = [...document.querySelectorAll("#shaders thead th")];
  rows = [...this.body.rows].map((element) => ({
    element,
    marks: element.dataset.marks.split(" "),
    text: [...element.cells].map((cell) => cell.textContent).join(" ").toLowerCase(),
  }));
  limit = FIRST_ROWS;

  filter() {
    const words = this.form.querySelector("input").value.toLowerCase().split(/\s+/);
    const marks = [...this.form.querySelectorAll("select")].map((menu) => menu.value).filter(Boolean);
    let count = 0;
    for (const row of this.rows) {
      const matches = words.every((word) => row.text.includes(word)) && marks.every((mark) => row.marks.includes(mark));
      row.element.hidden = !matches || count >= this.limit;
      count += matches;
    }
    const cut = count > this.limit ? `; the first ${this.limit} are shown` : "";
    this.form.querySelector("output").textContent = `${count.toLocaleString("en")} of ${this.rows.length.toLocaleString("en")}${cut}`;
    this.form.querySelector("button").hidden = !cut;
  }

  showAll() {
    this.limit = Infinity;
    this.filter();
  }

  sort(heading) {
    const cell = (row) => row.element.cells[heading.cellIndex];
    const key = (row) => cell(row).dataset.key ?? cell(row).textContent;
    const isCount = "key" in cell(this.rows[0]).dataset; // Of those, people want the largest first.
    const sign = { ascending: -1, descending: 1 }[heading.getAttribute("aria-sort")] ?? (isCount ? -1 : 1);
    this.headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    this.rows.sort((a, b) => sign * collator.compare(key(a), key(b)));
    this.body.replaceChildren();
    this.rows.forEach((row) => this.body.append(row.element));
    this.filter();
  }

  // A link may lead to a closed flag, or to a row that is hidden.
  reveal(link) {
    const target = document.getElementById(link.hash.slice(1));
    if (target instanceof HTMLDetailsElement) {
      target.open = true;
    } else if (target) {
      target.hidden = false;
    }
  }
}

document.documentElement.classList.add("loading");
document.addEventListener("DOMContentLoaded", () => {
  const table = new ShaderTable();
  table.form.addEventListener("input", () => table.filter());
  table.form.addEventListener("submit", (event) => event.preventDefault());
  table.form.querySelector("button").addEventListener("click", () => table.showAll());
  table.headings.forEach((heading) => heading.addEventListener("click", () => table.sort(heading)));
  document.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && table.reveal(target));
  table.form.hidden = false;
  table.filter();
  document.documentElement.classList.remove("loading");
});
