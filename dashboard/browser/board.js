// The evening's tables. It asks the server itself, as redrawing the whole page each second would be slow.

import { el, update } from "./dom.js";
import { stayUncovered } from "./offline-dialog.js";

const LOOK_MS = 1000;
const PATIENCE_MS = 5000;
const HEADING_HEIGHT = 135;
const SCALES = [1, 0.9, 0.8, 0.72, 0.65, 0.6, 0.55, 0.5, 0.45];

/** @param {BoardTable} table @param {boolean} opensCalls */
function drawTable({ id, title, progress, seats, calls }, opensCalls) {
  /** @param {number} hand */
  const call = (hand) => el(opensCalls ? "a" : "p", { class: "call", href: opensCalls && `/adjudicate?game=${id}&hand=${hand}` },
    `Director, please: hand ${hand}`, opensCalls && " →");
  return el("section", { "data-key": id, "aria-label": title, class: calls.length > 0 && "calling" },
    el("h2", {}, title, el("small", {}, progress)),
    el("div", { role: "status" }, calls.map(call)),
    el("table", {}, seats.map(({ name, total, won }) => el("tr", { class: won && "won" }, el("th", { scope: "row" }, name, won && "\u00a0★"), el("td", {}, total ?? "?")))));
}

class Board {
  /** @type {BoardData} */
  data;
  fitted = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    setTimeout(() => this.look(), LOOK_MS);
  }

  /** @param {BoardData} data */
  receive(data) {
    this.data = data;
    this.draw(true);
  }

  async look() {
    if (!this.root.isConnected) return;
    const asked = this.data;
    /** @type {BoardTable[] | null} */
    const tables = await fetch(asked.address, { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((answer) => answer.json())
      .catch(/** @returns {null} */ () => null);
    if (tables && asked === this.data) this.data = { ...asked, tables };
    this.draw(tables !== null);
    setTimeout(() => this.look(), LOOK_MS);
  }

  /** @param {boolean} isCurrent */
  draw(isCurrent) {
    const { tables, opensCalls } = this.data;
    update(this.root, [
      el("p", { class: "stale", role: "status" }, !isCurrent && "The dashboard does not answer, so these scores may be out of date."),
      el("div", { class: "tables" }, tables.map((table) => drawTable(table, opensCalls))),
    ]);
    this.fit();
  }

  // Nobody scrolls a screen on a wall, so the text is the largest at which every table is in sight.
  fit() {
    const shown = JSON.stringify([this.data.tables, this.root.clientWidth, innerHeight]);
    if (shown === this.fitted) return;
    this.fitted = shown;
    for (const scale of SCALES) {
      this.root.style.setProperty("--scale", String(scale));
      if (this.root.offsetHeight <= innerHeight - HEADING_HEIGHT) return;
    }
  }
}

/** @param {Mount<BoardData, { board: Board }>} mount */
export default function ({ parentElement, data }) {
  parentElement.board ??= new Board(parentElement.appendChild(el("div", { class: "root board" })));
  stayUncovered(parentElement.board.root);
  parentElement.board.receive(data);
}
