import { Failure, listing, orFailure } from "./api.js";
import { badge, byId, count, element, fill, problem } from "./dom.js";
import { quote } from "./language.js";
import { poller } from "./poller.js";
import { hasRejects } from "./repairs.js";

/** The figures have their own pace, which neither a long list of topics nor a table that is slow to start holds back. */
const SHORTEST_PAUSE_MILLIS = 1000;
const LONGEST_PAUSE_MILLIS = 3000;

/** The progress of a table that was just created: its rows, and its source's lag, rejects and state. */
export class Arrivals {
  #target = null;
  #poll = poller(() => this.#refresh(), SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS);

  constructor(page) {
    byId("first-query").addEventListener("click", () => page.browse(this.#target));
  }

  get isWatching() {
    return this.#target !== null;
  }

  /** Takes a `database`, a `table` and the `warnings` of its creation; or null. */
  watch(target) {
    this.#target = target;
    byId("arrivals").hidden = target === null;
    if (target !== null) {
      fill(byId("arrivals-title"), `Table ${target.table}`);
      this.#draw(badge("warn", "starting"), null, [], []);
      this.#poll();
    }
  }

  async #refresh() {
    const target = this.#target;
    if (target === null || byId("topics-view").hidden) {
      return;
    }
    const show = (what) => orFailure(listing(target.database, `SHOW ${what} FROM ${quote(target.table)}`));
    const [sources, partitions] = await Promise.all([show("SOURCES"), show("PARTITIONS")]);
    if (target !== this.#target) {
      return;
    }
    const rows = partitions instanceof Failure ? null : d3.sum(partitions, (partition) => Number(partition.ROWS));
    if (sources instanceof Failure) {
      this.#draw(null, rows, [], [problem("bad", sources)]);
    } else {
      this.#draw(stateOf(sources), rows, sources, notesOn(sources));
    }
  }

  #draw(state, rows, sources, notes) {
    fill(byId("arrivals-state"), state);
    fill(byId("figures"), figure(rows, "rows"), figure(total(sources, "LAG"), "records to read"), figure(total(sources, "REJECTED"), "rejected"));
    fill(byId("arrivals-notes"), this.#target.warnings.map((warning) => problem("warn", warning)), notes);
  }
}

/** The sum of a column of SHOW SOURCES, or null if it is not known. */
const total = (sources, column) =>
  sources.length === 0 || sources.some((source) => source[column] === null) ? null : d3.sum(sources, (source) => Number(source[column]));

const figure = (value, label) => element("p", {}, element("strong", {}, count(value) ?? "–"), " ", label);

function stateOf(sources) {
  const stopped = sources.find((source) => source.STATE !== "RUNNING");
  if (stopped || sources.length === 0) {
    return badge("warn", stopped?.STATE.toLowerCase() ?? "no source");
  }
  return badge("good", total(sources, "LAG") === 0 ? "running" : "loading");
}

function notesOn(sources) {
  const note = (text, link) => element("p", { class: "hint" }, text, " ", link && element("a", { href: "#sources" }, link));
  return [
    sources.length === 0 && note("The statement named no KAFKA_TOPIC, so no rows will arrive by themselves."),
    ...sources
      .filter((source) => source.STATE === "PAUSED" || source.MESSAGE)
      .map((source) => note(source.MESSAGE ?? "The source is paused.", source.STATE === "PAUSED" && "Repair or resume it in Sources.")),
    sources.some(hasRejects) && note("Some records did not fit the table.", "Sources shows why."),
  ];
}
