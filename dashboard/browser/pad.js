// Puts the score pad on the page.

import { el, update } from "./dom.js";
import { keyboardsPlace } from "./focus.js";
import { stayUncovered } from "./offline-dialog.js";
import { Pad } from "./pad-state.js";
import { drawPad } from "./pad-view.js";

// After the control in use has gone, the first of these that is there takes the focus.
const HEIRS = [".refused button", ".score input", ".pick:enabled", ".who button", "button:enabled"];

/** @param {Pad} pad */
function show(pad) {
  pad.root.dataset.waiting = String(pad.outbox.taps.length + pad.calls.taps.length > 0);
  const held = keyboardsPlace(pad.root);
  // Patched in place: a button that was replaced between press and release would lose its tap.
  update(pad.root, drawPad(pad));
  for (const input of pad.root.querySelectorAll("input")) {
    const wanted = pad.kept.typed[input.dataset.box] ?? "";
    if (input.value !== wanted) input.value = wanted;
  }
  if (held && (!held.isConnected || held.matches(":disabled"))) {
    /** @type {HTMLElement} */ (HEIRS.map((heir) => pad.root.querySelector(heir)).find(Boolean))?.focus();
  }
}

/** @param {Mount<PadData, { pad: Pad }>} mount */
export default function ({ parentElement, data, setStateValue }) {
  parentElement.pad ??= new Pad(parentElement.appendChild(el("div", { class: "root pad" })), data, show);
  stayUncovered(parentElement.pad.root);
  parentElement.pad.receive(data, setStateValue);
}
