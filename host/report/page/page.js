"use strict";

const form = document.getElementById("filters");
const menus = [...form.querySelectorAll("select")];
const collator = new Intl.Collator("en", { numeric: true });

// A card's items are its rows, or the card itself if it has only a chart. A facet of a row is the
// text in the column of that name, or else that of its card.
const cards = [...document.querySelectorAll("article")].map((card) => {
  const headings = [...card.querySelectorAll("th")].map((th) => th.textContent.replace("NIST", "category"));
  const bodies = [...card.querySelectorAll("tbody")];
  const items = (bodies.length ? bodies : [card]).map((element) => {
    const cells = [...(element.rows?.[0].cells ?? [])];
    const facets = { ...card.dataset };
    for (const { name } of menus) facets[name] = cells[headings.indexOf(name)]?.textContent ?? facets[name];
    const labels = cells.filter((cell) => !cell.classList.contains("n"));
    const text = (bodies.length ? labels : [card]).map((e) => e.textContent).join(" ").toLowerCase();
    return { element, facets, text };
  });
  return { card, items };
});

for (const menu of menus) {
  const values = new Set(cards.flatMap(({ items }) => items.map((item) => item.facets[menu.name])).filter(Boolean));
  for (const value of [...values].sort(collator.compare)) menu.add(new Option(value, value));
  menu.hidden = values.size < 2;
}

function filter() {
  const words = form.elements.text.value.toLowerCase().split(/\s+/);
  const chosen = menus.filter((menu) => menu.value);
  for (const { card, items } of cards) {
    for (const { element, facets, text } of items) {
      element.hidden = !chosen.every((menu) => facets[menu.name] === menu.value) ||
        !words.every((word) => text.includes(word));
    }
    card.hidden = items.every((item) => item.element.hidden);
  }
  for (const section of document.querySelectorAll("section")) {
    section.hidden = !section.querySelector("article:not([hidden])");
  }
  document.getElementById("nothing").hidden = cards.some(({ card }) => !card.hidden);
}

// Rows without the figure stay last in both directions.
function sort(heading) {
  const table = heading.closest("table");
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const th of heading.parentElement.cells) th.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const numeric = heading.classList.contains("n");
  const rows = [...table.tBodies].map((body) => {
    const cell = body.rows[0].cells[heading.cellIndex];
    return { body, key: numeric ? cell.dataset.value : cell.textContent };
  });
  rows.sort((a, b) => !a.key - !b.key || direction * (numeric ? a.key - b.key : collator.compare(a.key, b.key)));
  for (const { body } of rows) table.append(body);
}

function unfold(row) {
  const details = row.parentElement.querySelector(".details");
  details.hidden = !details.hidden;
  row.setAttribute("aria-expanded", !details.hidden);
}

form.hidden = false;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("th");
  const row = target.closest("tr[aria-expanded]");
  if (heading) sort(heading);
  else if (row) unfold(row);
});
document.addEventListener("keydown", (event) => {
  if ((event.key === "Enter" || event.key === " ") && event.target.matches("tr[aria-expanded]")) {
    event.preventDefault();
    unfold(event.target);
  }
});
