import { Failure, orFailure, sql } from "./api.js";
import { createdTable, laidOut, tablesIn } from "./definitions.js";
import { blank, byId, counted, element, fill, grid, problem, replace } from "./dom.js";
import { Editor } from "./editor.js";
import { literal, quote } from "./language.js";
import { placeOf } from "./statements.js";

const SAMPLE_COLUMNS = [{ name: "Partition", numeric: true }, { name: "Offset", numeric: true }, { name: "Key" }, { name: "Event", wide: true }];

const NOT_A_TABLE = { code: "SYNTAX", message: "Write one CREATE TABLE statement here. The Query view runs any others." };

/** A command that produces one event to the broker of `halite dev`. Kafka allows no character in a topic's name that a shell would interpret. */
export const howToProduce = (topic) =>
  element("pre", {}, `echo '{"page": "/home", "ms": 120}' | kcat -P -b 127.0.0.1:9092 -t ${topic}`);

/** A topic's sample events and the statement that makes a table of it, to edit and run. A `topic` is a row of SHOW TOPICS. */
export class Proposal {
  #page;
  #onCreated;
  #editor = new Editor(byId("definition"));
  #topic = null;
  #sampling = null;
  #creating = null;

  /** The text that was last put in the editor. Any other text is the user's, and a new sample leaves it alone. */
  #offered = "";

  /** `onCreated` is called with the `database` and `table` that the statement named. */
  constructor(page, onCreated) {
    this.#page = page;
    this.#onCreated = onCreated;
    byId("create").addEventListener("click", () => this.#create());
    byId("cancel-create").addEventListener("click", () => this.cancel());
    byId("sample-again").addEventListener("click", () => this.#sample());
    byId("proposal").addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.#create();
      }
    });
  }

  get isCreating() {
    return this.#creating !== null;
  }

  show() {
    this.#editor.show();
  }

  cancel() {
    this.#creating?.abort();
  }

  /** Starts afresh with a topic, or with none. */
  choose(topic) {
    this.#sampling?.abort();
    this.#topic = topic;
    this.#offer("");
    byId("definition-card").hidden = true;
    if (topic !== null) {
      this.#drawHeading();
      this.#sample();
    }
  }

  /** Takes the chosen topic's newest row, if it is still listed. An empty topic is sampled when its first records come. */
  update(topic) {
    if (topic) {
      const filled = isEmpty(this.#topic) && !isEmpty(topic);
      this.#topic = topic;
      this.#drawHeading();
      if (filled) {
        this.#sample();
      }
    }
  }

  #drawHeading() {
    const { TOPIC: name, PARTITIONS: partitions, RECORDS: records, TABLES: tables } = this.#topic;
    const browse = (target) =>
      element("button", { "data-key": JSON.stringify(target), onclick: () => this.#page.browse(target) }, `Query ${target.table}`);
    fill(byId("topic-title"), name);
    fill(byId("topic-size"), records !== null && `${counted(records, "record")} in `, counted(partitions, "partition"));
    fill(
      byId("readers"),
      tables !== null && [
        element("p", { class: "warn" }, `Already read by ${tables}. Another table would keep its own copy of the events.`),
        ...tablesIn(tables, this.#page.database).map(browse),
      ],
    );
  }

  async #sample() {
    this.#sampling?.abort();
    const { signal } = (this.#sampling = new AbortController());
    const name = this.#topic.TOPIC;
    replace(byId("samples"), [blank("Reading a sample…")]);
    const reply = await orFailure(sql({ sql: `DESCRIBE TOPIC ${literal(name)}`, database: this.#page.database }, signal));
    if (signal.aborted) {
      return;
    }
    const failed = reply instanceof Failure;
    replace(byId("samples"), [failed ? noSample(this.#topic, reply) : samplesOf(reply)]);
    byId("definition-card").hidden = false;
    if (this.#editor.text === this.#offered) {
      this.#offer(failed ? outlineFor(name) : laidOut(reply.rows[0][positionOf(reply, "STATEMENT")]));
    }
  }

  #offer(text) {
    this.#editor.text = text;
    this.#offered = this.#editor.text;
    this.#editor.show();
    fill(byId("definition-problems"));
  }

  async #create() {
    if (this.isCreating) {
      return;
    }
    const database = this.#page.database;
    const [statement, ...others] = this.#editor.all();
    const target = statement && others.length === 0 && createdTable(statement.text, database);
    this.#editor.clearMistake();
    fill(byId("definition-problems"), !target && problem("bad", NOT_A_TABLE));
    if (!target) {
      return;
    }
    this.#setCreating(new AbortController());
    const reply = await orFailure(sql({ sql: statement.text, database }, this.#creating.signal)).finally(() => this.#setCreating(null));
    if (this.#topic === null) {
      // Another database was chosen meanwhile.
      return;
    }
    if (reply instanceof Failure) {
      if (reply.line) {
        this.#editor.markMistake(statement, reply.line, reply.column);
      }
      const place = reply.line ? `${placeOf(statement, reply)}: ` : "";
      fill(byId("definition-problems"), problem("bad", { code: reply.code, message: place + reply.message }));
    } else {
      this.#onCreated({ ...target, warnings: reply.warnings });
    }
  }

  #setCreating(controller) {
    this.#creating = controller;
    byId("cancel-create").hidden = !controller;
    byId("create").ariaDisabled = byId("topics").ariaBusy = String(Boolean(controller));
    fill(byId("creating"), controller && "Creating…");
  }
}

const isEmpty = (topic) => topic.RECORDS !== null && Number(topic.RECORDS) === 0;

const positionOf = (reply, column) => reply.columns.findIndex(({ name }) => name === column);

/** Keys and events are shown as the node wrote them. A topic that has only a schema gives one row, without a place. */
function samplesOf(reply) {
  const [partition, offset, key, sample] = ["PARTITION", "OFFSET", "KEY", "SAMPLE"].map((column) => positionOf(reply, column));
  const rows = d3
    .zip(reply.rows, reply.rowTexts)
    .filter(([row]) => row[partition] !== null)
    .map(([row, texts]) => [row[partition], row[offset], row[key] === null ? null : texts[key], texts[sample]]);
  return rows.length > 0 ? grid("Sample events", SAMPLE_COLUMNS, rows) : blank("No events to show", "The columns come from the topic's schema.");
}

function noSample(topic, failure) {
  return isEmpty(topic) && failure.code === "INVALID_DEFINITION"
    ? blank("This topic is empty", "Produce an event, and a table will be proposed. Or list the columns yourself, below.", howToProduce(topic.TOPIC))
    : blank("No table can be proposed", problem("bad", failure));
}

const outlineFor = (topic) => `CREATE TABLE ${quote(topic.replace(/\W/g, "_"))} (
  -- List the columns here, as in: page VARCHAR, ms INT
) WITH (KAFKA_TOPIC = ${literal(topic)});`;
