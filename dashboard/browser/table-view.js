// Draws one frame. It knows no rule: what may be seen, what is legal, and why not, come with the frame.

import { SUIT_NAMES, SUIT_SIGNS, cardElement, cardName } from "./cards.js";
import { el } from "./dom.js";

/** @type {Record<string, string>} */
const ARROWS = { left: "← Pass left", right: "Pass right →", across: "↑ Pass across", hold: "No pass" };
const LETTERS_ACROSS = 30; // What the columns beside the table have room for, between them.

/** @param {Hand} hand */
const passWords = ({ direction }) => ARROWS[direction] ?? (direction === "any" ? "Pass" : `Pass ${direction}`);

/** @param {TableScene} scene */
export function drawTable(scene) {
  const { data } = scene;
  const seats = data.players.length;
  const bottom = data.seat ?? (seats === 4 ? 2 : seats === 2 ? 1 : 0);
  /** @type {Record<string, Node[]>} */
  const sides = { top: [], left: [], right: [], bottom: [] };
  for (let turn = 0; turn < seats; turn++) {
    const side = turn === 0 ? "bottom" : 2 * turn === seats ? "top" : 2 * turn < seats ? "left" : "right";
    sides[side].push(drawSeat(scene, (bottom + turn) % seats));
  }
  const areas = Object.entries(sides).map(([side, drawn]) => el("div", { class: `side ${side}` }, drawn));
  return [...areas, drawCentre(scene, bottom), drawStatus(scene)];
}

// Headings for a column a player. Long names take turns on two lines, and so have twice the room.
/** @param {Outline} data @param {"span" | "td" | "th"} tag */
export function drawNames({ players, shortNames }, tag) {
  const areLong = shortNames.some((name) => name.length * players.length > LETTERS_ACROSS);
  return shortNames.map((name, seat) => el(tag, { class: areLong ? `column ${seat % 2 ? "low" : "high"}` : "column", title: players[seat] }, el("span", {}, name)));
}

/** @param {TableScene} scene @param {Seat} seat */
function drawSeat(scene, seat) {
  const { data, frame } = scene;
  /** @param {string} key @param {Child[]} parts */
  const slot = (key, ...parts) => el("span", { class: "slot", "data-key": key }, parts);
  const cards = [...frame.hands[seat].map((card) => slot(card, drawHeld(scene, seat, card), drawBadge(scene, card))),
    ...Array.from({ length: frame.hidden[seat] }, (_, place) => slot(`back ${place}`, cardElement("??")))];
  const voids = [...frame.voids[seat]];
  const toMove = frame.toMove === seat;
  const points = frame.score ? `${frame.score[seat] > 0 ? "+" : ""}${frame.score[seat]}` : frame.points[seat];
  return el("section", { class: "seat", "aria-label": data.players[seat], "data-seat": seat },
    el("div", { class: `plate ${toMove ? "to-move" : ""}` },
      el("b", { title: data.players[seat] }, toMove && "▶ ", frame.winners.includes(seat) && "★ ", data.plateNames[seat]),
      el("span", {}, `${frame.score ? "scored" : "took"} ${points}`),
      frame.teamTotals
        ? el("span", {}, `team total ${frame.teamTotals[seat % frame.teamTotals.length]}`)
        : el("span", {}, `total ${frame.totals?.[seat] ?? "?"}`),
      voids.length > 0 && el("span", { title: `Has shown no ${voids.map((suit) => SUIT_NAMES[suit]).join(" or ")}` },
        `no ${voids.map((suit) => SUIT_SIGNS[suit]).join("")}`)),
    el("div", { class: "hand" }, scene.hand.hasCards && cards));
}

// `scene.badges` has a sign and some words for each card that is marked, such as its cost.
/** @param {TableScene} scene @param {Card} card */
function drawBadge({ badges }, card) {
  const badge = badges?.get(card);
  return badge && el("span", { class: `badge ${badge.kind}`, "aria-hidden": "true" }, badge.sign);
}

/** @param {TableScene} scene @param {Seat} seat @param {Card} card */
function drawHeld(scene, seat, card) {
  const { hand, frame, picks } = scene;
  const choosing = frame.toMove === seat && (frame.legal.includes(card) || card in frame.why);
  const legal = choosing && frame.legal.includes(card);
  const pickable = !choosing && Boolean(picks?.allows(seat, card));
  const picked = pickable && picks.cards.includes(card);
  const passed = frame.passed.includes(card);
  const hindsight = hand.hindsight.includes(card);
  const proof = scene.lit.has(card);
  const notes = [
    choosing && (legal ? scene.clickWords : frame.why[card]), pickable && (picked ? "picked to pass" : "click to pick it for the pass"),
    scene.badges?.get(card)?.said, passed && "passed", hindsight && "known only by hindsight", proof && "proof of the finding",
  ].filter(Boolean);
  /** @type {Record<string, boolean>} */
  const kinds = { legal: legal || pickable, picked, dark: choosing && !legal, passed, hindsight, proof };
  const said = [cardName(card), notes.join("; ")].filter(Boolean).join(": ");
  // The keyboard stops at one dark card for each reason.
  const explains = choosing && !legal && card === frame.hands[seat].find((each) => frame.why[each] === frame.why[card]);
  return cardElement(card, {
    tabindex: explains && 0,
    class: Object.keys(kinds).filter((kind) => kinds[kind]).join(" "),
    "aria-label": said,
    title: said,
    onclick: () => (legal ? scene.tryCard(card) : pickable ? picks.toggle(seat, card) : scene.hint(said)),
    onmouseenter: () => notes.length && scene.hint(said),
    onmouseleave: () => scene.hint(""),
    onfocus: () => scene.hint(explains ? said : ""),
  }, legal || pickable ? "button" : "span");
}

// The cards picked for a pass. They are all one seat's, and a scatter's are kept in order.
export class Picks {
  /** @type {Seat | null} */
  seat = null;
  /** @type {Card[]} */
  cards = [];

  /** @param {Pass} pass @param {() => void} changed @param {(picks: Picks) => void} send */
  constructor(pass, changed, send) {
    this.pass = pass;
    this.changed = changed;
    this.send = send;
  }

  /** @param {Seat} seat @param {Card} card */
  allows(seat, card) { return this.pass.dealt[seat].includes(card); }

  /** @param {Seat} seat @param {Card} card */
  toggle(seat, card) {
    const kept = seat === this.seat ? this.cards : [];
    this.seat = seat;
    this.cards = kept.includes(card) ? kept.filter((each) => each !== card) : [...kept, card].slice(-this.pass.size);
    this.changed();
  }

  get lacking() { return this.pass.size - this.cards.length; }
}

/** @param {TableScene} scene */
function drawDirection({ data, hand, picks, mustPass }) {
  if (!hand.hasCards) return el("div", { class: "direction" }, "No cards are logged for this hand");
  if (!picks?.cards.length && !mustPass) return el("div", { class: "direction" }, passWords(hand));
  const next = picks.pass.inOrder && picks.seat !== null && data.players[(picks.seat + picks.cards.length + 1) % data.players.length];
  const wanted = next ? `Pick a card for ${next}` : `Pick ${picks.lacking} ${picks.cards.length ? "more" : picks.lacking > 1 ? "cards" : "card"}`;
  return el("button", { class: "direction", disabled: picks.lacking > 0 && "", onclick: () => picks.send(picks) },
    passWords(hand), el("small", {}, picks.lacking ? wanted : "Click to pass"));
}

/** @param {TableScene} scene @param {Seat} bottom */
function drawCentre(scene, bottom) {
  const { data, frame, lit } = scene;
  const seats = data.players.length;
  const cards = frame.trick.map(({ seat, card }, order) => {
    const angle = (2 * Math.PI * ((seat ?? order) - bottom)) / seats;
    const won = seat !== null && frame.winner === seat;
    return el("span", { class: "played", style: `--x:${-Math.sin(angle)};--y:${Math.cos(angle)};z-index:${Math.round(10 + 5 * Math.cos(angle))}` },
      cardElement(card, {
        class: lit.has(card) ? "proof" : "",
        "aria-label": `${cardName(card)}, played by ${data.players[seat] ?? "an unknown seat"}${won ? ", wins the trick" : ""}`,
      }),
      won && el("span", { class: "wins" }, "wins"));
  });
  return el("div", { class: "centre" }, cards.length ? cards : drawDirection(scene));
}

/** @param {TableScene} scene */
function drawStatus({ data, hand, frame }) {
  const left = frame.secondsLeft;
  const clock = left === null ? "Time not logged" : left <= 0 ? "Time is up" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  const shown = hand.dead.length > 0 && hand.dead.length <= 6;
  return el("div", { class: "status" },
    hand.hasCards && el("span", { class: frame.broken ? "broken" : "" }, frame.broken ? "♥ Hearts broken" : "♡ Hearts not broken"),
    frame.trickNumber > 0 && el("span", {}, passWords(hand)),
    data.timed && el("span", {}, clock),
    hand.deadCount > 0 && el("span", { class: "dead", title: hand.dead.join(" ") || null },
      `${hand.deadCount} not dealt`, shown && hand.dead.map((card) => cardElement(card))));
}
