// What the replay shows around the table. In a seat's view, the scene has been through `seenUpTo`.

import { cardText } from "./cards.js";
import { el } from "./dom.js";
import { FAULT_SIGNS, drawFault, drawFaultMark, drawGrades, drawTrial } from "./review-view.js";
import { drawNames } from "./table-view.js";

const SHORTCUTS = [
  ["← →", "a card"], ["↑ ↓", "a trick"], ["Page Up, Page Down", "a hand"], ["Space", "play or pause"],
  ["F", "the next finding"], ["M", "the next mistake, once reviewed"], ["Shift F, Shift M", "the one before"], ["Esc", "leave another line"],
];

/** @param {Scene} scene */
const foresees = (scene) => scene.data.seat === null;
/** @param {string} text */
const sentence = (text) => text.replace(/^hand \d+(, trick \d+)?: /i, "").replace(/^./, (first) => first.toUpperCase());

/** @param {Scene} scene */
export function drawMoment(scene) {
  const { data, hand, frame, line } = scene;
  /** @param {Seat[]} seats */
  const names = (seats) => seats.map((seat) => data.players[seat]).join(" and ");
  const parts = [
    el("p", { class: "said" }, frame.text),
    el("p", {}, frame.marks.map((mark) => el("span", { class: "mark" }, mark)),
      frame.event === "card_played" && frame.winner !== null && el("span", { class: "quiet" }, `${names([frame.winner])} wins the trick`)),
    frame.winners.length > 0 && el("p", { class: "said" }, `★ The game goes to ${names(frame.winners)}`),
    ...scene.findings.map((found) => el("div", { class: "finding" },
      el("b", {}, `✕ ${found.title}${found.ruled ? ", ruled on" : ""}. `),
      sentence(found.message),
      found.source && el("code", {}, `line ${found.line}: ${found.source}`))),
    scene.replay.note && el("div", { class: "remark" }, scene.replay.note),
    ...(line ? [] : hand.remarks).map((remark) => el("div", { class: "remark" }, `§ ${remark}`)),
  ];
  return [...parts, ...(line ? [drawLine(scene)] : drawGrades(scene))];
}

/** @param {Scene} scene */
function drawLine(scene) {
  const { data, hand, frame, line, leaveLine } = scene;
  /** @param {string} name @param {Points} points */
  const row = (name, points) => el("tr", {}, el("th", {}, name), data.players.map((_, seat) => el("td", {}, points?.[seat] ?? "?")));
  const real = (foresees(scene) || frame.lineOver) && line.real;
  const outlook = line.score ? "The score if the computer finishes the hand." : "Too little is known for the computer to play on.";
  return el("div", { class: "line" },
    el("b", {}, `Another line in hand ${hand.number}`),
    drawTrial(scene),
    line.score && el("table", {}, el("tr", {}, el("th"), drawNames(data, "td")), row("This line", line.score), real && row("Real", real)),
    el("p", { class: "quiet" }, !frame.lineOver && outlook, line.imagined && " The other hands are made up to fit what this player had seen."),
    el("button", { class: "control", onclick: leaveLine }, "Back to the game"));
}

// The real tricks, or those up to the present frame and then the ones of the line being tried.
/** @param {Scene} scene */
function tricksToShow(scene) {
  const { hand, frame, place, line } = scene;
  if (foresees(scene) && !line) return hand.tricks;
  /** @type {TrickRow[]} */
  const tricks = hand.tricks.filter((trick) => trick.frame <= place);
  for (const each of line?.frames.slice(0, line.shown) ?? []) if (each.trickNumber) tricks[each.trickNumber - 1] = each.trickRow;
  if (frame.trickNumber > tricks.length) tricks.push({ plays: frame.trick, winner: null, points: 0 });
  return tricks;
}

/** @param {Scene} scene */
export function drawTricks(scene) {
  const { data, hand, frame, line } = scene;
  if (!hand.hasCards) return [];
  const tricks = tricksToShow(scene);
  const faulty = new Set(data.findings.filter((found) => found.hand === hand.number).map((found) => found.trick));
  const heading = el("div", { class: "trick heading" }, el("span"), drawNames(data, "span"), el("span"));
  const rows = Array.from({ length: Math.max(data.tricksInHand, tricks.length) }, (_, index) => {
    const { plays = [], winner, points, moon } = tricks[index] ?? {};
    const isReal = !line || index < line.frames[0].trickNumber - 1;
    const cells = data.players.map((name, seat) => {
      const own = plays.filter((play, order) => (play.seat ?? order) === seat);
      const roles = [plays[0]?.seat === seat && "led", winner === seat && "won"].filter(Boolean);
      return el("span", { class: roles.join(" "), title: roles.length ? `${name} ${roles.join(" and ")}` : null },
        own.map((play) => cardText(play.card)), own.length > 0 && isReal && drawFault(scene, index + 1, seat));
    });
    const isFaulty = faulty.has(index + 1) && isReal;
    const leadsThere = isReal && !data.practice && index < (foresees(scene) ? hand.tricks.length : frame.trickNumber - 1);
    return el("button", {
      class: "trick", tabindex: leadsThere ? null : -1, "aria-current": frame.trickNumber === index + 1 ? "true" : null, onclick: () => leadsThere && scene.goToTrick(index),
    },
      el("span", { class: "quiet" }, index + 1), cells,
      el("b", {}, isFaulty && el("span", { class: "red" }, "✕"), moon && "☾", Boolean(points) && String(points)));
  });
  const key = el("p", { class: "quiet key" }, el("span", { class: "led" }, "led"), el("span", { class: "won" }, "won"), "Points are on the right.");
  return [heading, ...rows, key];
}

// Each mark ends a stretch as long as the moves since the last, so close ones push each other aside.
/** @param {Scene} scene */
export function drawTimeline(scene) {
  const { data, hand } = scene;
  const marks = hand.frames.flatMap((frame, place) => {
    const move = hand.moves.find((each) => each.step === frame.step && each.grade in FAULT_SIGNS);
    const found = data.findings.find((each) => each.step === frame.step);
    if (move && !found) return { place: place - 1, button: drawFaultMark(scene, move) };
    const name = found ? found.title : hand.timeline.find((each) => each.frame === place)?.mark;
    if (!name) return /** @type {{ place: number, button: Node }[]} */ ([]);
    const sign = found ? "✕" : { "Hearts broken": "♥", "The queen": "Q", "The jack": "J" }[name] ?? "☾";
    return { place, button: el("button", { class: found ? "red" : null, title: name, "aria-label": `Go to: ${name}`, onclick: () => scene.jump(place) }, sign) };
  });
  return [...marks, { place: scene.lastPlace, button: null }]
    .map(({ place, button }, order) => el("span", { style: `flex-grow:${place - (marks[order - 1]?.place ?? 0)}` }, button));
}

/** @param {Scene} scene */
export function drawScores(scene) {
  const { data } = scene;
  return Array.from({ length: data.handCount }, (_, index) => {
    const { points, counted = true, ruled, faulty } = data.scores[index] ?? {};
    const said = points?.length === data.players.length ? `: ${points.map((own, seat) => `${data.players[seat]} ${own}`).join(", ")}` : "";
    return el("button", {
      class: counted ? "score" : "score uncounted", title: `Hand ${index + 1}${said}`, "aria-label": `Go to hand ${index + 1}${said}`,
      onclick: () => scene.goToHand(index + 1),
    }, el("small", {}, `Hand ${index + 1}`, faulty && el("b", { class: "red" }, " ✕"), ruled && " §"), el("span", {}, points?.join(" ") ?? "…"));
  });
}

/** @param {Scene} scene */
export function drawHandChoices(scene) {
  /** @param {number | string} value @param {string} name */
  const option = (value, name) => el("option", { value }, name);
  const length = scene.data.handCount;
  const hands = Array.from({ length }, (_, index) => option(index + 1, `Hand ${index + 1}${foresees(scene) ? ` of ${length}` : ""}`));
  return foresees(scene) ? hands : [...hands, option("last", "The last hand")];
}

export function drawKeys() {
  return el("details", { class: "keys" }, el("summary", { class: "control" }, "Keyboard"),
    el("dl", {}, SHORTCUTS.flatMap(([keys, action]) => [el("dt", {}, keys), el("dd", {}, action)])));
}
