// Shows the view that the URL names, and refreshes it while the tab is visible.
import { Failure, listing } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { NodesView } from "./nodes.js";
import { QueryView } from "./query.js";
import { SourcesView } from "./sources.js";

const SHORTEST_PAUSE_MILLIS = 3000;

/** The pause grows with the duration of a refresh, so that an open tab never loads a busy cluster. */
const PAUSE_PER_WORK = 10;
const LONGEST_PAUSE_MILLIS = 30_000;

const page = { database: sessionStorage.getItem("halite.database") ?? "default", refresh };
const views = new Map([
  ["query", new QueryView(page)],
  ["sources", new SourcesView(page)],
  ["nodes", new NodesView()],
]);

let timer;
let refreshing = false;
let wantedAgain = false;

const viewName = () => (views.has(location.hash.slice(1)) ? location.hash.slice(1) : "query");

function showView() {
  for (const name of views.keys()) {
    byId(`${name}-view`).hidden = name !== viewName();
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === viewName() ? "page" : null;
  }
  views.get(viewName()).show?.();
  refresh();
}

/** One refresh runs at a time, so that an old reply never overwrites a newer one. */
async function refresh() {
  clearTimeout(timer);
  wantedAgain = refreshing;
  if (refreshing || document.hidden) {
    return;
  }
  refreshing = true;
  const start = performance.now();
  try {
    await refreshDatabases();
    await views.get(viewName()).refresh(page.database);
    fill(byId("trouble"));
  } catch (failure) {
    if (!(failure instanceof Failure)) {
      throw failure;
    }
    fill(byId("trouble"), failure.message);
  } finally {
    refreshing = false;
    const pause = d3.median([SHORTEST_PAUSE_MILLIS, PAUSE_PER_WORK * (performance.now() - start), LONGEST_PAUSE_MILLIS]);
    timer = setTimeout(refresh, wantedAgain ? 0 : pause);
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

byId("database").addEventListener("change", ({ target }) => {
  chooseDatabase(target.value);
  refresh();
});
addEventListener("hashchange", showView);
document.addEventListener("visibilitychange", refresh);
showView();
