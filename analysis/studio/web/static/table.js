// One game: stepped through with every card open, or played from a seat.

import { button, count, h, note, playerCount, select } from "./dom.js";
import { act, remember, state, ui } from "./state.js";

const MOST_MOVES_UNSEARCHED = 12;
const DEALS = 1_000_000;

function things(table, before) {
  const earlier = new Map((before ?? table).flatMap(([owner, held]) => held.map(([name, text]) => [`${owner}\n${name}`, text])));
  return h("div", { class: "things", id: "things" }, table.map(([owner, held]) =>
    h("div", { class: owner.endsWith("you)") ? "own" : null }, h("h4", {}, owner), h("ul", {}, held.map(([name, text]) =>
      h("li", {}, h("i", {}, `${name}: `), h(earlier.get(`${owner}\n${name}`) === text ? "span" : "b", {}, text)))))));
}

function glossary(cards, open = false) {
  return cards.length > 0 && h("details", { open }, h("summary", {}, "What the cards say"),
    h("ul", { class: "note" }, cards.flatMap(([, rows]) => rows).map(([name, says]) => h("li", {}, h("b", {}, name), `: ${says}`))));
}

function ending({ text, scores, verdict }) {
  const parts = (score) => score.parts.length > 0 && h("small", {}, score.parts.map(([name, points]) => `${name}: ${String(points).replace("-", "−")}`).join(" · "));
  return h("div", { class: "ending", id: "ending" }, h("p", {}, h("b", {}, verdict), ` ${text}`), h("ul", {}, scores.map((score) => h("li", {}, score.text, parts(score)))));
}

const told = ({ text, events }, props = {}) => h("li", props, text, events.length > 0 && h("small", {}, events.join(" ")));

function story(game) {
  const { opening, table, turns, cards, ending: end, moves: total } = game.story;
  const steps = [{ number: 0, title: "Set-up", text: "", events: opening, table }, ...turns.flatMap(({ title, moves }, turn) => moves.map((move) => ({ ...move, title, turn })))];
  const name = JSON.stringify([game.key, game.number, game.is_open]);
  const at = ui.story === name ? Math.min(ui.step, steps.length - 1) : 0;
  const step = steps[at];
  const go = (to) => remember({ story: name, step: Math.max(0, Math.min(to, steps.length - 1)) });
  const nextTurn = steps[at + 1]?.turn;
  const turnsEnd = nextTurn === undefined ? at : steps.findLastIndex(({ turn }) => turn === nextTurn);
  const sameTurn = steps.slice(0, at + 1).filter(({ turn }) => turn === step.turn);
  return [
    h("div", { class: "row stepper" },
      button("Back", () => go(at - 1)), button("Next move", () => go(at + 1), { id: "next-move", class: "primary" }), button("Next turn", () => go(turnsEnd), { id: "next-turn" }),
      h("input", { type: "range", id: "step", min: 0, max: steps.length - 1, value: String(at), "aria-label": "Move", oninput: ({ target }) => go(Number(target.value)) }),
      h("span", { class: "note" }, `Move ${count(step.number)} of ${count(total)}`)),
    h("h4", {}, step.title),
    h("div", { class: "log latest", role: "status", tabindex: 0 }, h("ul", {}, sameTurn.map((move) => told(move, { class: move === step ? "fresh" : null })))),
    at > 0 && steps[at - 1].number + 1 < step.number && note("This game is very long, so the moves in between are left out."),
    at === steps.length - 1 && end && ending(end),
    things(step.table, steps[at - 1]?.table), note("What the last move changed is in bold."), glossary(cards),
  ];
}

function moves({ moves: offered, choices }) {
  const words = (ui.moveSearch ?? "").toLowerCase().split(/\s+/);
  const isLong = offered.length > MOST_MOVES_UNSEARCHED;
  const shown = offered.filter(([, text]) => !isLong || words.every((word) => text.toLowerCase().includes(word)));
  async function choose(action) {
    await act("choose", { action, after: choices });
    remember({ moveSearch: "" });
  }
  return h("div", { class: "moves", id: "moves", tabindex: -1, "data-choices": choices },
    h("h4", {}, offered.length ? "Your move" : "The bots are playing…"),
    isLong && h("input", { type: "search", placeholder: "Search the moves", "aria-label": "Search the moves", value: ui.moveSearch ?? "", oninput: ({ target }) => remember({ moveSearch: target.value }) }),
    h("div", {}, shown.map(([action, text]) => button(text, () => choose(action), { key: `${choices} ${action}` }))));
}

function sitting({ sitting: seen }) {
  const isFresh = ({ number }) => number >= seen.last_choice;
  const list = (turns) => turns.map(({ title, moves: made }) => [h("h4", {}, title), h("ul", {}, made.map((move) => told(move)))]);
  const fresh = seen.turns.map((turn) => ({ ...turn, moves: turn.moves.filter(isFresh) })).filter((turn) => turn.moves.length);
  const opening = seen.opening.length > 0 && [h("h4", {}, "Set-up"), h("ul", {}, told({ text: "", events: seen.opening }))];
  return [
    h("div", { class: "log", id: "log", role: "log", tabindex: 0, "aria-label": "Since your last move" }, h("div", {}, seen.choices === 0 && opening, list(fresh))),
    seen.ending ? ending(seen.ending) : moves(seen),
    h("div", { class: "row" },
      seen.choices > 0 && button("Take back my last move", () => act("take_back"), { id: "take-back", class: "small" }),
      seen.ending && button("Step through it with every card open", () => act("lay_open"), { id: "lay-open", class: "small" })),
    things(seen.table), glossary(seen.cards, true),
    h("details", {}, h("summary", {}, "The game so far"), h("div", { class: "log" }, h("div", {}, opening, list(seen.turns)))),
  ];
}

function dealing() {
  const { players } = state.questions.party;
  const versions = state.versions.latest?.versions ?? [{ name: "baseline", label: "baseline" }];
  const version = versions.some(({ name }) => name === ui.version) ? ui.version : null;
  const seat = Math.min(ui.seat ?? 0, players - 1);
  const deal = (number, taken) => act("deal", { version, number, seat: taken });
  const notable = version === null && !state.figures.is_old ? (state.figures.latest?.notable ?? []) : [];
  function byNumber() {
    const typed = document.getElementById("game-number").value.replaceAll(",", "");
    deal(/^\d{1,9}$/.test(typed) ? Number(typed) : Math.floor(Math.random() * DEALS), null);
  }
  return h("div", { class: "dealing" },
    h("div", { class: "row" },
      select({ id: "version", "aria-label": "Version", value: version ?? "", onchange: ({ target }) => remember({ version: target.value }) }, [["", "As the controls stand"], ...versions.map(({ name, label }) => [name, label])]),
      select({ id: "seat", "aria-label": "Seat", value: String(seat), onchange: ({ target }) => remember({ seat: Number(target.value) }) }, Array.from({ length: players }, (_, at) => [String(at), `as Player ${at + 1}`])),
      button("Take a seat", () => deal(Math.floor(Math.random() * DEALS), seat), { id: "sit" }),
      state.has_a_game_set_aside && button("Back to your game", () => act("go_back"), { id: "go-back" })),
    h("div", { class: "row" }, "Or watch:",
      notable.map(({ label, number }) => button(label, () => deal(number, null), { class: "small notable" })),
      h("span", {}, h("input", { type: "text", id: "game-number", class: "number", inputmode: "numeric", placeholder: "any", "aria-label": "Game number", onkeydown: ({ key }) => key === "Enter" && byNumber() }), " ",
        button("This game", byNumber, { id: "watch", class: "small" }))));
}

export function table() {
  const { latest: game, problem } = state.table;
  return [
    dealing(),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    game && h("div", { id: "game", tabindex: -1 },
      note(`Game ${count(game.number)} of “${game.version}”, with ${playerCount(game.players)} and ${game.policy} bots. It keeps the rules that it was dealt under.`),
      h("div", { key: Boolean(game.story) }, game.story ? story(game) : sitting(game))),
    !game && note("Play a seat to check that these are your rules, and that the bots are no fools. You see only what that seat may see."),
  ];
}
