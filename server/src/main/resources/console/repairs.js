import { Failure, listing, orFailure, sql } from "./api.js";
import { byId, element, fill, grid, problem } from "./dom.js";
import { quote } from "./language.js";

const RECORD_COLUMNS = [
  { name: "Topic" },
  { name: "Partition", numeric: true },
  { name: "Offset", numeric: true },
  { name: "Key" },
  { name: "Payload", wide: true },
  { name: "Reason", wide: true },
];

const SKIP = { label: "Skip this record", clause: "RESUME SKIP", done: "The record is now a reject, and the source was resumed." };
const RESUME = { label: "Resume", clause: "RESUME", done: "The source was resumed." };
const REPLAY = { label: "Replay rejects", clause: "REPLAY REJECTS", done: "The rejects were replayed. Those that still fail remain." };

export const hasRejects = (source) => Number(source.REJECTED) > 0;

/** A table of rows of SHOW REJECTS or SHOW PAUSED RECORDS. */
export const recordGrid = (label, records) =>
  grid(label, RECORD_COLUMNS, records.map((each) => [each.TOPIC, each.PARTITION, each.OFFSET, each.KEY, each.PAYLOAD, each.REASON]));

/** The cards of paused sources, and the buttons that alter a source. A `source` is a row of SHOW SOURCES. */
export class Repairs {
  #refresh;
  #running = null;

  /** The records of the paused sources by `pauseOf`, kept because each is fetched from Kafka. */
  #records = new Map();

  constructor(refresh) {
    this.#refresh = refresh;
  }

  cancel() {
    this.#running?.abort();
  }

  /** A card for each of the sources that is paused. */
  async cards(database, sources) {
    const paused = sources.filter((source) => source.STATE === "PAUSED");
    const records = await Promise.all(
      paused.map((source) => {
        const known = this.#records.get(pauseOf(database, source));
        return known && hasContents(known) ? known : pausedRecord(database, source);
      }),
    );
    this.#records = new Map(paused.map((source, position) => [pauseOf(database, source), records[position]]));
    return paused.map((source, position) => this.#card(database, source, records[position]));
  }

  replayButton(database, source) {
    return this.#button(database, source, { ...REPLAY, label: `Replay rejects of ${source.SOURCE_NAME}` });
  }

  #card(database, source, record) {
    const title = `Source ${source.SOURCE_NAME} of ${source.TABLE_NAME} is paused`;
    return element(
      "section",
      { class: "card", "aria-label": title },
      element(
        "div",
        { class: "bar" },
        element("h3", {}, title),
        record && this.#button(database, source, SKIP, record),
        hasRejects(source) && this.#button(database, source, REPLAY),
        this.#button(database, source, RESUME),
      ),
      record ? recordGrid(title, [record]) : element("p", { class: "hint" }, source.MESSAGE),
      record && !hasContents(record) && element("p", { class: "hint" }, "Only an admin sees the record, and only while its topic has it."),
    );
  }

  #button(database, source, action, record) {
    const key = JSON.stringify([database, source.TABLE_NAME, source.SOURCE_NAME, action.clause, record && placeOf(record)]);
    return element("button", { "data-key": key, onclick: () => this.#alter(database, source, action, record) }, action.label);
  }

  async #alter(database, source, action, record) {
    if (this.#running) {
      return;
    }
    this.#running = new AbortController();
    const report = (line) => fill(byId("repair-outcome"), line);
    const subject = `Source ${source.SOURCE_NAME} of ${source.TABLE_NAME}: `;
    report(element("p", {}, `${subject}running ${action.clause}… Escape cancels.`));
    byId("sources-view").ariaBusy = "true";
    try {
      const reply = await orFailure(alter(database, source, action, record, this.#running.signal));
      report(reply instanceof Failure ? problem("bad", { code: reply.code, message: subject + reply.message }) : element("p", {}, subject + action.done));
    } finally {
      this.#running = null;
      byId("sources-view").ariaBusy = "false";
      this.#refresh();
    }
  }
}

/** RESUME SKIP names no record, so this first checks that the source is still paused at the one that is shown. */
async function alter(database, source, { clause }, record, signal) {
  if (record) {
    const now = await pausedRecord(database, source);
    if (!now || placeOf(now) !== placeOf(record)) {
      throw new Failure({ code: "CHANGED", message: "It is no longer paused at that record, so nothing was skipped." });
    }
  }
  return sql({ sql: `ALTER SOURCE ${quote(source.SOURCE_NAME)} ON ${quote(source.TABLE_NAME)} ${clause}`, database }, signal);
}

async function pausedRecord(database, source) {
  const records = await listing(database, `SHOW PAUSED RECORDS FROM ${quote(source.TABLE_NAME)}`);
  return records.find((record) => record.SOURCE_NAME === source.SOURCE_NAME);
}

/** A source's message names the record and the reason, so it changes with either. */
const pauseOf = (database, source) => JSON.stringify([database, source.TABLE_NAME, source.SOURCE_NAME, source.MESSAGE]);

const placeOf = (record) => `${record.TOPIC}-${record.PARTITION}@${record.OFFSET}`;

const hasContents = (record) => record.KEY !== null || record.PAYLOAD !== null;
