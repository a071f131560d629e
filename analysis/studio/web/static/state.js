// What the server has said, what the page remembers for itself, and asking the server to act.

const SECONDS_BETWEEN_TRIES = 2;
const SECONDS_OF_A_MESSAGE = 10;
const SECONDS_OF_A_REFUSAL = 30;

export const state = { version: 0, isCutOff: false, message: null };
export const ui = JSON.parse(sessionStorage.getItem("ui") ?? "{}");
// A control shows what was done to it until the server has caught up.
export const unconfirmed = new Map();

const waiting = [];
let redraw = () => {};
let isSending = false;
let fading;

export function remember(changes) {
  sessionStorage.setItem("ui", JSON.stringify(Object.assign(ui, changes)));
  redraw();
}

export function say(text, isRefusal = false) {
  state.message = text ? { text, isRefusal } : null;
  clearTimeout(fading);
  if (text) fading = setTimeout(say, 1000 * (isRefusal ? SECONDS_OF_A_REFUSAL : SECONDS_OF_A_MESSAGE));
  redraw();
}

function hear({ version, parts }) {
  if (version > state.version) Object.assign(state, parts, { version });
  state.isCutOff = false;
  redraw();
}

async function send({ name, args, study }) {
  const query = new URLSearchParams({ after: state.version, study });
  const response = await fetch(`do/${name}?${query}`, { method: "POST", body: JSON.stringify(args) });
  if (!response.ok) return { refused: await response.text() };
  const answer = await response.json();
  hear(answer.news);
  return answer;
}

async function sendAll() {
  isSending = true;
  while (waiting.length) {
    const request = waiting.shift();
    const { told, refused } = await send(request).catch(() => ({ refused: "The studio has stopped, so that was not done." }));
    say(refused ?? told.join(" "), Boolean(refused));
    request.resolve(!refused);
  }
  isSending = false;
  unconfirmed.clear();
  redraw();
}

// One at a time and in order. Of a slider's many, only the latest that waits is sent.
// It comes to true if the action was carried out.
export function act(name, args = {}, slot = undefined) {
  return new Promise((resolve) => {
    if (slot && waiting.at(-1)?.slot === slot) waiting.pop().resolve(false);
    waiting.push({ name, args, slot, resolve, study: state.study?.name ?? "" });
    if (!isSending) sendAll();
  });
}

export function change(slot, value, name, args) {
  unconfirmed.set(slot, value);
  act(name, args, slot);
  redraw();
}

export async function listen(draw) {
  let isDue = false;
  redraw = () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  };
  for (;;) {
    try {
      const response = await fetch(`news?after=${state.version}`);
      if (!response.ok) throw new Error(response.statusText);
      hear(await response.json());
    } catch {
      state.isCutOff = true;
      redraw();
      await new Promise((resolve) => setTimeout(resolve, 1000 * SECONDS_BETWEEN_TRIES));
    }
  }
}
