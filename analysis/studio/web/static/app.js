// The page's frame: what can be changed on the left, and what it does on the right.

import { cards } from "./cards.js";
import { players, rules } from "./controls.js";
import { button, choice, h, render } from "./dom.js";
import { answer, versions } from "./figures.js";
import { home } from "./home.js";
import { activity, errand } from "./progress.js";
import { act, listen, remember, say, state, ui } from "./state.js";
import { clashes, study } from "./study.js";
import { table } from "./table.js";
import { startErrand, tools } from "./tools.js";

const LEFT = { rules: ["Rules", rules], players: ["Players", players], cards: ["Cards", cards], study: ["Study", study] };
const RIGHT = { answer: ["Answer", answer], versions: ["Versions", versions], tools: ["Targets and tools", tools], play: ["Play", table] };

function tabs(side, pages, caption) {
  const names = Object.keys(pages).filter((name) => name !== "cards" || state.grids.length);
  const shown = names.includes(ui[side]) ? ui[side] : names[0];
  const options = names.map((name) => [name, pages[name][0], { id: `tab-${name}` }]);
  return {
    shown,
    buttons: h("div", { class: "tabs" }, choice(caption, options, shown, (name) => remember({ [side]: name }))),
    page: h("div", { class: "page", id: `page-${shown}`, key: shown, tabindex: -1 }, pages[shown][1]()),
  };
}

function party() {
  const { party: watched, counts, policies } = state.questions;
  const watch = (changes) => act("watch_party", { ...watched, ...changes });
  const options = policies.map(({ value, doc }) => h("option", { value, title: doc }, value));
  return h("div", { class: "party" },
    "Players", choice("Players", counts.map(({ value }) => [value, value]), watched.players, (players) => watch({ players })),
    h("label", {}, "Bots ", h("select", { id: "policy", value: watched.policy, onchange: ({ target }) => watch({ policy: target.value }) }, options)));
}

function bar() {
  const edits = state.unsaved.length;
  const isReady = Boolean(state.questions) && !state.study.problem;
  const status = edits ? `${edits} unsaved ${edits === 1 ? "change" : "changes"}` : "all saved";
  return h("header", { class: "bar" },
    h("div", { class: "heading" },
      h("h1", {}, state.questions?.title ?? state.study.name),
      h("p", { class: "note" }, state.study.name, " · ",
        button(status, () => remember({ left: "study" }), { class: "link", id: "unsaved" }), " · ",
        button("open another", () => act("go_home"), { class: "link" }))),
    h("div", { class: "row" },
      button("Save", () => edits && act("save"), { id: "save", "aria-disabled": !edits, title: "Make what is on the page the study’s baseline (Ctrl-S)" }),
      button("Write the report", () => startErrand("report"), { id: "report", class: "primary", disabled: !isReady })));
}

function desk() {
  const { problem, remark } = state.study;
  const warnings = h("div", { class: "warnings" },
    remark && h("p", { class: "caveat" }, remark),
    problem && h("p", { class: "problem", role: "alert", id: "unreadable" }, problem, "\nMend the file and save it, and this page follows."),
    clashes(), errand());
  if (!state.questions) return [bar(), warnings];
  const left = tabs("left", LEFT, "What to change");
  const right = tabs("right", RIGHT, "What to see");
  const skip = button("Skip to the results", () => document.getElementById(`tab-${right.shown}`).focus(), { class: "skip" });
  return [bar(), warnings, h("main", { class: `desk showing-${left.shown}` },
    h("section", { class: "side", "aria-label": "The set-up", inert: Boolean(problem) && left.shown !== "study" }, skip, left.buttons, left.page),
    h("section", { class: "side results", "aria-label": "The results" }, h("div", { class: "top" }, right.buttons, party()), activity(), right.page))];
}

function message() {
  const { text, isRefusal } = state.message ?? {};
  const cutOff = "The studio has stopped. Start it again, and use its new address: nothing is lost.";
  const shown = state.isCutOff ? cutOff : text;
  return h("div", { id: "message", role: "status", class: shown && (isRefusal || state.isCutOff ? "message refusal" : "message") },
    shown && h("span", {}, shown), text && !state.isCutOff && button("Close", () => say(""), { class: "link" }));
}

listen(() => {
  document.title = `${state.study ? `${state.study.name} · ` : ""}birdsim studio`;
  const page = state.study ? desk() : state.choices ? home() : h("p", { class: "home" }, "Opening…");
  render(document.getElementById("app"), h("div", { class: state.study ? "frame" : "", key: state.study?.name, id: "frame", tabindex: -1 }, page), message());
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") say("");
  if ((event.ctrlKey || event.metaKey) && event.key === "s" && state.study) {
    event.preventDefault();
    const focused = document.activeElement;
    if (focused.isBeingTyped) focused.dispatchEvent(new Event("change", { bubbles: true }));
    act("save");
  }
});
