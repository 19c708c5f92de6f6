import { listing } from "./api.js";
import { badge, blank, byId, count, element, fill, grid } from "./dom.js";
import { quote } from "./language.js";
import { Repairs, hasRejects, recordGrid } from "./repairs.js";

const SOURCE_COLUMNS = [
  { name: "Source" },
  { name: "Table" },
  { name: "Topic" },
  { name: "State" },
  { name: "Lag", numeric: true },
  { name: "Accepted", numeric: true },
  { name: "Rejected", numeric: true },
  { name: "Ignored fields", numeric: true },
  { name: "Message", wide: true },
];

/** The sources of a database, the records at which they have paused, and the newest rejects of the table that was chosen. */
export class SourcesView {
  #page;
  #repairs;
  #table = null;

  constructor(page) {
    this.#page = page;
    this.#repairs = new Repairs(page.refresh);
  }

  cancel() {
    this.#repairs.cancel();
  }

  changeDatabase() {
    this.#table = null;
    ["sources", "repair-outcome", "pauses", "replays", "rejects"].forEach((id) => fill(byId(id)));
    byId("rejects-section").hidden = true;
  }

  async refresh(database) {
    const sources = await listing(database, "SHOW SOURCES");
    if (database !== this.#page.database) {
      return;
    }
    fill(
      byId("sources"),
      sources.length === 0
        ? blank("No sources", "A table gets one in Topics, from WITH (KAFKA_TOPIC = '…'), or from CREATE SOURCE.")
        : grid("Sources", SOURCE_COLUMNS, sources.map((source) => this.#row(source))),
    );
    const rejecting = sources.filter(hasRejects);
    const table = (rejecting.find((source) => source.TABLE_NAME === this.#table) ?? rejecting[0])?.TABLE_NAME;
    const [cards, rejects] = await Promise.all([
      this.#repairs.cards(database, sources),
      table === undefined ? [] : listing(database, `SHOW REJECTS FROM ${quote(table)}`),
    ]);
    if (database !== this.#page.database) {
      return;
    }
    fill(byId("pauses"), cards);
    byId("rejects-section").hidden = table === undefined;
    if (table !== undefined) {
      const feeding = rejecting.filter((source) => source.TABLE_NAME === table);
      fill(byId("rejects-title"), `Newest rejects of ${table}`);
      fill(byId("replays"), feeding.map((source) => this.#repairs.replayButton(database, source)));
      fill(byId("rejects"), recordGrid("Rejects", rejects));
    }
  }

  #row(source) {
    const showRejects = () => {
      this.#table = source.TABLE_NAME;
      this.#page.refresh();
    };
    const key = JSON.stringify([source.TABLE_NAME, source.SOURCE_NAME]);
    return [
      source.SOURCE_NAME,
      source.TABLE_NAME,
      source.TOPIC,
      badge(source.STATE === "RUNNING" ? "good" : "warn", source.STATE.toLowerCase()),
      count(source.LAG),
      count(source.ACCEPTED),
      hasRejects(source)
        ? element("button", { class: "bad", title: "Show the newest", "data-key": key, onclick: showRejects }, count(source.REJECTED))
        : count(source.REJECTED),
      count(source.IGNORED_FIELDS),
      source.MESSAGE ?? "",
    ];
  }
}
