// What the studio is busy with, and how a long command is going.

import { button, h } from "./dom.js";
import { act, remember, state, ui } from "./state.js";

const NAMES = { report: "The report", tune: "Tuning", price: "Pricing", calibrate: "Calibrating" };

export const reportLink = (kind, text) => h("a", { href: `reports/${kind}`, target: "_blank", rel: "noopener noreferrer" }, text);

function bar({ doing, share, remark }) {
  const known = share === null ? { key: "open" } : { key: "known", value: Math.max(share, 0.001) };
  return [h("span", {}, doing, share !== null && ` ${Math.floor(100 * share)}%`), h("progress", { ...known, "aria-label": doing }), h("span", {}, remark)];
}

// The style sheet holds it back for a moment, so that quick work doesn't flicker.
export function activity() {
  const { activity: now } = state;
  const isTold = now && (now.doing !== "Playing" || now.remark || state.figures.is_old || ui.right === "play");
  return h("div", { class: "activity-place" }, isTold && h("p", { class: "activity", id: "activity" }, bar(now)));
}

export function errand() {
  const { errand: now } = state;
  if (!now || ui.dismissed === JSON.stringify(now)) return null;
  const close = button("Close", () => remember({ dismissed: JSON.stringify(now) }), { class: "link" });
  const parts = {
    running: () => [bar(now), button("Stop", () => act("stop_errand"), { class: "small" })],
    done: () => ["Done. ", reportLink(now.kind, "Open the report"), h("span", { class: "note" }, `It is in ${now.folder}.`), close],
    stopped: () => ["Stopped. The games that were played are kept.", close],
    failed: () => [h("span", { class: "problem" }, now.problem), close],
  };
  return h("p", { class: "errand", id: "errand", key: now.state, "data-state": now.state, role: now.state === "running" ? null : "status" },
    h("b", {}, `${NAMES[now.kind]}:`), parts[now.state]());
}
