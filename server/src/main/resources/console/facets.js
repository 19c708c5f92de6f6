// Asks for a query's total and facets, and shows the facets.
import { byId, count, element } from "./dom.js";

/** A quoted text or name, a comment, a word, or any other character. */
const TOKEN = /'[^']*'|"[^"]*"|`[^`]*`|--.*|\/\*[^]*?\*\/|\w+|[^]/g;

/** The request fields that the controls ask for. Only a query takes any. */
export function countsFor(statement) {
  const first = statement.match(TOKEN)?.find((token) => /^\w/.test(token)) ?? "";
  return /^(select|with|values)$/i.test(first) ? { total: byId("total").checked, facets: expressionsOf(byId("facets").value) } : {};
}

/** A list of values and counts for each facet of a reply. */
export function facetsOf({ facets, facetTexts }) {
  const line = ([value, rows], json) =>
    element("li", { class: "entry" }, element("span", {}, typeof value === "string" ? value : json), element("small", {}, count(rows)));
  const list = ([name, texts]) =>
    element(
      "section",
      {},
      element("h3", {}, name),
      texts.length === 0 ? element("p", {}, "No values") : element("ol", {}, facets[name].map((pair, place) => line(pair, texts[place]))),
    );
  return element("div", { class: "facets", tabindex: 0, role: "region", "aria-label": "Facet counts", "data-key": "facets" }, facetTexts.map(list));
}

/** Splits at the commas outside quotes and brackets. */
function expressionsOf(list) {
  const expressions = [""];
  let depth = 0;
  for (const token of list.match(TOKEN) ?? []) {
    depth += "([".includes(token) - ")]".includes(token);
    expressions.push(token === "," && depth === 0 ? "" : expressions.pop() + token);
  }
  return expressions.map((expression) => expression.trim()).filter(Boolean);
}
