// Paragraphs, lists and tables whose terms explain themselves.
import { explained, h } from "./dom.js";

const NUMBER = /^(under |over |step )?(1 in )?([-+]?[\d.,]+|a billion)(%| points?)?$/;

export function render({ model, el }) {
  function draw() {
    const content = model.get("content");
    el.replaceChildren(content.kind === "table" ? drawTable(content) : drawProse(content));
  }
  model.on("change:content", draw);
  draw();
}

const drawPhrase = (phrase) => phrase.map(([text, tip]) => (tip ? h("span.term", explained(tip), text) : text));

const drawProse = ({ kind, phrases }) =>
  h(`${kind}.prose`, {}, phrases.map((phrase) => h(kind === "div" ? "p" : "li", {}, drawPhrase(phrase))));

function drawTable({ name, header, rows, tips }) {
  const looks = header.map((_, column) => (rows.every((row) => !row[column] || NUMBER.test(row[column])) ? ".number" : ""));
  const titles = header.map((title, column) => h(`th${looks[column]}`, { scope: "col" }, drawPhrase(title)));
  const drawCell = (cell, column) => h(`td${looks[column]}`, { "data-tip": Object.hasOwn(tips, cell) && tips[cell] }, cell);
  const lines = rows.map((row) => h("tr", {}, row.map(drawCell)));
  const table = h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, lines));
  return h("div.sheet", { role: "region", "aria-label": name, tabindex: 0 }, table);
}
