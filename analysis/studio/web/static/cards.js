// The card tables, each as a grid. It is one stop for the Tab key, and the arrows move about in it.

import { button, choice, count, h, note, select } from "./dom.js";
import { act, change, remember, state, ui, unconfirmed } from "./state.js";

const CARDS_ON_A_PAGE = 40;
const MOST_NAMED = 6;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
let tabStop = [0, 0];

const some = (names) => names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "");
const cellId = (row, column) => `cell-${row}-${column}`;
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036fʻ’']/g, "").toLowerCase();

function moveAbout(event) {
  const { target, key } = event;
  const step = key === "Enter" && target.type === "text" ? STEPS.ArrowDown : STEPS[key];
  if (!step || event.altKey || event.shiftKey) return;
  const { selectionStart: start, selectionEnd: end, value } = target;
  const isAtTheEdge = key === "ArrowLeft" ? start === 0 : end === value.length;
  if (step[1] && target.type === "text" && !isAtTheEdge) return;
  const next = document.getElementById(cellId(tabStop[0] + step[0], tabStop[1] + step[1]));
  if (!next && key === "Enter") return;
  event.preventDefault();
  next?.focus();
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  next?.select?.();
}

function place(row, column) {
  function onfocus({ target }) {
    document.getElementById(cellId(...tabStop))?.setAttribute("tabindex", -1);
    target.setAttribute("tabindex", 0);
    tabStop = [row, column];
  }
  return { id: cellId(row, column), tabindex: row === tabStop[0] && column === tabStop[1] ? 0 : -1, onfocus };
}

function cell(grid, card, row, column, at) {
  const which = { table: grid.key, card: card.label, is_added: card.is_added };
  const slot = JSON.stringify([which, column.key]);
  const value = unconfirmed.get(slot) ?? card.cells[at];
  const set = (typed) => change(slot, typed, "set_cell", { ...which, column: column.key, typed });
  const blamed = state.fault?.cell;
  const isAtFault = Boolean(blamed) && Object.keys(which).every((part) => blamed[part] === which[part]) && (blamed.column ?? "name") === column.key;
  const was = card.was[column.key];
  const props = { ...place(row, at), "aria-label": `${card.cells[0]}, ${column.label}`, "aria-invalid": isAtFault, title: was === undefined ? null : `was ${was}` };
  const onchange = ({ target }) => set(column.kind === "bool" ? target.checked : target.value);
  let input = h("input", { ...props, type: "text", value, onchange, autocomplete: "off", spellcheck: "false" });
  if (column.kind === "bool") input = h("input", { ...props, type: "checkbox", checked: value === true, onchange });
  if (column.kind === "choice") input = select({ ...props, value, onchange }, [...new Set([value, ...column.choices])].map((name) => [name]));
  return h("td", { class: `of-${column.kind}${was === undefined ? "" : " changed"}` }, input, at === 0 && card.nth && h("small", { class: "nth" }, card.nth));
}

async function add(grid, args) {
  if (!(await act("add_card", { table: grid.key, ...args }))) return;
  const last = state.grids.find(({ key }) => key === grid.key).cards.length - 1;
  remember({ search: "", cardPage: Math.floor(last / CARDS_ON_A_PAGE) });
  setTimeout(() => {
    const name = document.getElementById(cellId(last % CARDS_ON_A_PAGE, 0));
    name?.focus();
    name?.select();
  });
}

function line(grid, card, row) {
  const name = card.cells[0];
  const width = grid.columns.length;
  const remove = () => act("remove_card", { table: grid.key, card: card.label, is_added: card.is_added });
  const verb = card.is_removed ? "Put back" : "Remove";
  return h("tr", { key: `${card.is_added}${card.label}`, class: card.is_removed ? "removed" : card.is_added ? "changed" : null },
    grid.columns.map((column, at) => cell(grid, card, row, column, at)),
    h("td", { class: "row-actions" },
      button("Copy", () => add(grid, { like: card.label, is_added: card.is_added }), { ...place(row, width), class: "small", "aria-label": `Copy ${name}` }),
      button(verb, remove, { ...place(row, width + 1), class: "small", "aria-label": `${verb} ${name}` })));
}

export function cards() {
  const grid = state.grids.find(({ key }) => key === ui.grid) ?? state.grids[0];
  const words = folded(ui.search ?? "").split(/\s+/);
  const found = grid.cards.filter((card) => words.every((word) => folded(card.cells.join(" ")).includes(word)));
  const pages = Math.max(1, Math.ceil(found.length / CARDS_ON_A_PAGE));
  const page = Math.min(ui.cardPage ?? 0, pages - 1);
  const shown = found.slice(page * CARDS_ON_A_PAGE, (page + 1) * CARDS_ON_A_PAGE);
  if (tabStop[0] >= shown.length || tabStop[1] > grid.columns.length + 1) tabStop = [0, 0];
  const pageNames = Array.from({ length: pages }, (_, at) => [at, at + 1]);
  return [
    state.grids.length > 1 && choice("Table", state.grids.map(({ key, label }) => [key, label]), grid.key, (key) => remember({ grid: key, search: "", cardPage: 0 })),
    note(`${grid.doc}. ${count(grid.cards.filter((card) => !card.is_removed).length)} rows, from ${grid.origin}.`),
    h("div", { id: "table-notes" },
      grid.doubts.map((doubt) => h("p", { class: "caveat" }, `Check: ${doubt}`)),
      grid.overruled.length > 0 && note(`The study sets these itself, whatever that file says: ${some(grid.overruled)}.`)),
    h("div", { class: "row" },
      h("input", { type: "search", placeholder: "Search", "aria-label": "Search the cards", value: ui.search ?? "", oninput: ({ target }) => remember({ search: target.value, cardPage: 0 }) }),
      button("Add a card", () => add(grid, {}), { id: "add-card" }),
      pages > 1 && choice("Page", pageNames, page, (cardPage) => remember({ cardPage }))),
    state.fault?.beside.includes(grid.key) && h("p", { class: "problem", role: "alert" }, state.fault.text),
    h("div", { class: "grid", key: grid.key }, h("table", { role: "grid", "aria-label": grid.label, onkeydown: moveAbout },
      h("thead", {}, h("tr", {}, grid.columns.map(({ label, doc }) => h("th", { scope: "col", title: doc }, label)), h("th", { scope: "col", class: "row-actions" }, "card"))),
      h("tbody", {}, shown.map((card, row) => line(grid, card, row))))),
    h("details", {}, h("summary", {}, "What the columns mean"),
      h("ul", { class: "note" }, grid.columns.map(({ label, doc }) => h("li", {}, h("b", {}, label), `: ${doc}`)))),
  ];
}
