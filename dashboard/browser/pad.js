// Puts the score pad on the page.

import { el, update } from "./dom.js";
import { stayUncovered } from "./offline-dialog.js";
import { Pad } from "./pad-state.js";
import { drawPad } from "./pad-view.js";

/** @param {Pad} pad */
function show(pad) {
  pad.root.dataset.waiting = String(pad.outbox.taps.length + pad.calls.taps.length > 0);
  // Patched in place: a button that was replaced between press and release would lose its tap.
  update(pad.root, drawPad(pad));
  for (const input of pad.root.querySelectorAll("input")) {
    const wanted = pad.kept.typed[input.dataset.box] ?? "";
    if (input.value !== wanted) input.value = wanted;
  }
}

/** @param {Mount<PadData, { pad: Pad }>} mount */
export default function ({ parentElement, data, setStateValue }) {
  parentElement.pad ??= new Pad(parentElement.appendChild(el("div", { class: "root pad" })), data, show);
  stayUncovered(parentElement.pad.root);
  parentElement.pad.receive(data, setStateValue);
}
