// The study's own keys, and the edits that are yet to be saved.

import { button, h, note } from "./dom.js";
import { act, state } from "./state.js";

const undo = ({ key }, text, label) => button(text, () => act("undo", { key }), { class: "small", "aria-label": label });

export function clashes() {
  return h("div", { id: "clashes" }, state.unsaved.filter(({ clash }) => clash).map((edit) =>
    h("p", { class: "caveat row", role: "alert", key: JSON.stringify(edit.key) },
      h("span", {}, `${edit.text}. ${edit.clash}`),
      edit.can_be_kept && button("Keep mine", () => act("keep_mine", { key: edit.key }), { class: "small" }),
      undo(edit, "Keep the file’s"))));
}

function box(name, label) {
  const onchange = ({ target }) => act("set_key", { name, typed: target.value });
  return h("label", { class: "field" }, label, h("input", { type: "text", id: `study-${name}`, value: String(state.questions[name]), onchange, autocomplete: "off" }));
}

function ticks(name, legend, options) {
  const toggle = (toggled) => act("set_list", { name, values: options.filter((each) => each.is_studied !== (each === toggled)).map(({ value }) => value) });
  return h("fieldset", { class: "row" }, h("legend", {}, legend), options.map((option) =>
    h("label", { title: option.doc }, h("input", { type: "checkbox", checked: option.is_studied, onchange: () => toggle(option) }), ` ${option.value}`)));
}

export function study() {
  const { counts, policies, receipts } = state.questions;
  const edits = state.unsaved.map((edit) => h("li", { key: JSON.stringify(edit.key) }, h("span", {}, edit.text), undo(edit, "Undo", `Undo: ${edit.text}`)));
  return [
    h("h3", {}, "Not saved yet"),
    edits.length ? h("ul", { class: "entries", id: "edits" }, edits) : note("Nothing. The page shows the study as its file has it."),
    edits.length > 0 && note("Save writes these into the study. What you have changed in the rules, players and cards then becomes the baseline."),
    h("h3", {}, "The full report"),
    box("title", "Title"), box("games", "Games of each version"), box("seed", "Seed (another gives other deals)"),
    ticks("players", "Player counts", counts), ticks("policy", "Bots", policies),
    h("div", {}, receipts.map((receipt) => note(receipt))),
  ];
}
