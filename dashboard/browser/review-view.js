// What a review adds to the replay: costs on the cards, marks on the mistakes, and a summary a seat.

import { cardText } from "./cards.js";
import { el } from "./dom.js";

/** @type {Record<string, string>} */
export const FAULT_SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Partial<Move>} move @param {Card[]} cards */
const optionFor = (move, cards) => move.options.find((option) => option.cards.every((card) => cards.includes(card)));
/** @param {number} number @param {string} one @param {string} many */
const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {Partial<Move>} move */
export function costBadges(move) {
  /** @type {Map<Card, Badge>} */
  const badges = new Map();
  if (!move?.options.length || move.isForced) return badges;
  const best = { sign: "★", kind: "best", said: move.kind === "pass" ? "part of the best pass found" : "the best choice" };
  for (const option of move.kind === "pass" ? move.options.slice(0, 1) : move.options) {
    const cost = option.cost;
    const badge = cost ? { sign: cost < 0.05 ? "0" : cost.toFixed(cost < 9.95 ? 1 : 0), kind: "", said: `costs about ${cost.toFixed(1)} points` } : best;
    for (const card of option.cards) badges.set(card, badge);
  }
  for (const card of move.cards) {
    const { sign = "↑", kind = "", said } = badges.get(card) ?? {};
    badges.set(card, { sign, kind: `${kind} chosen`, said: [said, "chosen in the game"].filter(Boolean).join("; ") });
  }
  return badges;
}

// A seat is told of its move once it has made it, and asked about the next.
/** @param {Scene} scene */
export function drawGrades(scene) {
  const { data, hand, frame, move, isQuiz } = scene;
  const made = data.seat !== null && hand.moves.find((each) => each.step === frame.step);
  return [drawGrade(scene, made, "This move"), isQuiz ? drawQuestion(scene) : drawGrade(scene, move, "Next move")];
}

/** @param {Scene} scene */
function drawQuestion({ data, move, replay }) {
  return !move.isForced && el("div", { class: "grade" },
    el("p", {}, el("b", {}, `What should ${data.players[move.seat]} ${move.kind}? `), !data.offline && "Choose on the table."),
    el("button", { class: "control", onclick: () => replay.goToMove(move) }, "Show the answer"));
}

/** @param {Scene} scene @param {Partial<Move>} move @param {string} heading */
function drawGrade({ data, replay }, move, heading) {
  if (!move || move.isForced) return null;
  return el("div", { class: `grade ${move.grade}` },
    el("p", {}, `${heading}: ${move.did}. `, el("b", {}, `${move.verdict}. `), move.reason),
    move.grade in FAULT_SIGNS && !data.offline && el("button", { class: "control", onclick: () => replay.goToMove(move, true) }, "Try it again"));
}

// How the first choice of another line compares with the best.
/** @param {Scene} scene */
export function drawTrial({ move, line }) {
  const [first, ...passed] = line.cards[0].split(".");
  if (!move?.options.length || (move.kind === "pass") !== passed.length > 0 || (passed.length && Number(first) !== move.seat)) return null;
  const cards = passed.length ? passed : [first];
  /** @param {Card[]} some */
  const shown = (some) => some.flatMap((card) => [" ", cardText(card)]);
  const option = optionFor(move, cards);
  const cost = option?.cost;
  const verdict = !option ? "That is not among the best passes found." : cost ? `That costs about ${cost.toFixed(1)} points.` : "That is the best choice.";
  return el("p", {}, "You chose", shown(cards), ". ", el("b", {}, verdict), cost !== 0 && [" The best is", shown(move.options[0].cards), "."].flat());
}

/** @param {Scene} scene @param {number} trick @param {Seat} seat */
export function drawFault({ hand }, trick, seat) {
  const move = hand.moves.find((each) => each.trick === trick && each.seat === seat && each.grade in FAULT_SIGNS);
  return move && el("b", { class: `fault ${move.grade}`, title: move.verdict }, FAULT_SIGNS[move.grade]);
}

/** @param {Scene} scene @param {Partial<Move>} move */
export function drawFaultMark({ replay }, move) {
  return el("button", {
    class: `fault ${move.grade}`, title: move.verdict,
    "aria-label": `Go to the ${move.grade}`, onclick: () => replay.goToMove(move),
  }, FAULT_SIGNS[move.grade]);
}

/** @param {Scene} scene */
export function drawReviewButtons({ data, replay }) {
  const { done, waiting, faults } = data.review;
  // A seat is not told whether a mistake lies ahead, nor how many hands there are.
  const isSeat = data.seat !== null;
  const progress = isSeat ? "Reviewing" : `Reviewed ${done} of ${counted(done + waiting, "hand")}`;
  /** @param {Way} way @param {string} sign */
  const stepper = (way, sign) => el("button", {
    class: "control", "aria-label": `${way < 0 ? "Previous" : "Next"} mistake`, disabled: !isSeat && !replay.nextMark("mistake", way) && "", onclick: () => replay.step("mistake", way),
  }, sign);
  const start = replay.reviewing
    ? el("button", { class: "control", onclick: () => replay.review(null) }, `${progress}… Stop`)
    : el("button", { class: "control primary", onclick: () => replay.review("run") }, done ? "Review the rest" : "Review the moves");
  const hasSteppers = isSeat ? done : faults.length > 0;
  return [...(hasSteppers ? [stepper(-1, "‹ ?"), stepper(1, "Mistake ›")] : []), ...((waiting || replay.reviewing) && data.review.mayChange ? [start] : [])];
}

/** @param {Scene} scene */
export function drawSummary({ data, replay }) {
  const { review } = data;
  if (!review.done) return [];
  /** @param {CostlyMove} move */
  const costly = (move) => el("div", { class: "costly" },
    el("button", { onclick: () => replay.goToMove(move) }, el("b", { class: `fault ${move.grade}` }, `${move.loss.toFixed(1)} `), move.said),
    !data.offline && el("button", { class: "control", onclick: () => replay.goToMove(move, true) }, "Try it again"));
  /** @param {SeatSummary} own */
  const seat = (own) => el("section", { "aria-label": `The review of ${own.player}` },
    el("b", {}, own.player),
    el("p", {}, own.hands
      ? `Lost ${own.loss_per_hand.toFixed(1)} points a hand to better choices: ${counted(own.blunders, "blunder")}, ${counted(own.mistakes, "mistake")} and ${counted(own.inaccuracies, "inaccuracy", "inaccuracies")}.`
      : data.seat === null ? "Not graded, as this player's cards are not known." : "No move has been graded so far."),
    own.costliest.map(costly));
  return [
    el("h2", {}, data.seat === null ? `The review of ${counted(review.done, "hand")}` : "The review so far"),
    el("p", { class: "quiet" }, `${review.estimates} A grade uses only what that player had seen. ?! is an inaccuracy, ? a mistake and ?? a blunder.`),
    el("div", { class: "seats" }, review.seats.map(seat)),
    el("p", {}, review.mayChange && el("button", { class: "control", style: "margin-top:8px", onclick: () => replay.review("drop") }, "Drop this review")),
  ];
}
