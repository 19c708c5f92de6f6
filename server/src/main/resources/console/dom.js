// Builds elements. Text only ever becomes a text node, so nothing that a user stored can be markup.

export const byId = (id) => document.getElementById(id);

/** An element. `attributes` may hold listeners, such as `onclick`; false and null are left out. */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      made.addEventListener(name.slice(2), value);
    } else if (present(value)) {
      made.setAttribute(name, value);
    }
  }
  made.append(...children.flat().filter(present));
  return made;
}

/** Replaces a container's children. */
export function replace(container, children) {
  keepingFocus(container, () => container.replaceChildren(...children));
}

/**
 * Gives a container these children, and touches only the nodes that differ, so that a refresh leaves scrolling and
 * selections alone. An element that stays keeps its old listeners, so its `data-key` must determine what they do.
 */
export function fill(container, ...children) {
  keepingFocus(container, () => patch(container, element("div", {}, ...children)));
}

function patch(shown, wanted) {
  const old = [...shown.childNodes];
  const next = [...wanted.childNodes];
  next.forEach((node, position) => {
    if (position >= old.length) {
      shown.append(node);
    } else if (old[position].cloneNode().isEqualNode(node.cloneNode())) {
      patch(old[position], node);
    } else {
      old[position].replaceWith(node);
    }
  });
  old.slice(next.length).forEach((node) => node.remove());
}

/** If the change removes the element with the keyboard's focus, the one with the same `data-key` gets it. */
function keepingFocus(container, change) {
  const focused = document.activeElement;
  const key = container.contains(focused) && focused.dataset.key;
  change();
  if (key && !focused.isConnected) {
    container.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }
}

/** A table. Each column has a `name`, and may have a `note` and be `numeric`. With a `wide` column, text wraps to fit the page. */
export function grid(label, columns, rows) {
  const kind = (position) => ({ class: columns[position].numeric ? "number" : columns[position].wide && "wide" });
  const heading = ({ name, note }, position) =>
    element("th", { scope: "col", ...kind(position) }, name, note && element("small", {}, note));
  const cell = (value, position) =>
    element("td", kind(position), value instanceof Node ? value : text(value));
  // A last, empty column takes the spare width.
  const line = (cells) => element("tr", {}, cells, element("td", {}));
  return element(
    "div",
    { class: "grid", tabindex: 0, role: "region", "aria-label": label, "data-key": label },
    element(
      "table",
      { class: columns.some((column) => column.wide) && "fitted" },
      element("thead", {}, line(columns.map(heading))),
      element("tbody", {}, rows.map((row) => line(row.map(cell)))),
    ),
  );
}

/** A line of a side list. */
export function entry(tag, attributes, label, note = []) {
  return element(tag, { class: "entry", ...attributes }, element("span", { title: label }, label), element("small", {}, note));
}

export const badge = (tone, label) => element("span", { class: `badge ${tone}` }, label);

/** An error or a warning. */
export const problem = (tone, { code, message }) => element("p", { class: "problem" }, badge(tone, code), message);

/** The placeholder for an empty view. */
export const blank = (title, ...more) => element("div", { class: "blank" }, element("h3", {}, title), ...more);

/** A whole number, or its exact text, with separators. */
export const count = (value) => (value === null ? null : BigInt(value).toLocaleString("en"));

export const counted = (value, noun) => `${count(value)} ${noun}${String(value) === "1" ? "" : "s"}`;

const text = (value) => element("div", { class: value === null ? "value null" : "value" }, value ?? "NULL");

const present = (value) => value !== false && value !== null && value !== undefined;
