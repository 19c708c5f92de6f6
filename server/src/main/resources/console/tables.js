import { Failure, listing, orFailure } from "./api.js";
import { badge, byId, element, entry, fill } from "./dom.js";
import { quote } from "./language.js";

/** The most folded tables that one refresh checks for a new index build. The others get their turn later. */
const FOLDED_PER_REFRESH = 16;

/** The states in which a change of layout is over. */
const ENDED = ["DONE", "FAILED", "CANCELLED"];

/** The list of a database's tables. Columns are fetched only for the expanded tables. */
export class Tables {
  #page;
  #actions;
  #database = null;
  #names = [];
  #open = new Set();
  #details = new Map();
  #mapped = null;

  /** The progress of each table's slowest index build, or null if it has none. The table that was checked longest ago is first. */
  #builds = new Map();

  /** Each table's latest change of layout, as a row of SHOW ALTERATIONS. */
  #alterations = new Map();

  /** `actions.map(table, index)` shows partitions, and `actions.browse(table)` rows. */
  constructor(page, actions) {
    this.#page = page;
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

  clear() {
    this.#database = null;
    this.#names = [];
    this.#details = new Map();
    this.#builds = new Map();
    this.#alterations = new Map();
    fill(byId("tables"));
  }

  async refresh(database) {
    const names = (await listing(database, "SHOW TABLES")).map((row) => row.TABLE_NAME);
    if (database !== this.#database || this.#names.length === 0) {
      this.#open = new Set(names.slice(0, 1));
    }
    const open = names.filter((name) => this.#open.has(name));
    const [details, folded, alterations] = await Promise.all([
      Promise.all(open.map(async (name) => [name, await describe(database, name)])),
      Promise.all(this.#foldedToCheck(names).map(async (name) => [name, await orFailure(listIndexes(database, name))])),
      orFailure(listing(database, "SHOW ALTERATIONS")),
    ]);
    if (database !== this.#page.database) {
      return;
    }
    for (const [name, indexes] of [...details.map(([name, { indexes }]) => [name, indexes]), ...folded]) {
      const progress = indexes instanceof Failure ? this.#builds.get(name) : d3.min(indexes.filter(isBuilding), (index) => index.INDEX_PROGRESS);
      this.#builds.delete(name);
      this.#builds.set(name, progress ?? null);
    }
    if (!(alterations instanceof Failure)) {
      this.#alterations = new Map(alterations.map((row) => [row.TABLE_NAME, row]));
    }
    this.#details = new Map(details);
    this.#database = database;
    this.#names = names;
    this.#draw();
  }

  /** The folded tables that are building, and a few others: first those never checked, then those checked longest ago. */
  #foldedToCheck(names) {
    const folded = new Set(names.filter((name) => !this.#open.has(name)));
    const inTurn = [...names.filter((name) => !this.#builds.has(name)), ...this.#builds.keys()].filter((name) => folded.has(name));
    const building = (name) => typeof this.#builds.get(name) === "number";
    return [...inTurn.filter(building), ...inTurn.filter((name) => !building(name)).slice(0, FOLDED_PER_REFRESH)];
  }

  #draw() {
    const none = this.#database !== null && this.#names.length === 0 && element("p", { class: "faint" }, "None yet.");
    fill(byId("tables"), none, this.#names.map((name) => this.#table(name)));
  }

  #table(name) {
    const toggled = ({ target }) => {
      if (target.open !== this.#open.has(name)) {
        this.#open[target.open ? "add" : "delete"](name);
        this.#page.refresh();
      }
    };
    const details = this.#details.get(name);
    const alteration = this.#alterations.get(name);
    const changing = alteration && !ENDED.includes(alteration.STATE);
    const progress = this.#open.has(name) ? null : changing ? alteration.PROGRESS : (this.#builds.get(name) ?? null);
    return element(
      "details",
      { open: this.#open.has(name) ? "" : null, "data-key": `table ${name}`, ontoggle: toggled },
      element("summary", { title: name, "data-key": JSON.stringify([name]) }, progress !== null && element("small", {}, progressBar(progress)), name),
      details &&
        element(
          "div",
          {},
          entry("button", { class: "entry link", "data-key": `rows ${name}`, onclick: () => this.#actions.browse(name) }, "Show rows"),
          (changing || alteration?.STATE === "FAILED") && describeAlteration(alteration),
          element("h3", {}, "Indexes"),
          this.#path(name, null, details.columns.some((column) => column.IS_PRIMARY_KEY) ? "Primary key" : "Rows, without a key", "table"),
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
    listIndexes(database, table),
  ]);
  return { columns: columns.filter((column) => !/^hash\d+\[/.test(column.COLUMN_NAME)), indexes };
}

const listIndexes = (database, table) => listing(database, `SHOW INDEX FROM ${quote(table)}`);

/** An index that is being upgraded keeps its state, and only its progress shows the build. */
const isBuilding = ({ INDEX_STATE: state, INDEX_PROGRESS: progress }) => state === "BUILDING" || (state !== "DISABLED" && progress < 1);

function progressBar(progress) {
  const percent = progress > 0 && progress < 0.01 ? "<1" : Math.floor(100 * progress);
  return [element("progress", { value: progress, "aria-label": "Building" }), ` ${percent}%`];
}

function describeAlteration({ ALTERATION: statement, STATE: state, PROGRESS: progress, MESSAGE: message }) {
  return [
    element("h3", {}, "Layout"),
    entry("div", {}, statement, state === "FAILED" ? badge("warn", "failed") : progressBar(progress)),
    message !== null && element("p", { class: "faint" }, message),
  ];
}

function stateOf(index) {
  const { INDEX_TYPE: type, INDEX_STATE: state } = index;
  if (isBuilding(index)) {
    return progressBar(index.INDEX_PROGRESS);
  }
  return state === "ACTIVE" ? type.toLowerCase() : badge("warn", state.toLowerCase());
}
