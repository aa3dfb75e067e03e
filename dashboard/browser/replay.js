// Steps through frames in the browser. The server is asked only for other hands, views and lines.

import { ChancesGraph } from "./chances.js";
import { el, update } from "./dom.js";
import { keepingFocus } from "./focus.js";
import { Line, newId } from "./outbox.js";
import { drawHandChoices, drawKeys, drawMoment, drawScores, drawTimeline, drawTricks } from "./replay-view.js";
import { costBadges, drawReviewButtons, drawSummary } from "./review-view.js";
import { seenUpTo } from "./seat-view.js";
import { Picks, drawTable } from "./table-view.js";

const AUTOPLAY_MS = 800;
const REPLY_MS = 450;
/** @type {Record<string, [Unit, Way]>} */
const KEYS = {
  ArrowRight: ["card", 1], ArrowLeft: ["card", -1], ArrowDown: ["trick", 1], ArrowUp: ["trick", -1],
  PageDown: ["hand", 1], PageUp: ["hand", -1], f: ["finding", 1], F: ["finding", -1], m: ["mistake", 1], M: ["mistake", -1],
};

// In a link, a player's name wins over a seat's number.
/** @param {string[]} players @param {string | null} text */
function seatNamed(players, text) {
  if (players.includes(text)) return players.indexOf(text);
  return /^\d+$/.test(text) && text in players ? Number(text) : null;
}

/** @param {string[]} players @param {Seat | null} seat */
const seatInLink = (players, seat) => (seat !== null && players.includes(String(seat)) ? players[seat] : seat);

/** @param {number[]} stops @param {number} from @param {Way} way */
const nextStop = (stops, from, way) => (way > 0 ? stops.find((stop) => stop > from) : stops.findLast((stop) => stop < from));

/** @param {ReplayData} data @returns {ReviewedHand[]} */
const reviewedHands = ({ hands, seat, review }) => hands.map((hand) => ({
  ...hand, seat, moves: review.moves.filter((move) => move.hand === hand.number), summaryBefore: review.summariesBefore?.[hand.number],
}));

export class Replay {
  /** @type {Map<number, ReviewedHand>} */
  hands = new Map();
  /** @type {number | null} */
  number = null;
  place = 0;
  /** @type {Seat | null} */
  seat = null; // Whose view is wanted; `data.seat` is whose view has arrived.
  /** @type {ShownLine | null} */
  line = null;
  /** @type {Address | null} */
  lineAddress = null; // Of the whole line that is open, for Back to return to.
  note = ""; // What became of the line when the view changed.
  /** @type {Picks | null} */
  picks = null;
  /** @type {Step | null} */
  answered = null; // In a seat's view, the step of the next move if the user has asked to see it.
  /** @type {number | null} */
  fetchedFor = null; // The hand whose neighbours were last asked for.
  reviewing = false;
  /** @type {{ id: string, then: () => void } | null} */
  awaited = null; // What to do once the server answers.
  /** @type {(() => void)[]} */
  queued = []; // Steps asked for meanwhile, so that none is lost.
  /** @type {(seat: Seat | null) => void} */
  onView = () => {};
  /** @type {Map<string, unknown[]>} */
  drawnFrom = new Map(); // For each part, what it showed when it was last drawn.

  /** @param {ShadowRoot} parent */
  constructor(parent) {
    this.root = el("div", { class: "root replay" });
    this.summary = el("div", { class: "root summary" });
    this.graph = new ChancesGraph((number, wantsToLook) => {
      this.goToHand(number, false, true);
      if (wantsToLook) this.root.scrollIntoView({ block: "nearest" });
    }, (way) => this.step("hand", way));
    parent.append(this.root, this.graph.root, this.summary);
    this.reviewer = new Line(this.root, "review");
    this.server = new Line(this.root, "want", () => this.parts.hint.replaceChildren("Waiting for the dashboard's server…"));
    // A control that kept the focus after a click would take the space bar and the arrows.
    this.root.addEventListener("pointerdown", () => { this.usesPointer = true; });
    this.root.addEventListener("click", (event) => event.detail > 0 && /** @type {HTMLElement} */ (this.root.querySelector(":is(button, [tabindex]):focus"))?.blur());
    this.path = location.pathname;
    this.game = new URLSearchParams(location.search).get("game");
    /** @param {KeyboardEvent} event */
    this.onKey = (event) => this.keyPressed(event);
    this.onBack = () => this.isOnPage() && this.followAddress();
    document.addEventListener("keydown", this.onKey);
    window.addEventListener("popstate", this.onBack);
  }

  isOnPage() {
    if (!this.root.isConnected) {
      document.removeEventListener("keydown", this.onKey);
      window.removeEventListener("popstate", this.onBack);
      clearInterval(this.timer);
    }
    return this.root.isConnected && location.pathname === this.path && new URLSearchParams(location.search).get("game") === this.game;
  }

  /** @param {ReplayData} data @param {Send} send */
  receive(data, send) {
    // An answer for a view that has since been left must not be mixed with the one wanted.
    this.server.open(send);
    this.reviewer.open(send);
    if (this.number !== null && data.seat !== this.seat) return;
    if (data.answers === this.asked) this.server.answered();
    const shown = this.hand ? [this.hand] : [];
    const wasAtEnd = this.hand && !this.awaited && !this.line && this.atEnd();
    this.data = data;
    this.scoresText = JSON.stringify(data.scores);
    this.hands = new Map([...shown, ...reviewedHands(data)].map((hand) => [hand.number, hand]));
    if (this.number === null) {
      this.seat = data.seat;
      this.build();
      if (!this.find(data.step)) this.number = data.hands[0].number;
      this.followAddress(data.step);
      if (new URLSearchParams(location.search).has("review") && data.review.waiting && data.review.mayChange) this.review("run");
    } else if (this.awaited && this.awaited.id === data.answers) {
      const { then } = this.awaited;
      this.awaited = null;
      then();
      while (this.queued.length && !this.awaited) this.queued.shift()();
    }
    // Whoever is watching the last card of a game that is being stored is shown the next.
    if (wasAtEnd && !this.atEnd()) this.goToHand(data.handCount, true, false);
    if (this.reviewAsked && data.review.answers === this.reviewAsked) this.review(this.reviewing && data.review.waiting ? "run" : null);
    this.draw();
  }

  // The server reviews one hand for each request, so that the replay stays in use meanwhile.
  /** @param {"run" | "drop" | null} action */
  review(action) {
    this.reviewing = action === "run";
    this.reviewAsked = action && newId();
    if (action) this.reviewer.say({ id: this.reviewAsked, action, hand: this.number });
    else this.reviewer.answered();
    this.draw();
  }

  get hand() { return this.hands.get(this.number); }

  get lineCards() { return this.line?.cards.slice(0, this.line.shown) ?? []; }

  /** @param {Want} want @param {() => void} [then] */
  ask(want, then) {
    const id = newId();
    this.asked = id;
    if (then) this.awaited = { id, then };
    this.server.say({ id, seat: this.seat, ...want });
  }

  /** @param {Step} step */
  find(step) {
    for (const hand of this.hands.values()) {
      const place = hand.frames.findIndex((frame) => frame.step === step);
      if (place >= 0) return Object.assign(this, { number: hand.number, place, line: null });
    }
    return null;
  }

  /** @param {Step} [firstStep] */
  followAddress(firstStep) {
    this.lineAddress = null;
    const address = new URLSearchParams(location.search);
    const named = address.get("seat");
    const seat = this.data.hasSeatViews !== false ? seatNamed(this.data.players, named) : null;
    const given = address.get("step") ?? "0";
    const step = firstStep && given === "0" ? firstStep : given;
    if (seat === this.seat) this.goToStep(step, false);
    else this.viewFrom(seat, step);
    const line = address.get("line")?.split("-");
    if (line && this.awaited) this.queued.push(() => this.tryLine(line));
    else if (line) this.tryLine(line);
  }

  /** @param {Seat | null} seat @param {Step} step @param {() => void} arrive */
  viewFrom(seat, step, arrive = () => this.moved(false)) {
    Object.assign(this, { seat, line: null, answered: null });
    this.ask({ step }, () => {
      this.hands = new Map(reviewedHands(this.data).map((hand) => [hand.number, hand]));
      this.find(this.data.step);
      arrive();
    });
    this.draw();
  }

  // A line goes along as far as it can, as each view plays it on the hands that it knows.
  /** @param {Seat | null} seat */
  changeView(seat) {
    const cards = this.lineCards;
    const { step } = this.hand.frames[this.place];
    if (!cards.length) return this.viewFrom(seat, step);
    this.viewFrom(seat, step, () => {
      this.moved(true);
      this.tryLine(cards, "In this view, your line cannot be played as it was. The browser's Back returns to it.");
    });
  }

  /** @param {Step} step @param {boolean} remembered @returns {void} */
  goToStep(step, remembered = true) {
    if (this.seat !== this.data.seat) return void this.queued.push(() => this.goToStep(step, remembered));
    const arrive = () => this.moved(remembered);
    if (this.find(step)) arrive();
    else this.ask({ step }, () => this.find(this.data.step) && arrive());
  }

  // To just before the move, where its player is choosing.
  /** @param {Partial<MovePlace>} move @param {boolean} tryAgain @returns {void} */
  goToMove({ step, seat }, tryAgain = false) {
    if (this.awaited) return void this.queued.push(() => this.goToMove({ step, seat }, tryAgain));
    const arrive = () => {
      this.place = Math.max(0, this.place - 1);
      this.moved(true, tryAgain ? null : step);
      this.root.scrollIntoView({ block: "nearest" });
    };
    if (tryAgain && seat !== this.seat) this.viewFrom(seat, step, arrive);
    else if (this.find(step)) arrive();
    else this.ask({ step }, () => this.find(this.data.step) && arrive());
  }

  /** @param {number} number @param {boolean} atEnd @param {boolean} remembered @returns {void} */
  goToHand(number, atEnd, remembered) {
    if (this.seat !== this.data.seat) return void this.queued.push(() => this.goToHand(number, atEnd, remembered));
    if (!(number >= 1 && number <= this.data.handCount)) return;
    const arrive = () => {
      Object.assign(this, { number, line: null });
      this.place = atEnd ? this.hand.frames.length - 1 : 0;
      this.moved(remembered);
    };
    if (this.hands.has(number)) arrive();
    else this.ask({ hand: number }, arrive);
  }

  /** @param {number} place @param {boolean} remembered @returns {void} */
  goToPlace(place, remembered) {
    if (this.seat !== this.data.seat) return void this.queued.push(() => this.goToPlace(place, remembered));
    Object.assign(this, { place, line: null });
    this.moved(remembered);
  }

  /** @param {Unit} unit @param {Way} way */
  step(unit, way) {
    if (this.awaited) return void this.queued.push(() => this.step(unit, way));
    const { frames, tricks } = this.hand;
    if (unit === "hand") return this.goToHand(this.number + way, false, true);
    if (unit === "finding" || unit === "mistake") return this.stepToMark(unit, way);
    if (this.line) return this.stepInLine(unit, way);
    const stops = unit === "card" ? frames.map((_, place) => place) : [0, ...tricks.map((trick) => trick.frame)];
    const next = nextStop(stops, this.place, way);
    if (next === undefined) this.goToHand(this.number + way, way < 0, false);
    else this.goToPlace(next, false);
  }

  /** @param {Unit} unit @param {Way} way */
  stepInLine(unit, way) {
    const { frames, shown } = this.line;
    const stops = frames.flatMap((frame, place) => (unit === "card" || frame.winner !== null ? [place + 1] : []));
    const next = nextStop([0, ...stops], shown, way) ?? frames.length;
    this.line = next ? { ...this.line, shown: next } : null;
    this.moved(false);
  }

  /** @param {Unit} unit @param {Way} way */
  nextMark(unit, way) {
    const [marks, place] = unit === "finding" ? [this.data.findings, this.place] : [this.data.review.faults, this.place + 1];
    /** @param {{ hand: number, step: Step }} mark */
    const side = (mark) => mark.hand - this.number || this.hand.frames.findIndex((frame) => frame.step === mark.step) - place;
    return way > 0 ? marks.find((mark) => side(mark) > 0) : marks.findLast((mark) => side(mark) < 0);
  }

  /** @param {Unit} unit @param {Way} way */
  stepToMark(unit, way) {
    const mark = this.nextMark(unit, way);
    if (mark && unit === "finding") this.goToStep(mark.step);
    else if (mark) this.goToMove(mark);
    else this.parts.hint.textContent = `There is no ${way > 0 ? "later" : "earlier"} ${unit}.`;
  }

  // The computer's replies come with the line, and are shown one by one.
  /** @param {Card[]} cards @param {string} ifItDiffers */
  tryLine(cards, ifItDiffers = "") {
    if (this.awaited || this.data.offline) return;
    this.autoplay(false);
    this.ask({ step: this.hand.frames[this.place].step, line: cards }, () => {
      const { line } = this.data;
      this.line = line?.frames.length ? { ...line, shown: Math.min(cards.length, line.frames.length) } : null;
      this.moved(false, null, cards.every((card, place) => card === line?.cards[place]) ? "" : ifItDiffers);
      this.showReply();
    });
  }

  showReply() {
    const { line } = this;
    if (!line || line.shown === line.frames.length) return;
    setTimeout(() => {
      if (this.line !== line) return;
      this.step("card", 1);
      this.showReply();
    }, line.frames[line.shown - 1].winner === null ? REPLY_MS : 2 * REPLY_MS);
  }

  /** @param {boolean} on */
  autoplay(on) {
    clearInterval(this.timer);
    const tick = () => {
      if (this.isOnPage() && !this.atEnd()) this.step("card", 1);
      if (!this.isOnPage() || this.atEnd()) this.autoplay(false);
    };
    this.timer = on ? setInterval(tick, AUTOPLAY_MS) : null;
    this.parts.play.textContent = on ? "Pause" : "Play";
  }

  atEnd() {
    if (this.line) return this.line.shown === this.line.frames.length;
    return this.number === this.data.handCount && this.place === this.hand.frames.length - 1;
  }

  /** @param {KeyboardEvent} event */
  keyPressed(event) {
    const target = /** @type {Partial<Element>} */ (event.composedPath()[0]);
    this.usesPointer = false;
    const hasOwnKeys = target.closest?.("select, textarea, input:not([type=range]), [role=menu], [role=dialog], [aria-haspopup]");
    if (!this.isOnPage() || hasOwnKeys || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && !target.matches?.("button, a, summary")) this.autoplay(!this.timer);
    else if (event.key === "Escape" && this.parts.keys.open) this.parts.keys.open = false;
    else if (event.key === "Escape") this.goToPlace(this.place, false);
    else if (event.key in KEYS) this.step(...KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  // A jump leaves a place to come Back to, and so does any way out of a line. Single steps only
  // keep the address current, and not too often, because browsers limit that.
  /** @param {boolean} isJump @param {Step | null} answered */
  moved(isJump, answered = null, note = this.line ? this.note : "") {
    Object.assign(this, { answered, note, picks: null });
    const lineLeft = this.line ? null : this.lineAddress;
    const remembered = isJump || lineLeft;
    if (remembered && (lineLeft ?? this.unwritten)) this.writeAddress("replaceState", lineLeft ?? this.unwritten);
    clearTimeout(this.addressTimer);
    this.unwritten = { step: this.hand.frames[this.place].step, seat: seatInLink(this.data.players, this.seat), line: this.lineCards.join("-") || null, review: null };
    this.lineAddress = this.line && { ...this.unwritten, line: this.line.cards.join("-") };
    if (remembered) this.writeAddress("pushState", this.unwritten);
    else this.addressTimer = setTimeout(() => this.writeAddress("replaceState", this.unwritten), 60);
    this.fetchNeighbours();
    this.draw();
  }

  fetchNeighbours() {
    const { hands, handCount } = this.data;
    /** @param {number} number */
    const lacks = (number) => number >= 1 && number <= handCount && hands.every((hand) => hand.number !== number);
    if (this.awaited || this.fetchedFor === this.number || ![-1, 0, 1].some((offset) => lacks(this.number + offset))) return;
    this.fetchedFor = this.number;
    this.ask({ hand: this.number });
  }

  /** @param {"pushState" | "replaceState"} how @param {Address} parts */
  writeAddress(how, parts) {
    this.unwritten = null;
    if (!this.isOnPage()) return;
    const address = new URL(location.href);
    for (const [name, value] of Object.entries(parts)) {
      if (value === null) address.searchParams.delete(name);
      else address.searchParams.set(name, String(value));
    }
    history[how](history.state, "", address);
  }

  build() {
    const { data } = this;
    /** @param {Unit} unit @param {Way} way @param {string} sign */
    const stepper = (unit, way, sign) => el("button", { class: "control", "aria-label": `${way < 0 ? "Previous" : "Next"} ${unit}`, onclick: () => this.step(unit, way) }, sign);
    /** @type {(action: (value: string) => void) => (event: { target: HTMLSelectElement }) => void} */
    const chosen = (action) => (event) => {
      action(event.target.value);
      if (this.usesPointer) event.target.blur();
    };
    this.parts = {
      felt: el("div", { class: "felt", tabindex: -1, "data-seats": data.players.length }),
      summary: this.summary,
      keys: drawKeys(),
      hint: el("div", { class: "hint" }),
      moment: el("div", { class: "moment", "aria-live": "polite" }),
      tricks: el("nav", { class: "tricks", "aria-label": "Tricks", style: `--seats:${data.players.length}` }),
      timeline: el("div", { class: "timeline" }),
      slider: el("input", { type: "range", min: 0, "aria-label": "Moment in this hand", oninput: (event) => this.goToPlace(Math.min(Number(event.target.value), this.hand.frames.length - 1), false) }),
      play: el("button", { class: "control primary play", onclick: () => this.autoplay(!this.timer) }, "Play"),
      review: el("div", { class: "group" }),
      findings: el("div", { class: "group" }),
      earlier: stepper("finding", -1, "‹ ✕"),
      later: stepper("finding", 1, "Finding ›"),
      hand: el("select", { class: "control", "aria-label": "Hand", onchange: chosen((value) => this.goToHand(Number(value) || this.data.handCount, false, true)) }),
      scores: el("nav", { class: "scores", "aria-label": "Each hand's score" }),
      view: el("select", { class: "control", "aria-label": "View", onchange: chosen((value) => this.changeView(value === "" ? null : Number(value))) },
        el("option", { value: "" }, "View: all hands"), data.hasSeatViews !== false && data.shortNames.map((name, seat) => el("option", { value: seat }, `View: ${name}`))),
    };
    const { parts } = this;
    parts.findings.append(parts.earlier, parts.later);
    this.root.append(
      el("header", {}, el("h1", {}, data.title, el("small", { class: "quiet" }, data.rules)),
        el("div", { class: "group" }, stepper("hand", -1, "‹"), parts.hand, stepper("hand", 1, "›")), parts.view, parts.keys),
      parts.scores,
      el("div", { class: "stage" }, parts.felt, parts.hint),
      el("footer", {},
        el("div", { class: "group" }, stepper("trick", -1, "‹‹ Trick"), stepper("card", -1, "‹ Card"), parts.play, stepper("card", 1, "Card ›"), stepper("trick", 1, "Trick ››")),
        el("div", { class: "track" }, parts.timeline, parts.slider),
        parts.findings, parts.review),
      el("aside", {}, parts.moment, parts.tricks));
  }

  draw() { keepingFocus(this.root, () => this.drawParts()); }

  drawParts() {
    const { parts, line } = this;
    parts.view.value = String(this.seat ?? "");
    this.onView(this.seat);
    if (this.hand.seat !== this.seat || this.data.seat !== this.seat) return this.cover();
    this.place = Math.min(this.place, this.hand.frames.length - 1);
    const { place } = this;
    const next = this.hand.moves.find((each) => each.step === this.hand.frames[place + 1]?.step);
    const { seated } = this.hand; // A copy of the data has every part redrawn, so it is made only for a substitute.
    const everything = { data: seated ? { ...this.data, ...seated } : this.data, hand: this.hand, place, line, move: next, isQuiz: false };
    const { data, hand, move, isQuiz } = this.seat === null ? everything : seenUpTo(everything, this.answered === next?.step);
    const frame = line ? line.frames[line.shown - 1] : hand.frames[place];
    const findings = line ? [] : data.findings.filter((found) => found.step === frame.step && found.title);
    const mayPass = hand.pass && !line && !frame.trickNumber && !data.offline;
    if (mayPass) this.picks ??= new Picks(hand.pass, () => this.draw(), ({ seat, cards }) => this.tryLine([[seat, ...cards].join(".")]));
    /** @type {Scene} */
    const scene = {
      data, hand, frame, place, line, findings, move, isQuiz,
      picks: this.picks,
      mustPass: mayPass && isQuiz && move.kind === "pass",
      badges: line || isQuiz ? null : costBadges(move),
      clickWords: data.offline ? "legal" : "legal; click to try it",
      replay: this,
      lit: new Set(findings.flatMap((found) => [found.card, ...found.evidence])),
      // A seat's slider is as long as a whole hand, whether or not this one is cut short.
      lastPlace: Math.max(1, hand.frames.length - 1, data.seat === null ? 0 : data.players.length * (data.tricksInHand + 1) + 2),
      tryCard: (card) => this.tryLine([...this.lineCards, card]),
      goToHand: (number) => this.goToHand(number, false, true),
      jump: (to) => this.goToPlace(to, true),
      goToTrick: (index) => index in this.hand.tricks && this.goToPlace(this.hand.tricks[index].frame, true),
      leaveLine: () => this.goToPlace(place, false),
      hint: (said) => { parts.hint.textContent = said; },
    };
    scene.hint("");
    parts.felt.classList.toggle("imagined", Boolean(line));
    update(parts.felt, drawTable(scene));
    update(parts.moment, drawMoment(scene).filter(Boolean));
    const whole = [data, hand, line];
    this.redraw("tricks", [...whole, frame.trickNumber], drawTricks, scene);
    this.redraw("timeline", whole, drawTimeline, scene);
    // These two have an item for every hand, which is slow to draw in a long game.
    const listed = [data.handCount, data.seat];
    this.redraw("scores", [...listed, this.scoresText, data.scores.length], drawScores, scene);
    this.redraw("hand", listed, drawHandChoices, scene);
    this.markTheHand();
    this.graph.show(data.chances, this.number);
    this.redraw("review", [data, this.reviewing, !this.nextMark("mistake", -1), !this.nextMark("mistake", 1)], drawReviewButtons, scene);
    this.redraw("summary", [data], drawSummary, scene);
    Object.assign(parts.slider, { max: scene.lastPlace, value: place });
    parts.hand.value = String(this.number);
    parts.findings.style.display = data.findings.length ? "" : "none";
    parts.earlier.disabled = !this.nextMark("finding", -1);
    parts.later.disabled = !this.nextMark("finding", 1);
    this.root.dataset.step = frame.step;
  }

  // Until the view that was chosen arrives, nothing of the last one shows.
  cover() {
    const { felt, tricks, timeline, scores, hand, review, summary, hint } = this.parts;
    for (const part of [felt, tricks, timeline, scores, hand, review, summary, hint]) part.replaceChildren();
    this.drawnFrom.clear();
    this.graph.show(null, this.number);
    this.parts.findings.style.display = "none";
    this.parts.moment.replaceChildren(el("p", { class: "quiet" }, "Changing the view…"));
  }

  // Most steps change only the table, so the other parts are drawn when what they show has changed.
  /** @param {keyof Replay["parts"]} name @param {unknown[]} shows @param {(scene: Scene) => Node[]} drawPart @param {Scene} scene */
  redraw(name, shows, drawPart, scene) {
    const part = this.parts[name];
    if (this.drawnFrom.get(name)?.every((each, place) => each === shows[place])) return;
    this.drawnFrom.set(name, shows);
    update(part, drawPart(scene));
    scrollToCurrent(part);
  }

  markTheHand() {
    const { scores } = this.parts;
    const own = scores.children[this.number - 1];
    if (own.hasAttribute("aria-current")) return;
    scores.querySelector("[aria-current]")?.removeAttribute("aria-current");
    own.setAttribute("aria-current", "true");
    scrollToCurrent(scores);
  }
}

/** @param {HTMLElement} part */
function scrollToCurrent(part) {
  /** @type {HTMLElement} */
  const current = part.querySelector("[aria-current]");
  if (current) requestAnimationFrame(() => part.scrollTo(current.offsetLeft - part.clientWidth / 2, current.offsetTop - part.clientHeight / 2));
}

// Streamlit calls this again with each new answer, so the replay lives on its parent.
/** @param {Mount<ReplayData, { replay: Replay }>} mount */
export default function ({ parentElement, data, setStateValue }) {
  parentElement.replay ??= new Replay(parentElement);
  parentElement.replay.receive(data, setStateValue);
}
