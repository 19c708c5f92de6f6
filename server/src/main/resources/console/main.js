// Shows the view that the URL names, and refreshes it while the tab is visible.
import { Failure, listing, orFailure } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { NodesView } from "./nodes.js";
import { poller } from "./poller.js";
import { QueryView } from "./query.js";
import { SourcesView } from "./sources.js";
import { TopicsView } from "./topics.js";

const refresh = poller(refreshView);
const page = { database: sessionStorage.getItem("halite.database") ?? "default", refresh, browse };
const views = new Map([
  ["topics", new TopicsView(page)],
  ["query", new QueryView(page)],
  ["sources", new SourcesView(page)],
  ["nodes", new NodesView()],
]);

/** Null until the URL names a view. */
const viewName = () => (views.has(location.hash.slice(1)) ? location.hash.slice(1) : null);

function showView() {
  for (const name of views.keys()) {
    byId(`${name}-view`).hidden = name !== viewName();
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === viewName() ? "page" : null;
  }
  views.get(viewName())?.show?.();
  refresh();
}

/** Shows the first rows of a `table` of a `database`. */
function browse(target) {
  history.pushState(null, "", "#query");
  showView();
  views.get("query").browse(target);
}

/** A database without tables opens on its topics. */
async function chooseFirstView() {
  const tables = await listing(page.database, "SHOW TABLES");
  if (viewName() === null) {
    history.replaceState(null, "", tables.length === 0 ? "#topics" : "#query");
    showView();
  }
}

/** After a failure the page is marked as stale, so that an old "running" does not look current. */
async function refreshView() {
  const outcome = await orFailure(refreshDatabases().then(() => (viewName() === null ? chooseFirstView() : views.get(viewName()).refresh?.(page.database))));
  const failed = outcome instanceof Failure;
  fill(byId("trouble"), failed && outcome.message);
  document.body.classList.toggle("stale", failed);
  if (failed) {
    views.get("nodes").check();
  }
}

/** A token may be good for other databases than the default, and a database may be dropped. */
async function refreshDatabases() {
  const names = (await listing(undefined, "SHOW DATABASES")).map((row) => row.DATABASE_NAME);
  if (names.length > 0 && !names.includes(page.database)) {
    chooseDatabase(names[0]);
  }
  fill(byId("database"), names.map((name) => element("option", { value: name }, name)));
  byId("database").value = page.database;
}

function chooseDatabase(name) {
  page.database = name;
  sessionStorage.setItem("halite.database", name);
  views.forEach((view) => view.changeDatabase?.());
}

function cancelOnEscape({ key }) {
  if (key === "Escape") {
    views.forEach((view) => view.cancel?.());
  }
}

byId("database").addEventListener("change", ({ target }) => {
  chooseDatabase(target.value);
  refresh();
});
// The window captures the key, so that it works wherever the focus is.
addEventListener("keydown", cancelOnEscape, { capture: true });
addEventListener("hashchange", showView);
showView();
