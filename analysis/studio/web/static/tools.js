// Targets, and the commands that search: tune, price and calibrate.

import { badge, button, form, h, note, playerCount, select } from "./dom.js";
import { reportLink } from "./progress.js";
import { act, remember, state, ui } from "./state.js";

export function startErrand(kind, cards = [], column = "") {
  remember({ dismissed: null });
  return act("start_errand", { kind, cards, column });
}

export function ranges(section) {
  return h("ul", { class: "entries", id: `${section}-ranges` }, state.questions[section].map(({ key, label, values, can_be_typed: canBeTyped }) =>
    h("li", { key },
      h("label", {}, h("b", {}, label), " ", h("input", {
        type: "text", value: values, disabled: !canBeTyped, title: "Such as “0 to 6”, “0 to 1 by 0.25” or “1, 2, 5”",
        onchange: ({ target }) => act("set_range", { section, key, typed: target.value }),
      })),
      button("Remove", () => act("remove_range", { section, key }), { class: "small", "aria-label": `Remove the range of ${label}` }))));
}

function targets() {
  const { latest, is_old: isOld } = state.figures;
  if (!latest) return note("Targets can be set once there are figures.");
  const rows = [...latest.rows, ...latest.other_rows];
  const row = rows.find(({ key }) => key === ui.measure) ?? rows[0];
  const bound = (name, text) => h("label", {}, `${text} `, h("input", { type: "text", name, class: "number", inputmode: "decimal", autocomplete: "off" }), ` ${row.unit}`);
  const set = ({ least, most }) => act("set_target", { key: row.key, name: row.subject, least, most, scale: row.scale });
  return h("div", {},
    h("ul", { class: `entries${isOld ? " old" : ""}`, id: "targets" }, latest.targets.map(({ key, name, wanted, status }) =>
      h("li", { key }, h("span", {}, status && badge(status), " ", h("b", {}, name), `: ${wanted}`),
        button("Remove", () => act("remove_target", { key, name }), { class: "small", "aria-label": `Remove the target on ${name}` })))),
    form({ class: "row", id: "add-target" }, set,
      select({ value: row.key, "aria-label": "Measure", onchange: ({ target }) => remember({ measure: target.value }) }, rows.map(({ key, name, value }) => [key, `${name} (now ${value[0]})`])),
      bound("least", "at least"), bound("most", "at most"), h("button", {}, "Set the target")));
}

function outcome(kind) {
  const found = state.outcomes[kind];
  if (!found) return state.reports.includes(kind) && note(reportLink(kind, "The last such report"));
  const takeOn = async () => (await act("take_on_outcome", { kind })) && remember({ right: "answer" });
  return h("div", { class: "outcome", id: `${kind}-outcome` },
    note("What it last found. Its baseline is the controls as they stood then.", kind === "tune" && " These figures are from fresh deals, so the page’s own differ by luck."),
    h("ul", { class: "answer" }, found.answer.map((text) => h("li", {}, text))),
    h("div", { html: found.glance }),
    h("p", { class: "trust" }, found.trust),
    h("div", { class: "row" }, Object.keys(found.changes).length > 0 && button("Set the controls to these values", takeOn, { id: "take-on" }), reportLink(kind, "Open its report")));
}

function pricing() {
  const { pricing: offer } = state.questions;
  if (!offer) return note("This game has no cards with a number to find.");
  const groups = offer.tables.flatMap((table) => [
    ...(table.edited.length > 1 ? [{ table, text: `The ${table.edited.length} that you changed`, cards: table.edited }] : []),
    ...(offer.cards.length > 1 && offer.cards.every((card) => table.cards.includes(card)) ? [{ table, text: "Those that the study names", cards: offer.cards }] : []),
    ...[...new Set([...table.edited, ...table.cards])].map((card) => ({ table, text: card, cards: [card] })),
  ]);
  const idOf = ({ table, text }) => `${table.key}.${text}`;
  const group = groups.find((each) => idOf(each) === ui.priced) ?? groups[0];
  const { columns } = group.table;
  const column = [ui.column, offer.column, "points", columns[0]].find((name) => columns.includes(name));
  return h("div", { class: "row" },
    select({ id: "priced", "aria-label": "Card", value: idOf(group), onchange: ({ target }) => remember({ priced: target.value }) }, groups.map((each) => [idOf(each), each.text])),
    select({ id: "priced-column", "aria-label": "Column", value: column, onchange: ({ target }) => remember({ column: target.value }) }, columns.map((name) => [name, name.replaceAll("_", " ")])),
    button("Price", () => startErrand("price", group.cards, column), { id: "price" }));
}

function calibrating() {
  const { log, spreadsheets } = state.questions;
  const names = [...new Set([log, ...spreadsheets])].map((name) => [name, name || "Choose your log…"]);
  return h("div", { class: "row" },
    select({ id: "log", "aria-label": "Playtest log", value: log, onchange: ({ target }) => act("set_log", { name: target.value }) }, names),
    button("Calibrate", () => startErrand("calibrate"), { id: "calibrate" }));
}

export function tools() {
  return [
    h("h3", {}, "Targets"), note(`What you want of the game, and how your set-up fares at ${playerCount(state.questions.party.players)}.`), targets(),
    h("h3", {}, "Tune"), note("Finds the smallest change that meets the targets. Press Tune on each control that it may move."),
    ranges("tune"), button("Tune", () => startErrand("tune"), { id: "tune" }), outcome("tune"),
    h("h3", {}, "Price a card"), note("Finds the number at which a card is as good as an average one."), pricing(), outcome("price"),
    h("h3", {}, "Calibrate"), note("Fits the assumed numbers to a log of your real games, in a spreadsheet in the study’s folder."), calibrating(), outcome("calibrate"),
    state.reports.includes("report") && note(reportLink("report", "The study’s last full report")),
  ];
}
