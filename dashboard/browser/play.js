// A game against the computer. The server answers at once, and its cards are shown one by one.

import { el, update } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { Line, Outbox } from "./outbox.js";
import { Picks, drawNames, drawTable } from "./table-view.js";

const CARD_MS = 330;
const LOOK_MS = 950; // At a finished trick, and at the cards received.
const SAME_TAP_MS = 300;
const PACE = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0.2 : 1;

class Play {
  /** @type {number | null} */
  place = null;
  /** @type {Picks | null} */
  picks = null;
  tappedAt = -Infinity;
  isFinishing = false; // The rest of the hand is not worth watching.

  /** @param {ShadowRoot} parent @param {PlayData} data */
  constructor(parent, data) {
    this.root = el("div", { class: "root replay playing" });
    parent.append(this.root);
    this.outbox = new Outbox(this.root, data.game, () => this.draw());
    // The focus goes on to the next card, which a key that is held down would play too.
    this.root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    this.hinter = new Line(this.root, "hint");
    this.parts = { felt: el("div", { class: "felt", tabindex: -1, "data-seats": data.players.length }), hint: el("div", { class: "hint" }), side: el("aside") };
    this.root.append(
      el("header", {}, el("h1", {}, data.title, el("small", { class: "quiet" }, data.rules))),
      el("div", { class: "stage" }, this.parts.felt, this.parts.hint), this.parts.side);
  }

  /** @param {PlayData} data @param {Send} send */
  receive(data, send) {
    if (this.place === null) this.place = data.hand.frames.length - 1;
    else if (data.hand.number !== this.data.hand.number) this.place = 0;
    else if (this.isFinishing) this.place = data.hand.frames.length - 1;
    if (data.length !== this.data?.length) this.picks = null;
    this.data = data;
    this.refused = this.outbox.receive(data.answers, send)?.why ?? this.refused;
    this.hinter.open(send);
    if (data.hint) this.hinter.answered();
    if (!this.timer) this.advance();
    this.draw();
  }

  get last() { return this.data.hand.frames.length - 1; }

  advance() {
    this.timer = null;
    if (this.place >= this.last) return;
    const { frames } = this.data.hand;
    const [now, next] = frames.slice(this.place);
    const isOwn = next.trick.at(-1)?.seat === this.data.seat || next.event !== "card_played";
    this.timer = setTimeout(() => {
      this.place += 1;
      this.advance();
      this.draw();
    }, isOwn ? 0 : PACE * (now.winner !== null || (now.passed.length && !now.trickNumber) ? LOOK_MS : CARD_MS));
  }

  /** @param {Tap} tap */
  post(tap) {
    if (!this.isReady || performance.now() - this.tappedAt < SAME_TAP_MS) return;
    this.tappedAt = performance.now();
    this.isFinishing = tap.kind === "finish";
    this.refused = null;
    this.hinter.answered();
    this.outbox.post(tap, this.data.length);
    this.draw();
  }

  get isReady() { return this.place >= this.last && !this.outbox.taps.length; }

  // Picked cards outlive a reload.
  pickedCards() {
    const { game, hand, seat } = this.data;
    const name = `hearts-events-picks-${game}-${hand.number}`;
    const keep = () => { sessionStorage.setItem(name, JSON.stringify(picks.cards)); this.draw(); };
    const picks = new Picks(hand.pass, keep, ({ cards }) => this.post({ kind: "pass", cards }));
    return Object.assign(picks, { seat, cards: JSON.parse(sessionStorage.getItem(name) ?? "[]") });
  }

  draw() { keepingFocus(this.root, () => this.drawParts()); }

  drawParts() {
    const { data, parts, isReady } = this;
    const { hand } = data;
    this.place = Math.min(this.place, this.last);
    const shown = hand.frames[this.place];
    const mustPass = data.stage === "pass";
    if (mustPass) this.picks ??= this.pickedCards();
    const hinted = { sign: "★", kind: "best", said: "the computer's choice" };
    /** @type {TableScene} */
    const scene = {
      data, hand, mustPass,
      frame: isReady ? shown : { ...shown, legal: [], why: {} },
      lit: new Set(this.outbox.taps.map((tap) => tap.card)),
      picks: mustPass ? this.picks : null,
      badges: new Map(isReady ? data.hint?.map((card) => [card, hinted]) : []),
      clickWords: "click to play it",
      tryCard: (card) => this.post({ kind: "card", card }),
      hint: (said) => { parts.hint.textContent = said; },
    };
    scene.hint("");
    update(parts.felt, drawTable(scene));
    update(parts.side, [el("div", { class: "moment", "aria-live": "polite" }, this.drawPrompt(shown)), this.drawSheet(shown)]);
    this.root.dataset.stage = isReady ? data.stage : "waiting";
  }

  /** @param {Frame} frame */
  drawPrompt(frame) {
    const { data } = this;
    /** @param {string} label @param {Tap} what */
    const tap = (label, what, kind = "") => el("button", { class: `control ${kind}`, onclick: () => this.post(what) }, label);
    // At the last card, as a seat's view reviews only the moves made so far.
    const address = `/replay?game=${data.game}&seat=${data.seat}&step=${data.hand.frames.at(-1).step}&review=1`;
    /** @param {string} label */
    const review = (label, kind = "") => el("a", { class: `control ${kind}`, href: address }, label);
    const hint = el("button", { class: "control", onclick: () => this.hinter.say({ length: data.length }) }, "Hint");
    const expose = data.mayExpose && tap("Expose A♥, so that hearts count double", { kind: "expose" });
    const buttons = {
      pass: [hint],
      play: [data.mayFinish ? tap("Finish the hand", { kind: "finish" }, "primary") : hint, expose],
      wait: [tap("Play on", { kind: "go" }, "primary"), expose],
      moon: [tap("Add it to the others", { kind: "moon", choice: "add" }), tap("Take it off my score", { kind: "moon", choice: "subtract" })],
      deal: [tap("Deal the next hand", { kind: "deal" }, "primary"), review("Review this hand")],
      over: [review("Review the game", "primary")],
    };
    return [
      el("p", { class: "said" }, this.isReady ? data.prompt : frame.text),
      el("p", { class: "red", role: "alert" }, this.refused ?? (this.outbox.late && "Waiting for the dashboard's server. Your move is kept.")),
      el("div", { class: "group" }, this.isReady && buttons[data.stage]),
    ];
  }

  /** @param {Frame} frame */
  drawSheet(frame) {
    const { data } = this;
    /** @param {string | number} name @param {Points} points */
    const row = (name, points) => el("tr", {}, el("th", {}, name), data.players.map((_, seat) => el("td", {}, points?.[seat] ?? "?")));
    const scored = data.scores.slice(0, data.hand.number - (frame.scored ? 0 : 1));
    return el("div", { class: "sheet" }, el("table", {},
      el("thead", {}, el("tr", {}, el("th", {}, "Hand"), drawNames(data, "th"))),
      el("tbody", {}, scored.map(({ points }, index) => row(index + 1, points))),
      el("tfoot", {}, row("Total", frame.totals))));
  }
}

/** @param {Mount<PlayData, { play: Play }>} mount */
export default function ({ parentElement, data, setStateValue }) {
  parentElement.play ??= new Play(parentElement, data);
  parentElement.play.receive(data, setStateValue);
}
