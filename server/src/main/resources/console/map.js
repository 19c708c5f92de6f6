import { Failure, listing } from "./api.js";
import { badge, byId, count, counted, element, fill } from "./dom.js";
import { draw, sizeText } from "./heatmap.js";
import { quote } from "./language.js";
import { arrange, readBy, skewOf } from "./partitions.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const HOUR = 3_600_000;

/** The largest hash partition over the mean of the others. Against the mean of all, two partitions could never exceed 2. */
const SKEWED = 1.5;

/** Partitions are even while each is within this share of their mean, or within as many standard deviations as chance explains. */
const EVEN_SHARE = 0.1;
const EVEN_DEVIATIONS = 4;

/** Below this mean, partitions differ by chance alone. */
const ROWS_TO_JUDGE = 100;

/** The panel around the heat map: its title, summary and legend, and a readout of the partition under the pointer. */
export class PartitionMap {
  #plot = byId("plot");
  #target = null;
  #wasRead = null;
  #grid = null;
  #drawn = null;
  #cell = null;

  constructor() {
    new ResizeObserver(() => this.#draw()).observe(byId("workbench"));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#draw());
    byId("measure").addEventListener("change", () => this.#draw());
    this.#plot.addEventListener("pointermove", (event) => this.#point(this.#drawn?.cellAt(...d3.pointer(event, this.#plot))));
    this.#plot.addEventListener("pointerleave", () => this.#point(null));
    this.#plot.addEventListener("focus", () => this.#point(this.#cell ?? this.#grid?.cells[0]));
    this.#plot.addEventListener("blur", () => this.#point(null));
    this.#plot.addEventListener("keydown", (event) => this.#step(event));
  }

  /** A `database`, a `table` and an `index`, which is null for the table itself; or null. */
  get target() {
    return this.#target;
  }

  /** Takes effect at the next refresh. `read` is the `partitions` of a reply, or null. */
  choose(target, read) {
    if (JSON.stringify(target) !== JSON.stringify(this.#target)) {
      this.#grid = this.#drawn = this.#cell = null;
    }
    this.#target = target;
    this.#wasRead = read && readBy(read);
    if (target === null) {
      byId("map").hidden = true;
    }
    this.#draw();
  }

  async refresh() {
    const target = this.#target;
    if (target === null) {
      return;
    }
    const { database, table, index } = target;
    const statement = `SHOW PARTITIONS FROM ${quote(table)}${index === null ? "" : ` INDEX ${quote(index)}`}`;
    const listed = await listing(database, statement).catch((failure) => failure);
    if (target !== this.#target) {
      return;
    }
    byId("map").hidden = false;
    byId("map-title").textContent = index === null ? table : `${table} › ${index}`;
    this.#plot.hidden = listed instanceof Failure;
    this.#grid = listed instanceof Failure ? null : arrange(listed);
    if (listed instanceof Failure) {
      fill(byId("map-summary"), listed.message);
      fill(byId("legend"));
      fill(byId("readout"));
    }
    this.#draw();
  }

  #draw() {
    if (this.#grid === null || this.#plot.clientWidth === 0) {
      return;
    }
    const measure = byId("measure").value;
    this.#drawn = draw(this.#plot, this.#grid, measure, this.#wasRead);
    const ramp = element("span", { class: "ramp" });
    ramp.style.background = `linear-gradient(to right, ${this.#drawn.ramp})`;
    const lit = this.#wasRead && [element("span", { class: "lit" }), "read by the query"];
    fill(byId("legend"), "0", ramp, sizeText(this.#drawn.most, measure), lit);
    fill(byId("map-summary"), summaryOf(this.#grid, measure));
    this.#point(this.#cell && this.#at(this.#cell.row, this.#cell.column));
  }

  #at(row, column) {
    return column >= 0 && column < this.#grid.columns ? this.#grid.cells[row * this.#grid.columns + column] : undefined;
  }

  #step(event) {
    if (event.key in STEPS && this.#grid) {
      event.preventDefault();
      const [down, right] = STEPS[event.key];
      const from = this.#cell ?? this.#grid.cells[0];
      this.#point(this.#at(from.row + down, from.column + right) ?? from);
    }
  }

  #point(cell) {
    if (this.#grid && this.#drawn) {
      this.#cell = cell ?? null;
      this.#drawn.pointAt(cell);
      fill(byId("readout"), cell ? describe(cell, this.#grid, this.#wasRead) : shareRead(this.#grid, this.#wasRead));
    }
  }
}

function summaryOf(grid, measure) {
  const rows = d3.sum(grid.cells, (cell) => cell.rows);
  const shape = grid.timed ? `${grid.hashCount} hash × ${count(grid.columns)} time partitions` : counted(grid.hashCount, "partition");
  const judged = grid.hashCount > 1 && rows >= ROWS_TO_JUDGE * grid.hashCount;
  return [`${counted(rows, "row")} in ${shape}`, judged && verdictOf(skewOf(grid, measure), rows / grid.hashCount, measure)];
}

function verdictOf({ totals, mean, largest }, meanRows, measure) {
  if (mean === 0) {
    return null;
  }
  const others = d3.mean(totals.filter((total, hash) => hash !== largest));
  if (totals[largest] >= SKEWED * others) {
    const holds = others === 0 ? `all ${measure}` : `${(totals[largest] / others).toFixed(1)}× the mean of the others`;
    return badge("bad", `Skewed: #${largest} holds ${holds}`);
  }
  const tolerance = mean * Math.max(EVEN_SHARE, EVEN_DEVIATIONS / Math.sqrt(meanRows));
  return totals.every((total) => Math.abs(total - mean) <= tolerance)
    ? badge("good", "Even")
    : badge("warn", `Uneven: from ${d3.extent(totals).map((total) => sizeText(total, measure)).join(" to ")}`);
}

function shareRead({ cells }, wasRead) {
  if (!wasRead) {
    return "Run a query to see which partitions it reads.";
  }
  const read = cells.filter(wasRead);
  const share = d3.sum(read, (cell) => cell.rows) / (d3.sum(cells, (cell) => cell.rows) || 1);
  return `The query read ${count(read.length)} of ${counted(cells.length, "partition")}, which hold ${d3.format(".2~p")(share)} of the rows.`;
}

function describe(cell, { timed }, wasRead) {
  const time = d3.utcFormat(cell.to - cell.from >= HOUR ? "%-d %b %Y %H:%M" : "%-d %b %H:%M:%S");
  return [
    `#${cell.hash}`,
    timed && (cell.from === null ? "catch-all: NULL and far-future times" : `${time(cell.from)} to ${time(cell.to)} UTC`),
    counted(cell.rows, "row"),
    sizeText(cell.bytes, "bytes"),
    new URL(cell.node).host,
    wasRead && (wasRead(cell) ? "read" : "skipped"),
  ]
    .filter(Boolean)
    .join(" · ");
}
