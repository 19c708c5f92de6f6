import { Failure, orFailure, sql } from "./api.js";
import { blank, byId, count, counted, element, fill, problem, replace } from "./dom.js";
import { countsFor } from "./facets.js";
import { sourceHints } from "./hints.js";
import { resultsOf } from "./results.js";
import { placeOf } from "./statements.js";

const PAGE_ROWS = 100;

/** Runs the editor's statements, one at a time, and shows the result of the last. */
export class Runner {
  #editor;
  #page;
  #onPage;
  #running = null;

  /** `page.database` is the chosen database. `onPage` is called with each page that is shown, and with null when a run shows none. */
  constructor(editor, page, onPage) {
    this.#editor = editor;
    this.#page = page;
    this.#onPage = onPage;
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** Stops at the first statement that fails. All statements run in the database that was chosen at the start. */
  run(statements) {
    const fresh = byId("fresh").checked;
    const database = this.#page.database;
    return this.#exclusively(async (signal) => {
      const warnings = [];
      let request;
      let reply;
      for (const [done, statement] of statements.entries()) {
        const running = statements.length > 1 ? `Running statement ${done + 1} of ${statements.length}…` : "Running…";
        byId("results").replaceChildren(blank(running));
        fill(byId("outcome"), running);
        request = { sql: statement.text, database, pageSize: PAGE_ROWS, listPartitions: true };
        const counts = done === statements.length - 1 ? countsFor(statement.text) : {};
        reply = await orFailure(sql({ ...request, ...counts, fresh }, signal));
        if (reply instanceof Failure) {
          this.#stop(statements, done, reply, warnings);
          return;
        }
        const place = statements.length > 1 ? `Line ${statement.line}: ` : "";
        warnings.push(...reply.warnings.map(({ code, message }) => ({ code, message: place + message })));
      }
      const ran = statements.length > 1 ? `${count(statements.length)} statements ran · the last: ` : "";
      this.#show(request, [{ ...reply, warnings }], ran);
      this.#addHints(reply, fresh);
    });
  }

  cancel() {
    this.#running?.abort();
  }

  /** Removes what the last run showed. A run that is under way goes on. */
  clear() {
    if (!this.isRunning) {
      ["results", "outcome", "problems"].forEach((id) => fill(byId(id)));
      this.#editor.clearMistake();
    }
  }

  async #exclusively(work) {
    if (this.isRunning) {
      return;
    }
    this.#setRunning(new AbortController());
    this.#editor.clearMistake();
    fill(byId("problems"));
    try {
      await work(this.#running.signal);
    } finally {
      this.#setRunning(null);
    }
  }

  #setRunning(controller) {
    this.#running = controller;
    byId("cancel").hidden = !controller;
    byId("run").ariaDisabled = byId("run-all").ariaDisabled = String(Boolean(controller));
    byId("results").ariaBusy = String(Boolean(controller));
  }

  /** Reports the failure of the statement that follows the first `done`. */
  #stop(statements, done, failure, warnings) {
    const statement = statements[done];
    if (failure.code !== "CANCELLED") {
      this.#editor.markMistake(statement, failure.line, failure.column);
    }
    fill(
      byId("problems"),
      warnings.map((warning) => problem("warn", warning)),
      problem("bad", { code: failure.code, message: `${placeOf(statement, failure)}: ${failure.message}` }),
      statements.length > 1 && element("p", {}, progressOf(statements, done)),
    );
    byId("results").replaceChildren(blank("No result"));
    fill(byId("outcome"));
    this.#onPage(null);
  }

  /** Shows the last of the pages; those before it are kept for going back. */
  #show(request, pages, lead = "") {
    const page = pages.at(-1);
    fill(byId("outcome"), lead + outcomeOf(page));
    fill(byId("problems"), page.warnings.map((warning) => problem("warn", warning)));
    if (request.database !== this.#page.database) {
      byId("results").replaceChildren(blank(`Finished in database ${request.database}`, "Rows are shown only for the chosen database."));
      this.#onPage(null);
      return;
    }
    const earlier = pages.slice(0, -1);
    const previous = () => this.#exclusively(() => this.#show(request, earlier));
    const next = () => this.#exclusively((signal) => this.#turn(request, pages, signal));
    const skipped = earlier.reduce((sum, { rows }) => sum + rows.length, 0);
    replace(byId("results"), resultsOf(page, skipped, earlier.length ? previous : null, page.cursor ? next : null));
    this.#onPage(page);
  }

  async #turn(request, pages, signal) {
    fill(byId("outcome"), "Running…");
    const reply = await orFailure(sql({ ...request, cursor: pages.at(-1).cursor }, signal));
    if (reply instanceof Failure) {
      this.#show(request, pages);
      fill(byId("problems"), problem("bad", reply));
    } else {
      const [{ total, facets, facetTexts }] = pages;
      this.#show(request, [...pages, { ...reply, total, facets, facetTexts }]);
    }
  }

  /** The hints arrive after the rows, and are dropped if other rows are shown by then. */
  async #addHints(reply, fresh) {
    const rows = byId("results").querySelector(".grid");
    const hints = rows ? await sourceHints(reply, fresh) : [];
    if (rows?.isConnected) {
      rows.before(...hints.map((hint) => element("p", { class: "hint", role: "status" }, hint)));
    }
  }
}

function progressOf({ length }, done) {
  const range = (first, last) => (first === last ? `Statement ${first}` : `Statements ${first} to ${last}`);
  return [
    `Stopped at statement ${done + 1} of ${length}.`,
    done > 0 && `${range(1, done)} ran.`,
    done + 1 < length && `${range(done + 2, length)} did not run.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function outcomeOf({ affected, stats }) {
  const read = stats.partitionsRead > 0;
  return [
    affected !== undefined && `${counted(affected, "row")} affected`,
    `${stats.elapsedMs.toFixed(1)} ms`,
    read && (stats.index === null ? "table" : `index ${stats.index}`),
    read && `${stats.partitionsRead} of ${stats.partitionsTotal} partitions`,
    read && stats.timePartitionsTotal > 0 && `${stats.timePartitionsRead} of ${stats.timePartitionsTotal} time partitions`,
    read && `${count(stats.rowsRead)} examined`,
  ]
    .filter(Boolean)
    .join(" · ");
}
