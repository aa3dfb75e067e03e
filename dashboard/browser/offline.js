// Stands in for the server in an exported page, which holds every hand in every view.

import { Replay } from "./replay.js";

/** @type {ReplayData[]} */
const views = JSON.parse(document.getElementById("views").textContent);
const shadow = document.getElementById("table").attachShadow({ mode: "open" });
shadow.append(document.querySelector("template").content);
const replay = new Replay(shadow);
// The result tells how the game ends, and its findings name cards.
/** @param {Seat | null} seat */
replay.onView = (seat) => { document.querySelector("article").hidden = seat !== null; };

/** @param {Want} want */
function answer({ id, seat = null, step }) {
  const view = views.find((each) => each.seat === seat) ?? views[0];
  const isKnown = view.hands.some((hand) => hand.frames.some((frame) => frame.step === step));
  const place = { answers: id, step: isKnown ? step : view.hands[0].frames[0].step };
  replay.receive({ ...view, ...place, offline: true, hasSeatViews: views.length > 1 }, (_, want) => setTimeout(() => answer(want)));
}

answer({});
