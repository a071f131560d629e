// The answer for the set-up, and for the study's versions, as their games come in.

import { badge, button, count, form, h, note, playerCount } from "./dom.js";
import { act, state } from "./state.js";
import { ranges } from "./tools.js";

const along = (place) => `${50 + 50 * place}%`;

export const sentences = (texts) => h("ul", { class: "answer" }, texts.map((text) => h("li", {}, text)));

function played({ latest, is_old: isOld }, whose) {
  const { played: done, wanted, party } = latest;
  const games = done < wanted ? `So far: ${count(done)} of ${count(wanted)} games` : `${count(done)} games`;
  return h("p", { class: "played note", "data-played": done, "data-done": String(done >= wanted) },
    isOld && h("b", { class: "badge old-mark" }, "old"), ` ${games}${whose}, ${party}. `,
    h("progress", { value: done / wanted, hidden: done >= wanted || isOld, "aria-label": "Games played" }));
}

function problem({ problem: text, latest }) {
  return text && h("p", { class: "problem" }, text, latest && "\nThe figures below are old: they are those of the last set-up that could be played.");
}

function interval(row, band) {
  const [low, middle, high] = row.bar;
  return h("div", { class: `interval ${row.verdict}`, "aria-hidden": true },
    h("span", { class: "band", style: `left:${along(-band)};right:${along(-band)}` }),
    h("span", { class: "whisker", style: `left:${along(low)};right:${along(-high)}` }),
    h("span", { class: "dot", style: `left:${along(middle)}` }));
}

const figure = ([value, range], style) => h("td", { class: `figure ${style}` }, value, h("small", {}, range));

function line(row, { has_change: hasChange, band }) {
  const unit = ["", "%", "points"].includes(row.unit) ? "" : `, ${row.unit}`;
  const targets = row.targets.map(({ status, wanted }) => h("small", {}, badge(status), ` ${wanted}`));
  return h("tr", { key: row.key, "data-key": row.key },
    h("th", { scope: "row" }, row.name, unit, targets),
    hasChange && figure([row.baseline, row.baseline_range], "before"),
    figure(row.value, "value"),
    hasChange && figure(row.change ?? [], "change"),
    hasChange && h("td", { class: "verdict" }, row.bar && interval(row, band), row.verdict && badge(row.verdict)));
}

function grid(rows, latest) {
  const titles = latest.has_change ? ["Measure", "Baseline", "Yours", "Change", "Does it matter?"] : ["Measure", "Baseline"];
  return h("table", { class: "measures", key: latest.has_change },
    h("thead", {}, h("tr", {}, titles.map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, rows.map((row) => line(row, latest))));
}

function targetsByCount(statuses) {
  return h("p", { class: "row", id: "by-count" }, h("b", {}, "Your targets:"), statuses.map(({ players, status }) =>
    h("span", {}, `${playerCount(players)} `, status.length ? badge(status) : "…")));
}

function yourChange() {
  const edits = state.unsaved.filter((edit) => edit.is_of_the_set_up);
  if (!edits.length) return h("p", { class: "yours" }, "This is the baseline: the study as it is saved. Move a control to see what changes.");
  const named = edits.slice(0, 3).map(({ text }) => text).join("; ") + (edits.length > 3 ? `; and ${edits.length - 3} more` : "");
  return h("div", { class: "yours changed" },
    h("span", {}, named),
    form({ class: "row", id: "pin" }, ({ name }) => act("pin", { name }),
      h("input", { type: "text", name: "name", placeholder: "A name for it", "aria-label": "A name for the variant", autocomplete: "off" }),
      h("button", {}, "Pin as a variant"),
      button("Undo", () => act("undo_the_set_up"), { id: "undo-all" })));
}

export function answer() {
  const { figures } = state;
  const { latest } = figures;
  const isFinal = latest && !figures.is_old && latest.played >= latest.wanted;
  return [
    yourChange(),
    problem(figures),
    h("p", { class: "unseen", role: "status" }, isFinal && latest.answer[0]),
    latest && played(figures, latest.has_change ? " of each" : ""),
    latest && h("div", { id: "figures", class: figures.is_old ? "old" : null },
      sentences(latest.answer),
      latest.by_count.length > 0 && targetsByCount(latest.by_count),
      grid(latest.rows, latest),
      note("Under each figure is the range that luck leaves open. It holds whenever you stop watching.",
        latest.has_change && " A change inside the grey band is too small to matter. That of a share is in percentage points."),
      h("p", { class: latest.trust.startsWith("Take care") ? "trust caveat" : "trust" }, latest.trust),
      h("div", {}, latest.played >= latest.wanted && latest.warnings.map((warning) => note(warning))),
      h("details", {}, h("summary", {}, "More figures"), grid(latest.other_rows, latest))),
  ];
}

function variant({ name, changes }) {
  return h("li", { key: name },
    h("span", {}, h("b", {}, name), changes !== name && `: ${changes}`),
    button("Try it", () => act("load_variant", { name }), { class: "small", "aria-label": `Set the controls to ${name}` }),
    button("Remove", () => act("remove_variant", { name }), { class: "small", "aria-label": `Remove ${name}` }));
}

export function versions() {
  const { versions: shown, questions } = state;
  const { latest } = shown;
  const hasAny = questions.sweep.length + questions.variants.length > 0;
  return [
    !hasAny && h("p", {}, "There are no other versions yet. Press Sweep on a control to play its whole range, or change something and pin it."),
    ranges("sweep"),
    h("ul", { class: "entries", id: "variants" }, questions.variants.map(variant)),
    hasAny && note("Each starts from the baseline, without your unsaved change.", questions.sweep.length > 1 && " Every combination of the swept values is played."),
    problem(shown),
    latest && played(shown, " of each"),
    latest && h("div", { id: "versions", class: shown.is_old ? "old" : null },
      sentences(latest.answer), h("div", { html: latest.glance }), h("p", { class: "trust" }, latest.trust)),
  ];
}
