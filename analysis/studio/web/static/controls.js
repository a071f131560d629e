// The rules, the traits, the lineup and the bots' weights.

import { button, form, h, note, select } from "./dom.js";
import { act, change, remember, state, unconfirmed } from "./state.js";

function input(control, id, value, set, isAtFault) {
  const shared = { id, "aria-describedby": `${id}-about`, "aria-invalid": isAtFault };
  if (control.kind === "bool") {
    return h("input", { ...shared, type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) });
  }
  const onchange = ({ target }) => set(target.value);
  if (control.kind === "choice") {
    return select({ ...shared, value, onchange }, control.choices.map((name) => [name, name.replaceAll("_", " ") || "as the others"]));
  }
  const look = control.slider ? { class: "number", inputmode: "decimal" } : { class: "list" };
  return h("input", { ...shared, ...look, type: "text", value, onchange, title: `Allowed: ${control.allowed}`, autocomplete: "off" });
}

function slider({ slider: { low, high, step }, label }, id, value, set) {
  const oninput = ({ target }) => set(target.value);
  return h("input", { type: "range", id: `${id}-slider`, min: low, max: high, step, value, oninput, "aria-label": label, "aria-describedby": `${id}-about` });
}

function rangeButton(control, section, text, isOn, title) {
  async function toggle() {
    const args = { section, key: control.key };
    const isDone = await (isOn ? act("remove_range", args) : act("set_range", { ...args, typed: null }));
    if (isDone && !isOn) remember({ right: section === "sweep" ? "versions" : "tools" });
  }
  return button(text, toggle, { class: `small ${section}`, "aria-pressed": isOn, "aria-label": `${text} ${control.label}`, title });
}

function controlOf(control) {
  const { key, label, kind } = control;
  const id = `set-${encodeURIComponent(key)}`;
  const value = unconfirmed.get(key) ?? control.value;
  const set = (typed) => change(key, typed, "set_value", { key, typed });
  const isAtFault = Boolean(state.fault?.beside.some((blamed) => key === blamed || key.match(/^(.*)\.\d+$/)?.[1] === blamed));
  const hasRange = !["numbers", "names"].includes(kind);
  const reset = button(`back to ${control.baseline}`, () => act("reset_value", { key }), { class: "link reset", "aria-label": `Put ${label} back to ${control.baseline}` });
  return h("div", { class: `control${control.is_changed ? " changed" : ""}`, key, "data-key": key, id: `${id}-part`, tabindex: -1 },
    h("div", { class: "line" },
      h("label", { for: id }, label),
      control.slider && slider(control, id, value, set),
      input(control, id, value, set, isAtFault)),
    h("div", { class: "about" },
      h("span", { id: `${id}-about` }, control.doc, control.usual && h("i", {}, ` (${control.usual})`), " ", control.can_be_reset && reset),
      hasRange && h("span", { class: "ranges" },
        rangeButton(control, "sweep", "Sweep", control.is_swept, "Play every value in its range"),
        rangeButton(control, "tune", "Tune", control.is_tuned, "Let the tuner move it"))),
    isAtFault && h("p", { class: "problem", role: "alert" }, state.fault.text),
    control.seats && folded("By seat", control.seats));
}

function folded(summary, controls) {
  const changed = controls.filter((control) => control.is_changed && control.can_be_reset).length;
  return h("details", {}, h("summary", {}, summary, changed > 0 && ` (${changed} changed)`), h("div", {}, controls.map(controlOf)));
}

export function rules() {
  const own = state.controls.rules;
  return own.length ? own.map(controlOf) : note("This game has no rules to change but its cards.");
}

function part(name, kind, value, options) {
  const onchange = ({ target }) => act("set_part", { name, part: kind, typed: target.value });
  return options.length > 0 && h("label", {}, `${kind === "team" ? "Team" : "Faction"} `,
    select({ value: String(value ?? ""), onchange }, [["", "any"], ...options.map((option) => [String(option)])]));
}

function player({ name, team, faction, controls }) {
  const { teams, factions } = state.controls;
  return h("div", { class: "player", key: name },
    h("h3", {}, name, " ", button("Remove", () => act("remove_player", { name }), { class: "small", "aria-label": `Remove ${name}` })),
    h("div", { class: "row" }, part(name, "team", team, Array.from({ length: teams }, (_, at) => at + 1)), part(name, "faction", faction, factions)),
    h("div", {}, controls.map(controlOf)));
}

export function players() {
  const { traits, lineup, bots } = state.controls;
  return [
    h("div", {}, lineup.map(player)),
    h("h3", {}, "Add a player who differs from the rest"),
    form({ class: "row", id: "add-player" }, ({ name }) => act("add_player", { name }),
      h("input", { type: "text", name: "name", placeholder: "child, newcomer…", "aria-label": "The new player’s name", autocomplete: "off" }),
      h("button", {}, "Add")),
    traits.length > 0 && h("div", {}, h("h3", {}, "What every player is like"), traits.map(controlOf)),
    h("h3", {}, "How the bots think"),
    h("div", {}, bots.map(({ name, controls }) => (controls.length ? folded(name, controls) : note(`“${name}” has nothing to set.`)))),
  ];
}
