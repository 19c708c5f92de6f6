import { Failure, sql } from "./api.js";
import { badge, blank, byId, count, counted, element, fill, replace } from "./dom.js";
import { resultsOf } from "./results.js";

const PAGE_ROWS = 100;

/** Runs the editor's statements, one at a time, and shows the result of the last. */
export class Runner {
  #editor;
  #onPage;
  #running = null;

  /** `onPage` is called with each page that is shown, and with null when a run fails. */
  constructor(editor, onPage) {
    this.#editor = editor;
    this.#onPage = onPage;
  }

  /** Stops at the first statement that fails. */
  run(statements, database) {
    const fresh = byId("fresh").checked;
    return this.#exclusively(async (signal) => {
      for (const statement of statements) {
        const request = { sql: statement.text, database, pageSize: PAGE_ROWS, listPartitions: true };
        try {
          this.#show(request, [await sql({ ...request, fresh }, signal)]);
        } catch (failure) {
          if (failure.line) {
            this.#editor.markMistake(statement, failure.line, failure.column);
          }
          byId("results").replaceChildren(blank("No result"));
          fill(byId("outcome"));
          this.#onPage(null);
          throw failure;
        }
      }
    });
  }

  cancel() {
    this.#running?.abort();
  }

  async #exclusively(work) {
    if (this.#running) {
      return;
    }
    this.#setRunning(new AbortController());
    this.#editor.clearMistake();
    fill(byId("problems"));
    try {
      await work(this.#running.signal);
    } catch (failure) {
      if (!(failure instanceof Failure)) {
        throw failure;
      }
      fill(byId("problems"), problem("bad", failure));
    } finally {
      this.#setRunning(null);
    }
  }

  #setRunning(controller) {
    this.#running = controller;
    byId("cancel").hidden = !controller;
    byId("run").ariaDisabled = byId("run-all").ariaDisabled = String(Boolean(controller));
    byId("results").ariaBusy = String(Boolean(controller));
    if (controller || byId("outcome").textContent === "Running…") {
      byId("outcome").textContent = controller ? "Running…" : "";
    }
  }

  /** Shows the last of the pages; those before it are kept for going back. */
  #show(request, pages) {
    const page = pages.at(-1);
    const earlier = pages.slice(0, -1);
    const previous = () => this.#exclusively(() => this.#show(request, earlier));
    const next = () =>
      this.#exclusively(async (signal) =>
        this.#show(request, [...pages, await sql({ ...request, cursor: page.cursor }, signal)]),
      );
    const skipped = earlier.reduce((sum, { rows }) => sum + rows.length, 0);
    replace(byId("results"), resultsOf(page, skipped, earlier.length ? previous : null, page.cursor ? next : null));
    byId("outcome").textContent = outcomeOf(page);
    fill(byId("problems"), page.warnings.map((warning) => problem("warn", warning)));
    this.#onPage(page);
  }
}

function problem(tone, { code, message }) {
  return element("p", {}, badge(tone, code), message);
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
