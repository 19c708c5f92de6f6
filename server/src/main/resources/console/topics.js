import { Failure, listing, orFailure } from "./api.js";
import { Arrivals } from "./arrivals.js";
import { blank, byId, count, counted, element, entry, fill } from "./dom.js";
import { Proposal, howToProduce } from "./proposal.js";

/** The most topics that are drawn. The filter finds the others. */
const MOST_SHOWN = 200;

/** The way from a topic to a first query: joins the list of topics, the proposed table and the new table's progress. */
export class TopicsView {
  #page;
  #proposal;
  #arrivals;

  /** The rows of SHOW TOPICS, the Failure that refused them, or null before the first reply. */
  #topics = null;
  #chosen = null;

  /** `page.browse(target)` shows a table's rows in the query view. */
  constructor(page) {
    this.#page = page;
    this.#arrivals = new Arrivals(page);
    this.#proposal = new Proposal(page, (target) => {
      this.#arrivals.watch(target);
      this.#draw();
      byId("first-query").focus();
      page.refresh();
    });
    byId("topic-filter").addEventListener("input", () => this.#draw());
    this.#draw();
  }

  show() {
    this.#proposal.show();
  }

  cancel() {
    this.#proposal.cancel();
  }

  changeDatabase() {
    this.#topics = null;
    this.#choose(null);
  }

  async refresh(database) {
    const topics = await orFailure(listing(database, "SHOW TOPICS"));
    if (topics instanceof Failure && topics.code !== "FORBIDDEN") {
      throw topics;
    }
    if (database === this.#page.database) {
      this.#topics = topics;
      this.#proposal.update(this.#listed.find((topic) => topic.TOPIC === this.#chosen));
      this.#draw();
    }
  }

  get #listed() {
    return Array.isArray(this.#topics) ? this.#topics : [];
  }

  #choose(name) {
    this.#chosen = name;
    this.#arrivals.watch(null);
    this.#draw();
    this.#proposal.choose(this.#listed.find((topic) => topic.TOPIC === name) ?? null);
  }

  #draw() {
    const filter = byId("topic-filter").value.trim().toLowerCase();
    const found = this.#listed.filter((topic) => topic.TOPIC.toLowerCase().includes(filter));
    // The topic of exactly that name comes first, since no longer filter could single it out.
    const shown = d3.sort(found, (topic) => topic.TOPIC.toLowerCase() !== filter).slice(0, MOST_SHOWN);
    byId("topic-filter").hidden = this.#listed.length === 0;
    fill(
      byId("topics"),
      shown.map((topic) => this.#entry(topic)),
      found.length > shown.length && element("p", { class: "faint" }, `${count(found.length - shown.length)} more. Type to narrow the list.`),
      found.length === 0 && this.#listed.length > 0 && element("p", { class: "faint" }, "No topic has that in its name."),
    );
    byId("topics-welcome").hidden = this.#chosen !== null;
    byId("proposal").hidden = this.#chosen === null || this.#arrivals.isWatching;
    fill(byId("topics-welcome"), welcomeOf(this.#topics));
  }

  #entry({ TOPIC: name, RECORDS: records, TABLES: tables }) {
    const choose = () => {
      if (!this.#proposal.isCreating && (name !== this.#chosen || this.#arrivals.isWatching)) {
        this.#choose(name);
      }
    };
    const size = records === null ? "" : counted(records, "record");
    const attributes = { "data-key": name, "aria-pressed": String(name === this.#chosen), onclick: choose };
    return entry("button", attributes, name, [tables !== null && element("span", { class: "good", title: `Read by ${tables}` }, "✓ "), size]);
  }
}

function welcomeOf(topics) {
  if (topics === null) {
    return blank("Listing the topics…");
  } else if (topics instanceof Failure) {
    return blank(
      "Making a table of a topic needs an admin token",
      topics.message,
      element("a", { class: "button", href: "#query" }, "Query the existing tables"),
    );
  } else if (topics.length === 0) {
    return blank(
      "No topics yet",
      "Kafka has no topic that you may use. Produce an event, and its topic will appear here.",
      howToProduce("clicks"),
      "To try Halite on made-up events, start it with ./halite dev --demo.",
    );
  }
  return blank("Choose a topic", "You will see some of its events and a table that fits them. Nothing is created until you say so.");
}
