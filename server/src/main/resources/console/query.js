import { blank, byId, count, element, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { quote } from "./language.js";
import { PartitionMap } from "./map.js";
import { Runner } from "./runner.js";
import { Tables } from "./tables.js";

const EXAMPLE = `-- JSON records of the topic become rows. Press "Run all".
CREATE TABLE sales (id BIGINT, store VARCHAR, price DECIMAL(8,2), note VARCHAR,
  PRIMARY KEY (hash32(id), id)) WITH (KAFKA_TOPIC = 'sales');
CREATE INDEX by_store USING SEARCH ON sales (store, price, note(type=text))
  PARTITION BY hash(store) PARTITIONS 8;
UPSERT INTO sales VALUES (1, 'oslo', 12.50, 'two red mugs'), (2, 'lima', 40.00, 'a teapot');
SELECT * FROM sales WHERE store = 'oslo';`;

/** The query view: joins the list of tables, the editor, the heat map and the results. */
export class QueryView {
  #page;
  #map = new PartitionMap();
  #tables;
  #editor;
  #runner;
  #hasRun = false;

  /** `page.database` is the chosen database, and `page.refresh()` asks for a refresh now. */
  constructor(page) {
    this.#page = page;
    this.#tables = new Tables(page, {
      browse: (table) => this.browse({ database: page.database, table }),
      map: (table, index) => {
        this.#showMap({ database: page.database, table, index }, null);
        page.refresh();
      },
    });
    this.#editor = new Editor(byId("editor"), {
      names: () => this.#tables.allNames,
      onChoice: (statements) => fill(byId("choice"), choiceOf(statements)),
      draftKey: "halite.draft",
    });
    this.#runner = new Runner(this.#editor, page, (reply) => this.#highlightReads(reply));
    byId("run").addEventListener("click", () => this.#run(this.#editor.current()));
    byId("run-all").addEventListener("click", () => this.#run(this.#editor.all()));
    byId("cancel").addEventListener("click", () => this.#runner.cancel());
    byId("query-view").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.#run(event.shiftKey ? this.#editor.all() : this.#editor.current());
      }
    });
  }

  show() {
    this.#editor.show();
  }

  /** Appends a query for a table's first rows, and runs it. */
  browse({ database, table }) {
    this.#editor.append(firstRows(table, database === this.#page.database ? null : database));
    this.#run(this.#editor.current());
  }

  async refresh(database) {
    await this.#tables.refresh(database);
    if (database !== this.#page.database) {
      return;
    }
    const [first] = this.#tables.tableNames;
    const target = this.#map.target;
    if (target === null || (target.database === database && !this.#tables.tableNames.includes(target.table))) {
      this.#showMap(first === undefined ? null : { database, table: first, index: this.#indexToMap(first) }, null);
    }
    if (!this.#hasRun) {
      this.#welcome(first);
    }
    await this.#map.refresh();
  }

  cancel() {
    this.#runner.cancel();
  }

  changeDatabase() {
    this.#tables.clear();
    this.#runner.clear();
    this.#hasRun = this.#runner.isRunning;
    delete byId("results").dataset.welcome;
    this.#showMap(null, null);
  }

  #run(statements) {
    if (statements.length > 0) {
      this.#hasRun = true;
      this.#runner.run(statements);
    }
  }

  #highlightReads(reply) {
    const read = reply?.partitions;
    if (read?.hash.length > 0) {
      this.#showMap({ database: read.database, table: read.table, index: reply.stats.index }, read);
    } else {
      this.#showMap(this.#map.target, null);
    }
    this.#page.refresh();
  }

  #showMap(target, read) {
    this.#map.choose(target, read);
    this.#tables.markMapped(target);
  }

  /** The index to show first: one with time partitions, or else with partitions of its own. */
  #indexToMap(table) {
    const own = this.#tables.indexesOf(table).filter((index) => index.INDEX_TYPE !== "SORTED" && index.INDEX_STATE !== "DISABLED");
    return (own.find((index) => index.DEFINITION.includes("RANGE_TIME_PARTITION")) ?? own[0])?.INDEX_NAME ?? null;
  }

  #welcome(table) {
    const state = table === undefined ? "empty" : "ready";
    if (byId("results").dataset.welcome === state) {
      return;
    }
    byId("results").dataset.welcome = state;
    const writeExample = () => {
      this.#editor.append(EXAMPLE);
      this.#editor.focus();
    };
    byId("results").replaceChildren(
      table === undefined
        ? blank("No tables yet", "Point one at a Kafka topic, and its rows will be here in a moment.",
            element("a", { class: "button primary", href: "#topics" }, "Choose a topic"),
            element("button", { id: "example", onclick: writeExample }, "Write an example"))
        : blank("Results appear here", "Ctrl-Enter runs the shaded statement. Ctrl-Space completes a name."),
    );
    if (table !== undefined && this.#editor.isEmpty) {
      this.#editor.append(firstRows(table));
    }
  }
}

/** Says what Run would run, which may be scrolled out of sight. */
function choiceOf(statements) {
  if (statements.length === 0) {
    return null;
  }
  const [{ line, text }] = statements;
  return statements.length > 1
    ? `Runs ${count(statements.length)} statements from line ${line}`
    : `Runs line ${line}: ${text.slice(0, 200).replace(/\s+/g, " ")}`;
}

const firstRows = (table, database) => `SELECT * FROM ${database ? `${quote(database)}.` : ""}${quote(table)} LIMIT 1000;`;
