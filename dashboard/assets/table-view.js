// Draws one frame. It knows no rule: what may be seen, what is legal, and why not, come with the frame.

const ARROWS = { left: "← Pass left", right: "Pass right →", across: "↑ Pass across", hold: "No pass" };

const passWords = ({ direction }) => ARROWS[direction] ?? (direction === "any" ? "Pass" : `Pass ${direction}`);

function drawTable(scene) {
  const { data } = scene;
  const seats = data.players.length;
  const bottom = data.seat ?? (seats === 4 ? 2 : seats === 2 ? 1 : 0);
  const sides = { top: [], left: [], right: [], bottom: [] };
  for (let turn = 0; turn < seats; turn++) {
    const side = turn === 0 ? "bottom" : 2 * turn === seats ? "top" : 2 * turn < seats ? "left" : "right";
    sides[side].push(drawSeat(scene, (bottom + turn) % seats));
  }
  const areas = Object.entries(sides).map(([side, drawn]) => el("div", { class: `side ${side}` }, drawn));
  return [...areas, drawCentre(scene, bottom), drawStatus(scene)];
}

function drawSeat(scene, seat) {
  const { data, frame } = scene;
  const cards = [...frame.hands[seat].map((card) => drawHeld(scene, seat, card)), ...Array.from({ length: frame.hidden[seat] }, () => cardElement("??"))];
  const voids = [...frame.voids[seat]];
  const toMove = frame.toMove === seat;
  const points = frame.score ? `${frame.score[seat] > 0 ? "+" : ""}${frame.score[seat]}` : frame.points[seat];
  return el("section", { class: "seat", "aria-label": data.players[seat], "data-seat": seat },
    el("div", { class: `plate ${toMove ? "to-move" : ""}` },
      el("b", { title: data.players[seat] }, toMove && "▶ ", frame.winners.includes(seat) && "★ ", data.players[seat]),
      el("span", {}, `${frame.score ? "scored" : "took"} ${points}`),
      frame.teamTotals
        ? el("span", {}, `team total ${frame.teamTotals[seat % frame.teamTotals.length]}`)
        : el("span", {}, `total ${frame.totals?.[seat] ?? "?"}`),
      voids.length > 0 && el("span", { title: `Has shown no ${voids.map((suit) => SUIT_NAMES[suit]).join(" or ")}` },
        `no ${voids.map((suit) => SUIT_SIGNS[suit]).join("")}`)),
    el("div", { class: "hand" }, scene.hand.hasCards && cards.map((card, place) => el("span", { class: "slot", "data-key": card.dataset.card === "??" ? `back ${place - frame.hands[seat].length}` : card.dataset.card }, card))));
}

function drawHeld(scene, seat, card) {
  const { hand, frame } = scene;
  const choosing = frame.toMove === seat && (frame.legal.includes(card) || card in frame.why);
  const legal = choosing && frame.legal.includes(card);
  const passed = frame.passed.includes(card);
  const hindsight = hand.hindsight.includes(card);
  const proof = scene.lit.has(card);
  const notes = [
    choosing && (legal ? "legal; click to try it" : frame.why[card]),
    passed && "passed", hindsight && "known only by hindsight", proof && "proof of the finding",
  ].filter(Boolean);
  const kinds = { legal, dark: choosing && !legal, passed, hindsight, proof };
  const said = [cardName(card), ...notes].join(": ");
  return cardElement(card, {
    class: Object.keys(kinds).filter((kind) => kinds[kind]).join(" "),
    "aria-label": said,
    title: said,
    onclick: () => (legal ? scene.tryCard(card) : scene.hint(said)),
    onmouseenter: () => notes.length && scene.hint(said),
    onmouseleave: () => scene.hint(""),
  }, legal ? "button" : "span");
}

function drawCentre({ data, hand, frame, lit }, bottom) {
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
  const direction = el("div", { class: "direction" }, hand.hasCards ? passWords(hand) : "No cards are logged for this hand");
  return el("div", { class: "centre" }, cards.length ? cards : direction);
}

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
