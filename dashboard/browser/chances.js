// The graph of each side's chance of winning. Hand N is the stretch from row N - 1 to row N.

import { el, update } from "./dom.js";

// Each line has its own dashes and its own shape, so that colour is not the only difference.
const LINES = [
  { colour: "#3d8bdc", dashes: "none", shape: "●" },
  { colour: "#e0731f", dashes: "8 4", shape: "■" },
  { colour: "#2e9e66", dashes: "2 3", shape: "▲" },
  { colour: "#d6509b", dashes: "10 3 2 3", shape: "◆" },
  { colour: "#9a72e0", dashes: "4 6", shape: "▼" },
  { colour: "#b88a00", dashes: "16 4", shape: "★" },
];
const MOST_SHAPES = 14;
const MOST_NUMBERS = 8;
/** @type {Record<string, Way>} */
const WAYS = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** @param {number} chance */
const percent = (chance) => (chance > 0 && chance < 1 ? "under 1%" : chance > 99 && chance < 100 ? "over 99%" : `${Math.round(chance)}%`);

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} side @param {string} points */
const stroke = (side, points) => svg("polyline", { points, stroke: LINES[side].colour, "stroke-dasharray": LINES[side].dashes });
/** @param {number} side @param {string} place */
const shape = (side, place) => el("span", { class: "shape", style: `color:${LINES[side].colour};${place}` }, LINES[side].shape);

// The least of 1, 2, 5, 10, 20 and so on that parts the hands into at most `most` stretches.
/** @param {number} hands @param {number} most */
function roundGap(hands, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(hands / most)));
  return [1, 2, 5, 10].map((times) => times * power).find((gap) => hands / gap <= most);
}

/** @param {Chances} chances @param {number} hands */
function drawPlot({ sides, rows }, hands) {
  const known = rows.flatMap((row, hand) => (row ? [{ row, hand }] : []));
  const lines = sides.map((_, side) => stroke(side, known.map(({ row, hand }) => `${hand},${100 - row[side]}`).join(" ")));
  const shapeGap = Math.ceil(known.length / MOST_SHAPES);
  const shapes = known.filter((_, place) => (known.length - 1 - place) % shapeGap === 0)
    .flatMap(({ row, hand }) => row.map((chance, side) => shape(side, `left:${(100 * hand) / hands}%;top:${100 - chance}%`)));
  const gap = roundGap(hands, MOST_NUMBERS);
  const numbers = Array.from({ length: Math.floor(hands / gap) }, (_, place) => (place + 1) * gap);
  return [
    ...[0, 50, 100].map((level) => el("span", { class: "level", style: `top:${100 - level}%` }, el("small", {}, `${level}%`))),
    svg("svg", { viewBox: `0 0 ${hands} 100`, preserveAspectRatio: "none" }, ...lines),
    ...shapes,
    ...numbers.map((hand) => el("small", { class: "number", style: `left:${(100 * (hand - 0.5)) / hands}%` }, hand)),
  ];
}

export class ChancesGraph {
  /** @type {Chances | null} */
  chances = null;
  current = 1;

  // `wantsToLook` is false for the keys that only move along the graph.
  /** @param {(hand: number, wantsToLook: boolean) => void} goTo @param {(way: Way) => void} step */
  constructor(goTo, step) {
    this.goTo = goTo;
    this.step = step;
    this.drawing = el("div", { class: "drawing", "aria-hidden": "true" });
    this.band = el("div", { class: "band" });
    this.legend = el("div", { class: "legend" });
    /** @type {HTMLElement} */
    this.plot = el("div", {
      class: "plot", role: "slider", tabindex: 0, "aria-label": "Chance of winning, hand by hand", "aria-valuemin": 1,
      onclick: (event) => goTo(this.handUnder(event), true),
      onmousedown: (event) => event.preventDefault(), // With the focus, it would take the replay's arrow keys.
      onpointermove: (event) => this.readOut(this.handUnder(event)),
      onpointerleave: () => this.readOut(this.current),
      onkeydown: (event) => this.keyPressed(event),
    }, this.band, this.drawing);
    this.root = el("section", { class: "root chances" });
  }

  get hands() { return Math.max(this.chances.rows.length - 1, this.current); }

  /** @param {Chances | null} chances @param {number} current */
  show(chances, current) {
    if (!chances) {
      this.chances = null;
      return this.root.replaceChildren();
    }
    const before = this.chances && { ...this.chances, hands: this.hands, current: this.current };
    Object.assign(this, { chances, current });
    const { hands } = this;
    const isSame = before?.hands === hands && before.rows.length === chances.rows.length && before.rows.every((row, hand) => row === chances.rows[hand]);
    if (isSame && before.current === current) return;
    if (!isSame) this.drawing.replaceChildren(...drawPlot(chances, hands));
    if (!before) {
      this.root.append(el("h2", {}, "Chance of winning"),
        el("p", { class: "quiet" }, "Hand by hand, as estimated from the totals if all play equally well."), this.plot, this.legend);
    }
    this.band.style.cssText = `left:${(100 * (current - 1)) / hands}%;width:${100 / hands}%`;
    this.plot.ariaValueMax = String(hands);
    this.plot.ariaValueNow = String(current);
    this.plot.ariaValueText = `Hand ${current}. ${this.readOut(current)}`;
  }

  // Shows the latest chances that are known by the end of this hand, and gives them in words.
  /** @param {number} hand */
  readOut(hand) {
    const { sides, rows } = this.chances;
    const last = rows.findLastIndex((row, number) => row && number <= hand);
    const when = last ? `After hand ${last}` : "At the start";
    update(this.legend, [el("b", {}, when), ...sides.map((name, side) => el("span", { class: "entry" },
      el("span", { class: "sample", "aria-hidden": "true" }, svg("svg", { viewBox: "0 0 44 10" }, stroke(side, "0,5 44,5")), shape(side, "left:50%;top:50%")),
      el("span", { class: "name" }, name), el("b", {}, percent(rows[last][side]))))]);
    return `${when}: ${sides.map((name, side) => `${name} ${percent(rows[last][side])}`).join(", ")}`;
  }

  /** @param {MouseEvent} event @returns {number} */
  handUnder({ clientX }) {
    const { left, width } = this.plot.getBoundingClientRect();
    return Math.min(this.hands, Math.max(1, Math.ceil((this.hands * (clientX - left)) / width)));
  }

  /** @param {KeyboardEvent} event */
  keyPressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in WAYS) this.step(WAYS[event.key]);
    else if (event.key === "Home") this.goTo(1, false);
    else if (event.key === "End") this.goTo(this.hands, false);
    else if (event.key === "Enter") this.goTo(this.current, true);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
}

// On its own, for a game that has only scores. There is no table to go to, so it only reads out.
/** @param {Mount<Chances, { graph: ChancesGraph }>} mount */
export default function ({ parentElement, data }) {
  /** @param {number} hand */
  const choose = (hand) => graph.show(graph.chances, Math.min(graph.hands, Math.max(1, hand)));
  parentElement.graph ??= new ChancesGraph(choose, (way) => choose(graph.current + way));
  const { graph } = parentElement;
  if (!graph.root.isConnected) parentElement.append(graph.root);
  graph.show(data, Math.max(1, data.rows.length - 1));
}
