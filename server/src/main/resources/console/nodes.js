import { Failure, cluster, orFailure, readiness } from "./api.js";
import { badge, blank, byId, count, counted, element, fill, grid } from "./dom.js";
import { poller } from "./poller.js";
import { storedToken } from "./token.js";

const SEEN = "halite.nodes";

const COLUMNS = [
  { name: "Node" },
  { name: "State" },
  { name: "Active partitions", numeric: true },
  { name: "Standby", numeric: true },
  { name: "Restoring", numeric: true },
  { name: "Records to apply", numeric: true },
  { name: "Note", wide: true },
];

/**
 * The nodes of the cluster, and the state in the header. Both refresh whichever view is open: the cluster
 * lists only its members, so a node is known to be gone only because this tab has seen it before.
 */
export class NodesView {
  #poll = poller(() => this.#refresh());
  #lastSeen = new Map(JSON.parse(sessionStorage.getItem(SEEN)));

  /** The Failure that keeps this node from taking queries, or null. */
  #unready = null;

  /** The cluster's nodes, or the Failure that kept them from being listed. */
  #members = [];
  #forbiddenToken;

  constructor() {
    this.#poll();
  }

  show() {
    this.#forbiddenToken = undefined;
    this.check();
  }

  /** Asks for the state now, rather than after the pause. */
  check() {
    this.#poll();
  }

  async #refresh() {
    const ready = await orFailure(readiness());
    this.#unready = ready instanceof Failure ? ready : null;
    if (this.#unready && this.#unready.code !== "UNAVAILABLE") {
      this.#members = this.#unready;
    } else if (this.#forbiddenToken !== storedToken()) {
      this.#drawHeader();
      const reply = await orFailure(cluster());
      this.#members = reply instanceof Failure ? reply : reply.nodes;
      this.#forbiddenToken = reply.code === "FORBIDDEN" ? storedToken() : undefined;
      reply.nodes
        ?.filter((node) => node.reachable || !this.#lastSeen.has(node.url))
        .forEach((node) => this.#lastSeen.set(node.url, Date.now()));
    }
    this.#update();
  }

  #update() {
    sessionStorage.setItem(SEEN, JSON.stringify([...this.#lastSeen]));
    this.#drawHeader();
    const unlisted = this.#members instanceof Failure;
    const urls = this.#members.code === "FORBIDDEN" ? [] : [...this.#lastSeen.keys()].sort();
    fill(
      byId("nodes"),
      unlisted && urls.length === 0
        ? blank("The nodes cannot be listed", this.#members.message)
        : grid("Nodes", COLUMNS, urls.map((url) => this.#row(url))),
    );
  }

  #drawHeader() {
    fill(byId("health"), this.#health());
  }

  #health() {
    if (this.#unready) {
      return badge("bad", this.#unready.code === "UNAVAILABLE" ? "not ready" : "unreachable");
    } else if (this.#members instanceof Failure) {
      return this.#members.code === "FORBIDDEN" ? badge("good", "ready") : badge("warn", "cluster unknown");
    }
    const down = [...this.#lastSeen.keys()].filter((url) => this.#members.length > 0 && !this.#member(url)?.reachable);
    return down.length > 0 ? badge("warn", `${counted(down.length, "node")} down`) : badge("good", "ready");
  }

  #member(url) {
    return this.#members.find((node) => node.url === url);
  }

  #row(url) {
    const noCounts = ["", "", "", ""];
    const seen = `Last seen ${d3.utcFormat("%-d %b %H:%M:%S")(this.#lastSeen.get(url))} UTC. `;
    if (this.#members instanceof Failure) {
      return [url, badge("warn", "unknown"), ...noCounts, seen + this.#members.message];
    }
    const node = this.#member(url);
    if (!node) {
      const forget = () => {
        this.#lastSeen.delete(url);
        this.#update();
      };
      const button = element("button", { "data-key": url, onclick: forget }, "Forget");
      return [url, badge("bad", "gone"), ...noCounts, element("div", {}, seen, button)];
    } else if (!node.reachable) {
      return [url, badge("bad", "unreachable"), ...noCounts, seen];
    }
    return [
      url,
      node.restoringPartitions > 0 ? badge("warn", "restoring") : badge("good", "ready"),
      ...[node.activePartitions, node.standbyPartitions, node.restoringPartitions, node.lag].map(count),
      "",
    ];
  }
}
