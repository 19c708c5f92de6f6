import { listing } from "./api.js";
import { badge, byId, element, fill } from "./dom.js";
import { quote } from "./language.js";

/** The list of a database's tables. Details are fetched only for the expanded tables. */
export class Tables {
  #actions;
  #database = null;
  #names = [];
  #open = new Set();
  #details = new Map();
  #mapped = null;

  /** `actions.map(table, index)` shows partitions, and `actions.browse(table)` rows. */
  constructor(actions) {
    this.#actions = actions;
  }

  get tableNames() {
    return this.#names;
  }

  /** Every name that is known so far, for completion. */
  get allNames() {
    const inner = [...this.#details.values()].flatMap(({ columns, indexes }) => [
      ...columns.map((column) => column.COLUMN_NAME),
      ...indexes.map((index) => index.INDEX_NAME),
    ]);
    return [...this.#names, ...inner];
  }

  indexesOf(table) {
    return this.#details.get(table)?.indexes ?? [];
  }

  /** Expands the table of the heat map, and marks the table or index that the map shows. */
  markMapped(target) {
    this.#mapped = target;
    if (target?.database === this.#database) {
      this.#open.add(target.table);
    }
    this.#draw();
  }

  async refresh(database) {
    const names = (await listing(database, "SHOW TABLES")).map((row) => row.TABLE_NAME);
    if (database !== this.#database || this.#names.length === 0) {
      this.#open = new Set(names.slice(0, 1));
    }
    const open = names.filter((name) => this.#open.has(name));
    this.#details = new Map(await Promise.all(open.map(async (name) => [name, await describe(database, name)])));
    this.#database = database;
    this.#names = names;
    this.#draw();
  }

  #draw() {
    const none = this.#names.length === 0 && element("p", { class: "faint" }, "None yet.");
    fill(byId("tables"), none, this.#names.map((name) => this.#table(name)));
  }

  #table(name) {
    const toggled = ({ target }) => {
      if (target.open !== this.#open.has(name)) {
        this.#open[target.open ? "add" : "delete"](name);
        this.#actions.refresh();
      }
    };
    const details = this.#details.get(name);
    return element(
      "details",
      { open: this.#open.has(name) ? "" : null, ontoggle: toggled },
      element("summary", { title: name, "data-key": JSON.stringify([name]) }, name),
      details &&
        element(
          "div",
          {},
          entry("button", { class: "entry link", "data-key": `rows ${name}`, onclick: () => this.#actions.browse(name) }, "Show rows"),
          element("h3", {}, "Indexes"),
          this.#path(name, null, "Primary key", "table"),
          details.indexes.map((index) => this.#path(name, index.INDEX_NAME, index.INDEX_NAME, stateOf(index))),
          element("h3", {}, "Columns"),
          details.columns.map((column) =>
            entry("div", {}, column.COLUMN_NAME, `${column.IS_PRIMARY_KEY ? "key · " : ""}${column.TYPE}`),
          ),
        ),
    );
  }

  #path(table, index, label, note) {
    const mapped = this.#mapped;
    const attributes = {
      "data-key": JSON.stringify([table, index]),
      "aria-pressed": String(mapped?.database === this.#database && mapped.table === table && mapped.index === index),
      onclick: () => this.#actions.map(table, index),
    };
    return entry("button", attributes, label, note);
  }
}

async function describe(database, table) {
  const [columns, indexes] = await Promise.all([
    listing(database, `DESCRIBE ${quote(table)}`),
    listing(database, `SHOW INDEX FROM ${quote(table)}`),
  ]);
  return { columns: columns.filter((column) => !/^hash\d+\[/.test(column.COLUMN_NAME)), indexes };
}

function entry(tag, attributes, label, note = []) {
  return element(tag, { class: "entry", ...attributes }, element("span", { title: label }, label), element("small", {}, note));
}

function stateOf({ INDEX_TYPE: type, INDEX_STATE: state, INDEX_PROGRESS: progress }) {
  if (state === "BUILDING") {
    return [element("progress", { value: progress, "aria-label": "Building" }), ` ${Math.floor(100 * progress)}%`];
  }
  return state === "ACTIVE" ? type.toLowerCase() : badge("warn", state.toLowerCase());
}
