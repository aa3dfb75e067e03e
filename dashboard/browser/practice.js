// The replay's "Try it again", held at one position. The server judges the first choice.

import { el, update } from "./dom.js";
import { focusNextChoice, keyboardsPlace } from "./focus.js";
import { Line } from "./outbox.js";
import { Replay } from "./replay.js";

// Each position has a new table, which takes the focus if the last one had it.
let takesFocus = false;

class Practice extends Replay {
  sawAnswer = false;

  /** @param {ShadowRoot} parent */
  constructor(parent) {
    super(parent);
    this.root.classList.add("practising");
    this.summary.remove();
    this.graph.root.remove();
    this.outcome = el("div", { class: "outcome", role: "status" });
    this.mover = new Line(this.root, "next");
  }

  /** @param {ReplayData} data @param {Send} send */
  receive(data, send) {
    this.mover.open(send);
    const isNew = this.number === null;
    super.receive(data, send);
    if (isNew && takesFocus) focusNextChoice(this.root);
  }

  moveOn() {
    takesFocus = Boolean(keyboardsPlace(this.root));
    this.mover.say({});
  }

  build() {
    super.build();
    this.parts.moment.before(this.outcome);
  }

  drawParts() {
    super.drawParts();
    const { outcome, lesson } = this.data.practice;
    update(this.outcome, [
      outcome && el("p", { class: "said" }, outcome),
      outcome && this.line && el("p", {}, lesson),
      el("button", { class: outcome ? "control primary" : "control", onclick: () => this.moveOn() }, outcome ? "Next position" : "Skip this one"),
    ].filter(Boolean));
  }

  // To ask for the answer is to miss the position, so the server is told.
  /** @param {Partial<MovePlace>} move @param {boolean} tryAgain */
  goToMove(move, tryAgain = false) {
    if (!tryAgain) {
      this.sawAnswer = true;
      this.ask({});
    }
    super.goToMove(move, tryAgain);
  }

  /** @param {Want} want @param {() => void} [then] */
  ask(want, then) { super.ask({ ...want, sawAnswer: this.sawAnswer }, then); }

  followAddress() { this.goToMove(this.data, true); }

  // Nothing leads away from the position, as the next frame is the answer.
  goToPlace() { super.goToPlace(this.place, false); }

  keyPressed() {}

  writeAddress() {}

  fetchNeighbours() {}
}

/** @param {Mount<ReplayData, { practice: Practice }>} mount */
export default function ({ parentElement, data, setStateValue }) {
  parentElement.practice ??= new Practice(parentElement);
  parentElement.practice.receive(data, setStateValue);
}
