// Choosing a study, or a game to start one of.

import { button, h, note } from "./dom.js";
import { act, remember, state } from "./state.js";

function entry(action, name, title, detail) {
  async function open() {
    remember({ left: "rules", right: "answer" });
    await act(action, { name });
  }
  return h("li", {}, button([h("b", {}, title), h("small", {}, detail)], open));
}

export function home() {
  const { folder, studies, games, own_games: ownGames } = state.choices;
  const ofStudies = studies.map(({ name, title, unsaved }) =>
    entry("open_study", name, title || name, [title && name, unsaved && "has unsaved changes"].filter(Boolean).join(" · ")));
  return h("main", { class: "home" },
    h("h1", {}, "birdsim studio"),
    h("p", {}, "Change a rule or a card, and watch what it does to the game."),
    h("h2", {}, "Start with a game"),
    note(`This writes a new study, with the game’s card tables, into the folder “${folder}”.`),
    h("ul", { class: "choices", id: "games" },
      games.map(({ name, title, players }) => entry("start_game", name, title, `${players[0]} to ${players[1]} players`)),
      ownGames.map((name) => entry("start_game", name, name.replace(/^.*\/|\.py$/g, "").replaceAll("_", " "), `${name}: choosing it runs its code`))),
    h("h2", {}, "Or open a study"),
    studies.length ? h("ul", { class: "choices", id: "studies" }, ofStudies) : note("There are none in this folder yet."));
}
