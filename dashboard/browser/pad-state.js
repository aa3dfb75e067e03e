// The score pad's logic. What is being typed and what is not stored yet are both kept by the browser.

import { SUIT_SIGNS, rankText } from "./cards.js";
import { Outbox } from "./outbox.js";

const SAME_PRESS_MS = 600;
const DEAL_PARTS = /** @type {const} */ (["hands", "passes"]);

/** @param {Tap} tap */
const isNewRow = (tap) => tap.kind === "score" && !tap.hand;
/** @param {Card} card */
const cardSign = (card) => (card === "??" ? "a card nobody saw" : rankText(card) + SUIT_SIGNS[card[1]]);

/** @param {{ data: { players: string[] } }} pad @param {Tap} tap */
export function tapWords({ data }, tap) {
  const gap = data.players.some((name) => /\d$/.test(name)) ? ": " : " ";
  if (tap.kind === "score") return tap.points.map((points, seat) => `${data.players[seat] ?? "another seat"}${gap}${points}`).join(", ");
  if (tap.kind === "card") return cardSign(tap.card);
  /** @type {Record<string, string>} */
  const others = { deal: "the deal", claim: "the claim", expose: "the exposed ace", moon: "the shooter's choice", undo: "an undo" };
  return others[tap.kind] ?? (tap.kind === "time_expired" ? "the end of time" : "the end of the game");
}

/** @param {string} game */
const keptName = (game) => `hearts-events-pad-${game}`;

// The taps for a game that this browser still holds: those that were refused, and those that wait.
/** @param {HTMLElement} root @param {string} game @returns {Tap[]} */
export function unstoredTaps(root, game) {
  const refused = JSON.parse(localStorage.getItem(keptName(game)) ?? "{}").refused?.taps ?? [];
  return [...refused, ...new Outbox(root, game, () => {}).taps];
}

export class Pad {
  /** @type {"who" | Seat | null} */
  moon = null; // "who" while the shooter is being chosen, and then a seat if its moon has several rows.
  /** @type {Seat | null} */
  seat = null; // Who plays the next card, if not the one whose turn it is.
  isCalling = false; // While the hand to call the director about is being chosen.
  lastPress = { name: "", time: 0 };
  serverAheadMs = -Infinity; // A phone's clock may be wrong. News that comes late only lowers the gap, so the largest counts.

  /** @param {HTMLElement} root @param {PadData} data @param {(pad: Pad) => void} show */
  constructor(root, data, show) {
    this.root = root;
    this.show = show;
    this.outbox = new Outbox(this.root, data.game, () => this.draw());
    // Apart from the rows, so that one that is refused does not hold up the call about it.
    this.calls = new Outbox(this.root, data.game, () => this.draw(), "calls");
    this.name = keptName(data.game);
    /** @type {KeptByPad} */
    const fresh = { mode: data.cards.trick.length ? "cards" : "score", typed: {}, typedFor: null, editing: null, refused: null, note: null };
    /** @type {KeptByPad} */
    this.kept = { ...fresh, ...JSON.parse(localStorage.getItem(this.name) ?? "{}") };
    const stranded = data.formerGames.flatMap((game) => new Outbox(root, game, () => {}).takeAll());
    if (stranded.length) this.kept.refused = { why: "The players were moved after this was typed, so check whose points are whose.", taps: stranded };
  }

  /** @param {PadData} data @param {Send} send */
  receive(data, send) {
    this.data = data;
    this.serverAheadMs = Math.max(this.serverAheadMs, data.now - Date.now());
    const stored = this.outbox.taps.filter((tap) => data.answers[tap.id]?.length);
    const refusal = this.outbox.receive(data.answers, send);
    const refusedCall = this.calls.receive(data.answers, send);
    if (refusedCall) this.kept.note = `The director was not called. ${refusedCall.why}`;
    for (const tap of stored) this.dropRetyped(tap);
    if (refusal) {
      // Refused taps wait in the order in which they were made, and the first gives the reason.
      const earlier = this.kept.refused;
      this.kept.refused = earlier ? { ...earlier, taps: [...earlier.taps, ...refusal.taps] } : refusal;
    }
    if (this.kept.editing !== null && !this.editedRow) {
      this.kept.note = `Hand ${this.kept.editing} was undone, so the change to it is closed.`;
      this.kept.editing = null;
    }
    this.draw();
  }

  // A refused row is no longer wanted once another has been stored for its hand.
  /** @param {Tap} stored */
  dropRetyped(stored) {
    /** @param {Tap} tap */
    const isRetyped = (tap) => tap.kind === "score" && stored.kind === "score" && tap.hand === stored.hand && tap.typedFor === stored.typedFor;
    const taps = this.kept.refused?.taps ?? [];
    const [retyped, others] = [taps.filter(isRetyped), taps.filter((tap) => !isRetyped(tap))];
    if (!retyped.length) return;
    const dropped = retyped.map((tap) => tapWords(this, tap)).join("; ");
    this.kept.note = `Hand ${stored.hand ?? stored.typedFor} is stored as you typed it again, in place of: ${dropped}.`;
    const reason = isRetyped(taps[0]) ? { why: "These came after the row that you typed again." } : this.kept.refused;
    this.kept.refused = others.length ? { ...reason, taps: others } : null;
  }

  // A handler that takes a double tap for one.
  /** @param {string} name @param {() => void} action @returns {(event: Event) => void} */
  once(name, action) {
    return (event) => {
      const isRepeat = this.lastPress.name === name && event.timeStamp - this.lastPress.time < SAME_PRESS_MS;
      this.lastPress = { name, time: event.timeStamp };
      if (!isRepeat) this.change(action);
    };
  }

  /** @param {() => void} action */
  change(action) {
    action();
    this.draw();
  }

  /** @param {Tap} tap */
  post(tap) {
    this.kept.note = null;
    this.outbox.post({ madeAt: Date.now() + this.serverAheadMs, ...tap }, this.data.length);
  }

  /** @param {number} hand */
  call(hand) {
    this.isCalling = false;
    this.calls.post({ kind: "call", hand }, this.data.length);
  }

  undo() {
    this.kept.typedFor = null;
    this.post({ kind: "undo" });
  }

  get waitingRows() { return this.outbox.taps.filter(isNewRow); }

  get nextHand() { return this.data.hand + this.waitingRows.length; }

  // What is typed stays with its hand, even if another device scores that hand meanwhile.
  get hand() { return this.kept.editing ?? this.kept.typedFor ?? this.nextHand; }

  get editedRow() { return this.data.rows.find((row) => row.hand === this.kept.editing); }

  get moons() { return this.editedRow?.moons ?? this.data.moons; }

  // An earlier row has boxes of its own, so that opening it loses nothing typed for the next hand.
  /** @param {Seat} seat */
  box(seat) { return `${this.kept.editing ?? "next"}-${seat}`; }

  // The numbers typed, with null for a blank, and the last score if it follows from the others.
  get row() {
    const texts = this.data.players.map((_, seat) => (this.kept.typed[this.box(seat)] ?? "").trim().replace("−", "-"));
    const typed = texts.map((text) => (text === "" ? null : /^[-+]?\d{1,6}$/.test(text) ? Number(text) : NaN));
    const left = this.data.whole === null ? null : this.data.whole - typed.reduce((sum, points) => sum + (points ?? 0), 0);
    const blanks = typed.filter((points) => points === null).length;
    const moons = this.moons.flat().filter((row) => row.every((each, seat) => [null, each].includes(typed[seat])));
    const addsUp = left !== null && left >= this.data.lowest;
    const fills = blanks === 1 && (moons.length === 1 || addsUp);
    const points = typed.map((each, seat) => each ?? (!fills ? 0 : moons.length === 1 ? moons[0][seat] : left));
    const isMoon = this.moons.flat().some((row) => row.every((each, seat) => each === points[seat]));
    // Points that all went to one player are no score: the moon is.
    const sweeper = blanks && !isMoon ? this.data.sweeps.findIndex((rows) => rows.some((row) => row.every((each, seat) => each === points[seat]))) : -1;
    const shooter = this.moons[sweeper]?.length ? sweeper : null;
    return { typed, points, fills: fills && shooter === null, isMoon, shooter, left: fills ? 0 : left, isReady: blanks < typed.length && !typed.some(Number.isNaN) };
  }

  /** @param {Points | null} points */
  fill(points) {
    this.data.players.forEach((_, seat) => { this.kept.typed[this.box(seat)] = String(points?.[seat] ?? ""); });
    this.moon = null;
  }

  addRow() {
    if (!this.row.isReady) return;
    if (this.row.shooter !== null) return this.shoot(this.row.shooter);
    const { editing } = this.kept;
    this.post({ kind: "score", points: this.row.points, hand: editing, typedFor: editing === null ? this.hand : null });
    this.fill(null);
    this.kept.editing = null;
  }

  /** @param {number | null} hand @param {Points | null} [points] */
  edit(hand, points) {
    Object.assign(this.kept, { editing: hand, mode: "score" });
    if (hand !== null) this.fill(points);
    this.root.scrollIntoView({ block: "nearest" });
  }

  /** @param {Seat} seat */
  shoot(seat) {
    const rows = this.moons[seat];
    if (rows.length === 1) this.fill(rows[0]);
    else this.moon = seat;
  }

  /** @param {Card} card */
  play(card) {
    this.post({ kind: "card", card, seat: this.seat });
    this.seat = null;
  }

  // The refusal as it is now. The first row's hand may have been scored since, on another device.
  get refusal() {
    const { why, doubted, taps } = this.kept.refused;
    const { typedFor } = taps[0];
    if (!typedFor || typedFor === this.nextHand) return { why, doubted, taps, again: doubted ? "Store it anyway" : "Try again" };
    return { why: typedFor < this.data.hand ? `Hand ${typedFor} is already there.` : why, taps, again: `Add it as hand ${this.nextHand}` };
  }

  sendAgain() {
    const { taps, doubted } = this.refusal;
    Object.assign(this.kept, { refused: null, typedFor: null });
    taps.forEach((tap, place) => {
      this.post({ ...tap, sure: tap.sure || (doubted && place === 0), typedFor: isNewRow(tap) ? this.nextHand : null });
    });
  }

  // The first refused tap goes back into its boxes, and any after it go on waiting.
  takeBack() {
    const [tap, ...rest] = this.kept.refused.taps;
    let hand = isNewRow(tap) ? this.nextHand : this.nextHand - 1;
    const later = rest.map((each) => (isNewRow(each) ? { ...each, typedFor: ++hand } : each));
    if (isNewRow(tap)) this.kept.typedFor = null;
    this.kept.refused = later.length ? { why: "These came after the one that you are changing.", taps: later } : null;
    if (tap.kind === "score") {
      this.edit(tap.hand ?? null);
      this.fill(tap.points);
    } else {
      for (const part of DEAL_PARTS) tap[part].forEach((text, seat) => { this.kept.typed[`${part}-${seat}`] = text; });
    }
  }

  deal() {
    /** @param {string} part */
    const take = (part) => this.data.players.map((_, seat) => {
      const text = this.kept.typed[`${part}-${seat}`] ?? "";
      delete this.kept.typed[`${part}-${seat}`];
      return text;
    });
    this.post({ kind: "deal", hands: take("hands"), passes: take("passes") });
  }

  draw() {
    const isTyping = this.data.players.some((_, seat) => this.kept.typed[`next-${seat}`]);
    this.kept.typedFor = isTyping ? this.kept.typedFor ?? this.nextHand : null;
    localStorage.setItem(this.name, JSON.stringify(this.kept));
    this.show(this);
  }
}
