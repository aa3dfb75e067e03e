// Playing cards as SVG, and their names.

import { el } from "./dom.js";

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", S: "spades", H: "hearts" };
/** @type {Record<string, string>} */
export const SUIT_SIGNS = { C: "♣", D: "♦", S: "♠", H: "♥" };
/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUIT_PATHS = {
  H: "M0 10C-4 4-10 1-10-4a5.2 5.2 0 0 1 10-2A5.2 5.2 0 0 1 10-4C10 1 4 4 0 10z",
  D: "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11z",
  S: "M0-11C-4-5-10-2-10 2.5a4.7 4.7 0 0 0 8.8 2.2Q-1.4 9-4 11h8Q1.4 9 1.2 4.7A4.7 4.7 0 0 0 10 2.5C10-2 4-5 0-11z",
  C: "M-2.6-1.4A5 5 0 1 1 2.6-1.4 5 5 0 1 1 1 4.6Q1.3 9 4 11h-8Q-1.3 9-1 4.6A5 5 0 1 1-2.6-1.4z",
};
// The heights of the pips in the side columns, and in the middle one.
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [20, 64]], 3: [[], [20, 42, 64]], 4: [[20, 64], []], 5: [[20, 64], [42]],
  6: [[20, 42, 64], []], 7: [[20, 42, 64], [31]], 8: [[20, 42, 64], [31, 53]],
  9: [[18, 34, 50, 66], [42]], T: [[18, 34, 50, 66], [26, 58]],
};
/** @type {Record<string, string>} */
const HEADWEAR = { K: "M24 22l-1-8 4 3 3-5 3 5 4-3-1 8z", Q: "M24 22l-1-5 4 2 3-4 3 4 4-2-1 5z", J: "M23 23q1-8 9-7l6-2-2 9z" };
/** @type {Map<Card, HTMLElement>} */
const faces = new Map();

/** @param {string} suit */
export const isRed = (suit) => "HD".includes(suit);
/** @param {Card} card */
export const rankText = (card) => (card[0] === "T" ? "10" : card[0]);
/** @param {Card} card */
export const cardName = (card) => (card === "??" ? "face-down card" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`);
/** @param {Card} card */
export const cardText = (card) => el("span", { class: isRed(card[1]) ? "red" : null }, card === "??" ? "??" : rankText(card) + SUIT_SIGNS[card[1]]);

/** @param {Card} card */
function faceMarkup(card) {
  const blank = '<rect x=".4" y=".4" width="59.2" height="83.2" rx="5" fill="#fffefb" stroke="#9a9a94" stroke-width=".8"/>';
  if (card === "??") {
    return `${blank}<rect x="4" y="4" width="52" height="76" rx="2.5" fill="#2b4a86"/>
      <path d="M30 10l20 32-20 32-20-32zM30 24l11 18-11 18-11-18zM7 7h46v70H7z" fill="none" stroke="#b7c6e6"/>`;
  }
  const [rank, suit] = card;
  const ink = isRed(suit) ? "#c81e2e" : "#1a1a1f";
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size, upright = true) =>
    `<path d="${SUIT_PATHS[suit]}" transform="translate(${x} ${y}) scale(${size} ${upright ? size : -size})"/>`;
  /** @param {string} half */
  const bothWays = (half) => `${half}<g transform="rotate(180 30 42)">${half}</g>`;
  const squeeze = rank === "T" ? 'textLength="14" lengthAdjust="spacingAndGlyphs"' : "";
  const corner = `<text x="9" y="15.5" font-size="15" font-weight="700" font-family="Arial, Helvetica, sans-serif"
    text-anchor="middle" ${squeeze}>${rankText(card)}</text>${pip(9, 24, 0.52)}`;
  let middle = pip(30, 42, 1.25);
  if (rank in PIPS) {
    const [sides, centre] = PIPS[rank];
    /** @type {(x: number) => (y: number) => string} */
    const at = (x) => (y) => pip(x, y, 0.5, y <= 42);
    middle = [...sides.map(at(22.5)), ...sides.map(at(37.5)), ...centre.map(at(30))].join("");
  } else if (rank in HEADWEAR) {
    middle = '<rect x="17.5" y="9" width="25" height="66" rx="1.5" fill="#fbf1d5" stroke="#8a7a4a" stroke-width=".7"/>' +
      bothWays(`<path d="M23 22h14v${rank === "Q" ? 13 : 8}H23z" fill="#8a5a22"/><path d="M18 42q0-10 12-10t12 10z"/>
        <path d="M26 32l4 10 4-10z" fill="#e3b23c"/><ellipse cx="30" cy="26" rx="5" ry="6" fill="#f6d9bd"/>
        <path d="M27.3 25.5h1.5M31.2 25.5h1.5M28.8 29h2.4" stroke="#4a3626" stroke-width=".9"/>
        <path d="${HEADWEAR[rank]}" fill="${rank === "J" ? "#2b4a86" : "#e3b23c"}"/>`);
  }
  return `${blank}<g fill="${ink}">${bothWays(corner)}${middle}</g>`;
}

/** @param {Card} card @param {Attributes} attributes @param {"span" | "button"} tag */
export function cardElement(card, attributes = {}, tag = "span") {
  if (!faces.has(card)) {
    // As an image, a face is laid out once rather than at every step.
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 84">${faceMarkup(card)}</svg>`;
    faces.set(card, el("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "", draggable: "false" }));
  }
  const named = { role: tag === "span" ? "img" : null, "aria-label": cardName(card), "data-card": card };
  return el(tag, { ...named, ...attributes, class: `card ${attributes.class ?? ""}` }, faces.get(card).cloneNode());
}
