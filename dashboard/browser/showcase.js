// A hand that plays itself, on the first screen.

import { el, update } from "./dom.js";
import { drawTable } from "./table-view.js";

/** @param {Mount<ReplayData>} mount */
export default function ({ parentElement, data }) {
  if (parentElement.querySelector(".felt")) return;
  const felt = el("div", { class: "felt", "data-seats": data.players.length });
  parentElement.append(el("div", { class: "root" }, el("div", { class: "stage showcase", inert: "" }, felt)));
  const [hand] = data.hands;
  let place = hand.tricks[1].frame - 1;
  const draw = () => update(felt, drawTable({ data, hand, frame: hand.frames[place], lit: new Set() }));
  draw();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const timer = setInterval(() => {
    if (!felt.isConnected || ++place > hand.tricks[6].frame) clearInterval(timer);
    else draw();
  }, 1400);
}
