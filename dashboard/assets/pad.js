// The score pad. What is being typed and what is not stored yet are both kept by the browser.

const SAME_PRESS_MS = 600;

class Pad {
  moon = null; // "who" while the shooter is being chosen, and then a seat if its moon has several rows.
  seat = null; // Who plays the next card, if not the one whose turn it is.
  lastPress = {};

  constructor(parent, data) {
    this.root = el("div", { class: "root pad" });
    parent.append(this.root);
    this.outbox = new Outbox(this.root, data.game, () => this.draw());
    this.name = `hearts-events-pad-${data.game}`;
    const fresh = { mode: data.cards.trick.length ? "cards" : "score", typed: {}, editing: null, refused: null };
    this.kept = { ...fresh, ...JSON.parse(localStorage.getItem(this.name) ?? "{}") };
  }

  receive(data, send) {
    this.data = data;
    const refusal = this.outbox.receive(data.answers, send);
    if (refusal) this.kept.refused = { ...refusal, taps: [...refusal.taps, ...(this.kept.refused?.taps ?? [])] };
    this.draw();
  }

  // A handler that takes a double tap for one.
  once(name, action) {
    return (event) => {
      const isRepeat = this.lastPress.name === name && event.timeStamp - this.lastPress.time < SAME_PRESS_MS;
      this.lastPress = { name, time: event.timeStamp };
      if (!isRepeat) this.change(action);
    };
  }

  change(action) {
    action();
    this.draw();
  }

  post(tap) { this.outbox.post(tap, this.data.length); }

  get waitingRows() { return this.outbox.taps.filter((tap) => tap.kind === "score" && !tap.hand); }

  get hand() { return this.kept.editing ?? this.data.hand + this.waitingRows.length; }

  // An earlier row has boxes of its own, so that opening it loses nothing typed for the next hand.
  box(seat) { return `${this.kept.editing ?? "next"}-${seat}`; }

  // The numbers typed, with null for a blank, and the last score if it follows from the others.
  get row() {
    const texts = this.data.players.map((_, seat) => (this.kept.typed[this.box(seat)] ?? "").trim().replace("−", "-"));
    const typed = texts.map((text) => (text === "" ? null : /^[-+]?\d{1,6}$/.test(text) ? Number(text) : NaN));
    const left = this.data.whole === null ? null : this.data.whole - typed.reduce((sum, points) => sum + (points ?? 0), 0);
    const blanks = typed.filter((points) => points === null).length;
    const fills = blanks === 1 && left !== null && (left >= 0 || this.data.negatives) && !Number.isNaN(left);
    const points = typed.map((each) => each ?? (fills ? left : 0));
    const isMoon = this.data.moons.flat().some((row) => row.every((each, seat) => each === points[seat]));
    return { typed, points, fills, isMoon, left: fills ? 0 : left, isReady: blanks < typed.length && !typed.some(Number.isNaN) };
  }

  fill(points) {
    this.data.players.forEach((_, seat) => { this.kept.typed[this.box(seat)] = String(points?.[seat] ?? ""); });
    this.moon = null;
  }

  addRow() {
    if (!this.row.isReady) return;
    this.post({ kind: "score", points: this.row.points, hand: this.kept.editing });
    this.fill(null);
    this.kept.editing = null;
  }

  edit(hand, points) {
    Object.assign(this.kept, { editing: hand, mode: "score" });
    if (hand !== null) this.fill(points);
    this.root.scrollIntoView({ block: "nearest" });
  }

  shoot(seat) {
    const rows = this.data.moons[seat];
    if (rows.length === 1) this.fill(rows[0]);
    else this.moon = seat;
  }

  play(card) {
    this.post({ kind: "card", card, seat: this.seat });
    this.seat = null;
  }

  sendAgain() {
    const { taps, doubted } = this.kept.refused;
    this.kept.refused = null;
    taps.forEach((tap, place) => this.post({ ...tap, sure: tap.sure || (doubted && place === 0) }));
  }

  // The first refused tap goes back into its boxes, and any after it go on waiting.
  takeBack() {
    const [tap, ...later] = this.kept.refused.taps;
    this.kept.refused = later.length ? { why: "These came after the one that you are changing.", taps: later } : null;
    if (tap.kind === "score") {
      this.edit(tap.hand ?? null);
      this.fill(tap.points);
    } else {
      for (const part of ["hands", "passes"]) tap[part].forEach((text, seat) => { this.kept.typed[`${part}-${seat}`] = text; });
    }
  }

  deal() {
    const take = (part) => this.data.players.map((_, seat) => {
      const text = this.kept.typed[`${part}-${seat}`] ?? "";
      delete this.kept.typed[`${part}-${seat}`];
      return text;
    });
    this.post({ kind: "deal", hands: take("hands"), passes: take("passes") });
  }

  draw() {
    localStorage.setItem(this.name, JSON.stringify(this.kept));
    this.root.dataset.waiting = this.outbox.taps.length > 0;
    // Patched in place: a button that was replaced between press and release would lose its tap.
    update(this.root, drawPad(this));
    for (const input of this.root.querySelectorAll("input")) {
      const wanted = this.kept.typed[input.dataset.box] ?? "";
      if (input.value !== wanted) input.value = wanted;
    }
  }
}

export default function ({ parentElement, data, setStateValue }) {
  (parentElement.pad ??= new Pad(parentElement, data)).receive(data, setStateValue);
}
