// Draws one frame. It knows no rule: what may be seen, what is legal, and why not, come with the frame.

const ARROWS = { left: "← Pass left", right: "Pass right →", across: "↑ Pass across", hold: "No pass" };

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
      el("b", {}, toMove && "▶ ", frame.winners.includes(seat) && "★ ", data.players[seat]),
      el("span", {}, `${frame.score ? "scored" : "took"} ${points}`),
      frame.teamTotals
        ? el("span", {}, `team total ${frame.teamTotals[seat % frame.teamTotals.length]}`)
        : el("span", {}, `total ${frame.totals?.[seat] ?? "?"}`),
      voids.length > 0 && el("span", { title: `Has shown no ${voids.map((suit) => SUIT_NAMES[suit]).join(" or ")}` },
        `no ${voids.map((suit) => SUIT_SIGNS[suit]).join("")}`)),
    el("div", { class: "hand" }, cards.map((card) => el("span", { class: "slot" }, card))));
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
  const direction = el("div", { class: "direction" }, ARROWS[hand.direction] ?? `Pass ${hand.direction}`);
  return el("div", { class: "centre" }, cards.length ? cards : direction);
}

function drawStatus({ data, hand, frame }) {
  const left = frame.secondsLeft;
  const clock = left === null ? "Time not logged" : left <= 0 ? "Time is up" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
  const shown = hand.dead.length > 0 && hand.dead.length <= 6;
  return el("div", { class: "status" },
    el("span", { class: frame.broken ? "broken" : "" }, frame.broken ? "♥ Hearts broken" : "♡ Not broken"),
    frame.trickNumber > 0 && el("span", {}, ARROWS[hand.direction] ?? ""),
    data.timed && el("span", {}, clock),
    hand.deadCount > 0 && el("span", { class: "dead", title: hand.dead.join(" ") || null },
      `${hand.deadCount} dead`, shown && hand.dead.map((card) => cardElement(card))));
}

function drawMoment(scene) {
  const { data, hand, frame, line } = scene;
  const names = (seats) => seats.map((seat) => data.players[seat]).join(" and ");
  const parts = [
    el("p", { class: "said" }, frame.text),
    el("p", {}, frame.marks.map((mark) => el("span", { class: "mark" }, mark)),
      frame.event === "card_played" && frame.winner !== null && el("span", { class: "quiet" }, `${names([frame.winner])} wins the trick`)),
    frame.winners.length > 0 && el("p", { class: "said" }, `★ The game goes to ${names(frame.winners)}`),
    ...scene.findings.map((found) => el("div", { class: "finding" },
      el("b", {}, `✕ ${found.code}${found.ruled ? " (ruled)" : ""} `),
      found.message,
      found.source && el("code", {}, `line ${found.line}: ${found.source}`))),
  ];
  if (!line) return parts;
  const row = (name, points) => el("tr", {}, el("th", {}, name), data.players.map((_, seat) => el("td", {}, points?.[seat] ?? "?")));
  return [...parts, el("div", { class: "line" },
    el("b", {}, `Another line in hand ${hand.number}`),
    el("table", {}, row("", data.players), row("This line", frame.lineScore), row("Real", line.real)),
    !frame.lineOver && el("p", { class: "quiet" }, frame.lineScore ? "If simple players finish the hand." : "Too few cards are known to finish it."),
    el("button", { class: "control", onclick: scene.leaveLine }, "Back to the game"))];
}

function drawTricks(scene) {
  const { data, hand, frame, place } = scene;
  const faulty = new Set(data.findings.filter((found) => found.hand === hand.number).map((found) => found.trick));
  if (!hand.tricks.length) return [el("p", { class: "quiet" }, "No cards are logged for this hand.")];
  return hand.tricks.map((trick, index) => {
    const unseen = place < trick.shownFrom;
    return el("button", { class: "trick", "aria-current": frame.trickNumber === index + 1 ? "true" : null, onclick: () => scene.jump(trick.frame) },
      el("span", { class: "quiet" }, index + 1),
      el("span", { class: "cards" }, unseen ? "…" : trick.cards.map(cardText)),
      el("span", { class: "taker" }, unseen ? "" : data.players[trick.winner] ?? ""),
      el("b", {}, faulty.has(index + 1) && "✕ ", !unseen && trick.moon && "☾ ", !unseen && trick.points !== 0 && String(trick.points)));
  });
}

function drawTimeline(scene) {
  const { data, hand } = scene;
  return hand.frames.flatMap((frame, place) => {
    const faulty = data.findings.some((found) => found.step === frame.step);
    const name = faulty ? "Finding" : hand.timeline.find((each) => each.frame === place)?.mark;
    if (!name) return [];
    const sign = { Finding: "✕", "Hearts broken": "♥", "The queen": "Q", "The jack": "J" }[name] ?? "☾";
    const left = `left:${(100 * place) / Math.max(1, hand.frames.length - 1)}%`;
    return el("button", { class: faulty ? "red" : null, style: left, title: name, "aria-label": `Go to: ${name}`, onclick: () => scene.jump(place) }, sign);
  });
}
