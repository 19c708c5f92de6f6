// Shows one page of rows.
import { blank, count, element, grid } from "./dom.js";
import { facetsOf } from "./facets.js";

const NUMERIC = /^(TINYINT|SMALLINT|INT|BIGINT|FLOAT|DOUBLE|DECIMAL)\b/;

/** `skipped` counts the rows of earlier pages. `previous` and `next` turn the page, or are null. */
export function resultsOf(page, skipped, previous, next) {
  if (page.columns.length === 0) {
    return [blank("Done")];
  }
  const columns = page.columns.map(({ name, type }) => ({ name, note: type, numeric: NUMERIC.test(type) }));
  const rows = page.rows.map((row, number) =>
    row.map((value, position) => shown(value, page.rowTexts[number][position], page.columns[position].type)),
  );
  const range = rows.length === 0 ? "No rows" : `Rows ${count(skipped + 1)} to ${count(skipped + rows.length)}`;
  const total = page.total === undefined ? "" : ` of ${count(page.total)}`;
  const paged = Boolean(previous || next);
  return [
    ...(page.facets ? [facetsOf(page)] : []),
    grid("Rows", columns, rows),
    element("div", { class: "bar" }, range + total, paged && [turn("Previous", previous), turn("Next", next)]),
  ];
}

/** Text is shown without its quotes, and every other value as the node wrote it. */
function shown(value, json, type) {
  return value === null || (typeof value === "string" && type !== "JSON") ? value : json;
}

/** Unlike `disabled`, `aria-disabled` lets the button keep the focus on the last page. */
function turn(label, action) {
  return element("button", { "data-key": label, "aria-disabled": String(!action), onclick: action }, label);
}
