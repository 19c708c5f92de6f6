// Draws a grid of partitions: the cells on a canvas, as they can be many, and the rest as SVG.
import { skewOf } from "./partitions.js";

const TOTALS_WIDTH = 110;
const CATCH_ALL_GAP = 8;
const LABEL_HEIGHT = 14;
const TIME_LABEL_WIDTH = 84;
const DAY = 86_400_000;

/**
 * Fills the plot, and returns the layout of the cells and the scale of the colours.
 *
 * @param wasRead tests whether the query read a cell, which is then highlighted; null without a query
 */
export function draw(plot, grid, measure, wasRead) {
  const frame = frameOf(grid, plot.clientWidth);
  const theme = (name) => getComputedStyle(plot).getPropertyValue(name).trim();
  const most = d3.max(grid.cells, (cell) => cell[measure]);
  const ramp = theme("--heat").split(/\s+/);
  const shades = d3.quantize(d3.piecewise(d3.interpolateLab, ramp), 128);
  const colour = d3.scaleQuantize([0, most || 1], shades);
  paintCells(plot.querySelector("canvas"), frame, grid, { measure, wasRead, colour, theme });

  d3.select(plot).select("svg").remove();
  const svg = d3.select(plot).append("svg").attr("width", frame.width).attr("height", frame.height).attr("aria-hidden", true);
  const outlines = svg.append("g").attr("stroke-width", frame.cellHeight >= 10 ? 2 : 1);
  if (grid.timed) {
    drawAxes(svg, frame, grid);
    drawTotals(svg, frame, grid, skewOf(grid, measure));
  }
  if (wasRead) {
    outlines.selectAll().data(blocksOf(grid.cells.filter(wasRead), frame, grid)).join("rect").attr("class", "read").call(place);
  }
  const cursor = outlines.append("g");
  return {
    most,
    ramp,
    cellAt: (x, y) => grid.cells.find((cell) => contains(frame.boxOf(cell), x, y)),
    pointAt: (cell) =>
      cursor.selectAll("rect").data(cell ? [frame.boxOf(cell)] : []).join("rect").attr("class", "cursor").call(place),
  };
}

export const sizeText = (value, measure) => (measure === "bytes" ? `${d3.format(".3~s")(value)}B` : d3.format(",")(value));

function frameOf({ timed, rows, columns }, width) {
  const margin = timed ? { left: 44, right: TOTALS_WIDTH + 12, bottom: 22 } : { left: 2, right: 2, bottom: 2 };
  const gap = timed ? CATCH_ALL_GAP : 0;
  const cellWidth = (width - margin.left - margin.right - gap) / columns;
  const cellHeight = Math.max(Math.min(timed ? 26 : 56, Math.floor(320 / rows)), Math.min(1, 512 / rows));
  const boxOf = ({ row, column }) => ({
    x: margin.left + column * cellWidth + (column === columns - 1 ? gap : 0),
    y: 2 + row * cellHeight,
    width: cellWidth,
    height: cellHeight,
  });
  const bottom = 2 + rows * cellHeight;
  return { width, height: bottom + margin.bottom, bottom, left: margin.left, cellWidth, cellHeight, boxOf };
}

function paintCells(canvas, frame, grid, { measure, wasRead, colour, theme }) {
  canvas.width = frame.width * devicePixelRatio;
  canvas.height = frame.height * devicePixelRatio;
  Object.assign(canvas.style, { width: `${frame.width}px`, height: `${frame.height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textAlign = "center";
  const side = Math.min(frame.cellWidth, frame.cellHeight);
  const seam = side >= 12 ? 2 : side >= 5 ? 1 : 0;
  const labelled = !grid.timed && frame.cellWidth >= 52 && frame.cellHeight >= 36;
  const [empty, text] = [theme("--page"), theme("--text")];
  for (const cell of grid.cells) {
    const { x, y, width, height } = frame.boxOf(cell);
    const shade = cell[measure] === 0 ? empty : colour(cell[measure]);
    const dimmed = wasRead && !wasRead(cell);
    pen.globalAlpha = dimmed ? 0.3 : 1;
    pen.fillStyle = shade;
    pen.fillRect(Math.round(x) + seam / 2, y + seam / 2, Math.max(1, Math.round(x + width) - Math.round(x) - seam), height - seam);
    if (labelled) {
      pen.globalAlpha = dimmed ? 0.7 : 1;
      pen.fillStyle = dimmed ? text : d3.lab(shade).l > 58 ? "#000" : "#fff";
      pen.font = "10px system-ui, sans-serif";
      pen.fillText(`#${cell.hash}`, x + width / 2, y + height / 2 - 5);
      pen.font = "600 13px system-ui, sans-serif";
      pen.fillText(sizeText(cell[measure], measure), x + width / 2, y + height / 2 + 12, width - 8);
    }
  }
}

function drawAxes(svg, frame, { cells, columns, rows }) {
  const label = (x, y, anchor, text) => svg.append("text").attr("x", x).attr("y", y).attr("text-anchor", anchor).text(text);
  const rowStep = 2 ** Math.max(0, Math.ceil(Math.log2(LABEL_HEIGHT / frame.cellHeight)));
  for (const row of d3.range(0, rows, rowStep)) {
    label(frame.left - 8, frame.boxOf({ row, column: 0 }).y + Math.max(7, frame.cellHeight / 2 + 4), "end", `#${row}`);
  }
  const span = cells[0].to - cells[0].from;
  const format = d3.utcFormat(span >= 28 * DAY ? "%b %Y" : span >= DAY ? "%-d %b" : span >= 60_000 ? "%-d %b %H:%M" : "%H:%M:%S");
  const catchAll = frame.boxOf({ row: 0, column: columns - 1 });
  for (const column of d3.range(0, columns - 1, Math.ceil(TIME_LABEL_WIDTH / frame.cellWidth))) {
    const { x } = frame.boxOf(cells[column]);
    if (x + TIME_LABEL_WIDTH < catchAll.x + catchAll.width - 40) {
      label(x + 1, frame.bottom + 15, "start", format(cells[column].from));
    }
  }
  label(catchAll.x + catchAll.width, frame.bottom + 15, "end", "catch-all");
}

/** A bar for each hash partition, and a line at their mean: this is where skew shows. */
function drawTotals(svg, frame, grid, { totals, mean, largest }) {
  const left = frame.width - TOTALS_WIDTH;
  const length = d3.scaleLinear([0, totals[largest] || 1], [0, TOTALS_WIDTH - 2]);
  const inset = frame.cellHeight >= 4 ? frame.cellHeight / 5 : 0;
  const bars = totals.map((total, row) => ({
    x: left,
    y: frame.boxOf({ row, column: 0 }).y + inset,
    width: length(total),
    height: frame.cellHeight - 2 * inset,
  }));
  const kind = (bar, row) => (row === largest && grid.rows > 1 ? "total largest" : "total");
  svg.selectAll().data(bars).join("rect").attr("class", kind).call(place);
  const x = left + length(mean);
  svg.append("line").attr("class", "mean").attr("x1", x).attr("x2", x).attr("y1", 2).attr("y2", frame.bottom + 3);
  svg.append("text").attr("x", d3.median([left + 18, x, frame.width - 18])).attr("y", frame.bottom + 15)
    .attr("text-anchor", "middle").text("mean");
}

/** Joins neighbouring cells into boxes: along each row, and then rows of the same extent. */
function blocksOf(cells, frame, { timed, columns }) {
  const runs = [];
  for (const { row, column } of cells) {
    const run = runs.at(-1);
    if (run?.row === row && run.last === column - 1 && !(timed && column === columns - 1)) {
      run.last = column;
    } else {
      runs.push({ row, column, last: column, rows: 1 });
    }
  }
  const blocks = [];
  for (const run of d3.sort(runs, (each) => each.column, (each) => each.last, (each) => each.row)) {
    const block = blocks.at(-1);
    if (block?.column === run.column && block.last === run.last && block.row + block.rows === run.row) {
      block.rows++;
    } else {
      blocks.push(run);
    }
  }
  return blocks.map((block) => ({
    ...frame.boxOf(block),
    width: (block.last - block.column + 1) * frame.cellWidth,
    height: block.rows * frame.cellHeight,
  }));
}

function place(rectangles) {
  for (const side of ["x", "y", "width", "height"]) {
    rectangles.attr(side, (box) => box[side]);
  }
}

const contains = (box, x, y) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
