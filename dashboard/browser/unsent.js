// A table was cleared while this phone still held taps for it. They are shown, and stay in the phone.

import { el } from "./dom.js";
import { tapWords, unstoredTaps } from "./pad-state.js";

/** @param {Mount<{ games: string[], players: string[] }, { root: HTMLElement }>} mount */
export default function ({ parentElement, data }) {
  parentElement.root ??= parentElement.appendChild(el("div", { class: "root pad" }));
  const taps = data.games.flatMap((game) => unstoredTaps(parentElement.root, game));
  const shown = el("div", { class: "refused", role: "alert" },
    el("b", {}, "This was not stored before the table was cleared. Show it to the director."),
    taps.map((tap) => el("div", {}, tapWords({ data }, tap))));
  parentElement.root.replaceChildren(...(taps.length ? [shown] : []));
}
