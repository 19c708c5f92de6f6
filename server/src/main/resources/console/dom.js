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

/** Replaces a container's children. The keyboard's focus stays on the element with the same `data-key`. */
export function replace(container, children) {
  const key = container.contains(document.activeElement) && document.activeElement.dataset.key;
  container.replaceChildren(...children);
  if (key) {
    container.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  }
}

/** Replaces a container's children only if they would look different, so that a refresh leaves scrolling and selections alone. */
export function fill(container, ...children) {
  const next = element("div", {}, ...children);
  if (next.innerHTML !== container.innerHTML) {
    replace(container, next.childNodes);
  }
}

/** A table. Each column has a `name`, and may have a `note` and be `numeric`. */
export function grid(label, columns, rows) {
  const kind = (position) => ({ class: columns[position].numeric ? "number" : null });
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
      {},
      element("thead", {}, line(columns.map(heading))),
      element("tbody", {}, rows.map((row) => line(row.map(cell)))),
    ),
  );
}

export const badge = (tone, label) => element("span", { class: `badge ${tone}` }, label);

/** The placeholder for an empty view. */
export const blank = (title, ...more) => element("div", { class: "blank" }, element("h3", {}, title), ...more);

/** A whole number, or its exact text, with separators. */
export const count = (value) => (value === null ? null : BigInt(value).toLocaleString("en"));

export const counted = (value, noun) => `${count(value)} ${noun}${String(value) === "1" ? "" : "s"}`;

const text = (value) => element("div", { class: value === null ? "value null" : "value" }, value ?? "NULL");

const present = (value) => value !== false && value !== null && value !== undefined;
