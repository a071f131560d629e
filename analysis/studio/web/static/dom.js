// Describes elements, and brings the page in line with a description without disturbing the focus.
// A designer's text is only ever set as text. `html` is for blocks that the report has escaped.

const PROPERTIES = ["value", "checked"];

export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children: children.flat(Infinity) };
}

// A child that is left out keeps its place, so that those after it aren't built anew.
const textOf = (child) => (child || child === 0 ? String(child) : "");

function fits(node, child) {
  if (!child?.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && node.described.key === child.props.key;
}

function created(child) {
  if (!child?.tag) return document.createTextNode("");
  return Object.assign(document.createElement(child.tag), { described: {} });
}

function setProp(node, name, value) {
  if (name.startsWith("on")) node[name] = value ?? null;
  else if (name === "html") node.innerHTML = value ?? "";
  else if (name.startsWith("aria-") && typeof value === "boolean") node.setAttribute(name, value);
  else if (value === undefined || value === null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, value === true ? "" : value);
}

function update(node, { props, children }) {
  for (const name of new Set([...Object.keys(node.described), ...Object.keys(props)])) {
    const isPlain = name !== "key" && !PROPERTIES.includes(name);
    if (isPlain && props[name] !== node.described[name]) setProp(node, name, props[name]);
  }
  node.described = props;
  if (!("html" in props)) updateChildren(node, children);
  for (const name of PROPERTIES) {
    if (name in props && !node.isBeingTyped && node[name] !== props[name]) node[name] = props[name];
  }
}

function updateChildren(parent, children) {
  children.forEach((child, at) => {
    let node = parent.childNodes[at];
    if (!node) node = parent.appendChild(created(child));
    else if (!fits(node, child)) node.replaceWith((node = created(child)));
    if (child?.tag) update(node, child);
    else if (node.data !== textOf(child)) node.data = textOf(child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

// If what had the focus has gone, its namesake gets it, or else the part that it was in.
export function render(root, ...children) {
  const focused = document.activeElement;
  const part = focused?.parentElement?.closest("[tabindex='-1'][id]")?.id;
  updateChildren(root, children);
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? document.getElementById(part))?.focus({ preventScroll: true });
  }
}

// What is being typed isn't overwritten by news.
for (const [kind, isBeingTyped] of [["input", true], ["change", false], ["focusout", false]]) {
  document.addEventListener(kind, ({ target }) => target.type === "text" && (target.isBeingTyped = isBeingTyped), true);
}

export const button = (text, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, text);

export const note = (...text) => h("p", { class: "note" }, ...text);

export const badge = (verdict) => h("b", { class: `badge ${verdict}` }, verdict);

export const count = (number) => number.toLocaleString("en");

export const playerCount = (players) => `${players} ${players === 1 ? "player" : "players"}`;

export function select(props, options) {
  return h("select", props, options.map(([value, text]) => h("option", { value }, text ?? value)));
}

// `options` has a value, a text and any further props for each button.
export function choice(caption, options, chosen, choose) {
  const buttons = options.map(([value, text, props]) =>
    button(text, () => choose(value), { "aria-pressed": value === chosen, ...props }));
  return h("div", { class: "choice", role: "group", "aria-label": caption }, buttons);
}

// `submit` gets the fields by name, and the form is cleared if it comes to true.
export function form(props, submit, ...children) {
  async function onsubmit(event) {
    event.preventDefault();
    if (await submit(Object.fromEntries(new FormData(event.target)))) event.target.reset();
  }
  return h("form", { ...props, onsubmit }, ...children);
}
