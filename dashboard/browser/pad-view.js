// What the score pad shows. Every part is always there, if only empty, so that the others keep their places.

import { SUIT_SIGNS, cardElement, cardName, isRed, rankText } from "./cards.js";
import { el } from "./dom.js";
import { tapWords } from "./pad-state.js";
/** @import { Pad } from "./pad-state.js" */

/** @type {[KeptByPad["mode"], string][]} */
const MODES = [["score", "Scores"], ["cards", "Cards"], ["more", "More"]];
const PROBLEMS_SHOWN = 3;
const LONG_NAME = 14;

// A line that wrapped for some players would move the cards between one tap and the next.
/** @param {PadData} data @param {string} words */
function briefly({ players, shortNames }, words) {
  const seat = players.findIndex((name) => name.length > LONG_NAME && [`${name}'s `, `${name} to `].some((start) => words.startsWith(start)));
  return seat < 0 ? words : shortNames[seat] + words.slice(players[seat].length);
}

/** @param {string} label @param {(event: Event) => void} onclick @param {Attributes} more */
const control = (label, onclick, more = {}) => el("button", { class: "control", onclick, ...more }, label);

/** @param {Pad} pad */
export function drawPad(pad) {
  const { data, kept } = pad;
  const isOver = data.over && kept.editing === null;
  const entry = isOver ? [] : { score: drawScore, cards: drawCards, more: drawMore }[kept.mode](pad);
  return [
    el("div", { class: "entry" },
      el("h1", { title: data.rules }, data.title),
      el("div", { class: "bar" },
        el("div", { class: "group" }, !isOver && MODES.map(([mode, label]) =>
          control(label, () => pad.change(() => { kept.mode = mode; }), { "aria-pressed": String(kept.mode === mode) }))),
        drawUndo(pad)),
      el("div", { class: "won", role: "status" }, data.over && `★ ${data.result}.`),
      el("div", { class: "last", role: "status" }, data.lastHand && !data.over && `Hand ${data.lastHand} is the last hand.`),
      el("div", { class: "refused", role: "alert" }, kept.refused && drawRefusal(pad)),
      el("div", { class: "note", role: "status" }, kept.note),
      el("div", { class: "late", role: "status" }, pad.outbox.late &&
        `Not saved yet: ${pad.outbox.taps.map((tap) => tapWords(pad, tap)).join("; ")}. This is kept here, and is sent when the connection is back.`),
      el("div", { class: kept.mode }, entry),
      el("div", { class: "called", role: "status" }, callWords(pad)),
      el("div", { class: "group" }, data.hasDirector && drawCalling(pad)),
      el("div", { class: "problems" }, drawProblems(data))),
    drawSheet(pad),
  ];
}

/** @param {Pad} pad */
function drawUndo(pad) {
  const last = pad.outbox.taps.at(-1);
  // What a second undo would remove is not known until the first is stored.
  const isUndoing = pad.outbox.taps.some((tap) => tap.kind === "undo");
  const what = isUndoing ? null : last ? (last.kind === "score" ? "the last score" : tapWords(pad, last)) : pad.data.undo;
  return control(what ? `Undo ${briefly(pad.data, what)}` : "Undo", pad.once("undo", () => pad.undo()), { class: "control undo", disabled: !what && "" });
}

/** @param {Pad} pad */
function callWords({ data, calls }) {
  if (calls.taps.length) return `Calling the director about hand ${calls.taps.map((tap) => tap.hand).join(" and ")}…${calls.late ? " The call is sent when the connection is back." : ""}`;
  return data.called.length > 0 && `The director has been called about hand ${data.called.join(" and ")}.`;
}

/** @param {Pad} pad */
function drawCalling(pad) {
  const latest = pad.nextHand - Number(pad.data.over);
  const hands = Array.from({ length: latest }, (_, earlier) => latest - earlier);
  return [
    control("Call the director", pad.once("call", () => { pad.isCalling = !pad.isCalling; }), { "aria-expanded": String(pad.isCalling) }),
    pad.isCalling && hands.map((hand) => control(`About hand ${hand}`, pad.once("called", () => pad.call(hand)))),
  ];
}

/** @param {Pad} pad */
function drawRefusal(pad) {
  const { why, again, taps } = pad.refusal;
  return [
    el("p", {}, el("b", {}, why), ` Not stored: ${taps.map((tap) => tapWords(pad, tap)).join("; ")}.`),
    el("div", { class: "group" },
      ["score", "deal"].includes(taps[0].kind) && control("Change it", pad.once("refusal", () => pad.takeBack()), { class: "control primary" }),
      taps[0].kind !== "undo" && control(again, pad.once("refusal", () => pad.sendAgain())),
      control("Discard", pad.once("refusal", () => { pad.kept.refused = null; }))),
  ];
}

/** @param {PadData} data */
function drawProblems({ problems }) {
  const earlier = problems.length - PROBLEMS_SHOWN;
  return [...problems.slice(-PROBLEMS_SHOWN).reverse().map((said) => el("p", {}, `✕ ${said}`)),
    earlier > 0 && el("p", { class: "quiet" }, `${earlier} more under “Scores and decisions”.`)];
}

/** @param {Pad} pad @param {string} box @param {Attributes} [more] */
function textBox(pad, box, more) {
  return el("input", { type: "text", autocomplete: "off", "data-box": box, oninput: (event) => pad.change(() => { pad.kept.typed[box] = event.target.value; }), ...more });
}

/** @param {Pad} pad */
function drawScore(pad) {
  const { data, row, kept } = pad;
  const way = kept.editing === null ? data.passes[pad.hand - data.hand] : null;
  const passing = { hold: "no pass", any: "" }[way] ?? (way ? `pass ${way}` : "");
  /** @param {KeyboardEvent & { target: HTMLElement }} event */
  const moveOn = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const stops = /** @type {HTMLElement[]} */ ([...pad.root.querySelectorAll(".score input, .add")]);
    stops[stops.indexOf(event.target) + 1]?.focus();
  };
  const boxes = data.players.map((name, seat) => {
    const flip = () => { kept.typed[pad.box(seat)] = (kept.typed[pad.box(seat)] ?? "").replace(/^-?/, (sign) => (sign ? "" : "-")); };
    return el("div", { class: "box" },
      el("label", {}, el("span", {}, name), textBox(pad, pad.box(seat), {
        inputmode: "numeric", enterkeyhint: "next", onkeydown: moveOn, "aria-invalid": Number.isNaN(row.typed[seat]) && "true",
        placeholder: row.fills ? row.points[seat] : "0", class: row.fills && row.typed[seat] === null ? "filled" : null,
      })),
      // A phone's number keys have no minus.
      data.lowest < 0 && control("±", () => pad.change(flip), { "aria-label": `Change the sign for ${name}` }));
  });
  return [
    el("h2", {}, kept.editing === null ? `Hand ${pad.hand}` : `Changing hand ${pad.hand}`, el("small", {}, passing), el("output", {}, stillToPlace(row))),
    el("div", { class: "boxes" }, boxes),
    el("div", { class: "group" },
      control(row.shooter !== null ? "Fill in the moon" : kept.editing === null ? "Add the score" : "Save the change", pad.once("add", () => pad.addRow()), { class: "control primary add", disabled: !row.isReady && "" }),
      pad.moons.flat().length > 0 && control("Shot the moon", pad.once("moon", () => { pad.moon = pad.moon === null ? "who" : null; }), { "aria-expanded": String(pad.moon !== null) }),
      kept.editing !== null && control("Cancel", pad.once("add", () => pad.edit(null)))),
    el("div", { class: "group" }, drawMoonChoices(pad)),
  ];
}

/** @param {Pad["row"]} row */
function stillToPlace({ left, isMoon, shooter }) {
  if (shooter !== null) return "A moon?";
  if (isMoon) return "A moon";
  if (left === null) return "";
  if (Number.isNaN(left)) return "Type whole numbers";
  return left === 0 ? "It adds up" : left > 0 ? `${left} to place` : `${-left} too many`;
}

/** @param {Pad} pad */
function drawMoonChoices(pad) {
  const { data, moon } = pad;
  if (moon === null) return [];
  if (moon === "who") return ["Who shot it?", ...data.players.map((name, seat) => control(name, pad.once("who", () => pad.shoot(seat))))];
  return ["Which is the score?", ...pad.moons[moon].map((points) => control(tapWords(pad, { kind: "score", points }), pad.once("who", () => pad.fill(points))))];
}

/** @param {Pad} pad */
function drawCards(pad) {
  const { data } = pad;
  const { cards } = data;
  const waiting = pad.outbox.taps.filter((tap) => tap.kind === "card");
  const seat = pad.seat ?? (waiting.length ? null : cards.toMove);
  const mustChoose = seat === null && !waiting.length;
  const gone = new Set([...cards.fallen, ...waiting.map((tap) => tap.card)]);
  /** @param {Card} card */
  const offer = (card) => {
    const fallen = card !== "??" && gone.has(card);
    const name = card === "??" ? "a card that nobody saw" : cardName(card) + (fallen ? ", already played" : "");
    // A card that has fallen can still be tapped: what happened is recorded, possible or not.
    return el("button", { class: `pick ${fallen ? "fallen" : ""} ${isRed(card[1]) ? "red" : ""}`, "data-pick": card, "aria-label": name, disabled: mustChoose && "", onclick: pad.once(card, () => pad.play(card)) },
      card === "??" ? "Not seen" : [rankText(card), el("span", {}, SUIT_SIGNS[card[1]])]);
  };
  /** @param {string} name @param {Seat} each */
  const chip = (name, each) => control(data.shortNames[each], () => pad.change(() => { pad.seat = each; }), { "aria-pressed": String(each === seat), "aria-label": name });
  /** @param {Partial<Played>} played */
  const fell = ({ seat: who, card }) => el("figure", { class: who !== null && who === cards.winner ? "wins" : null }, cardElement(card),
    el("figcaption", {}, who === undefined ? "saving" : data.shortNames[who] ?? "?", who !== null && who === cards.winner && " wins"));
  const turn = mustChoose ? "Who leads?" : seat === null ? "" : `${data.players[seat]} to play`;
  return [
    el("h2", {}, `Hand ${cards.hand}, trick ${cards.trickNumber}`, el("output", {}, briefly(data, turn))),
    el("div", { class: "fell" }, [...cards.trick, ...waiting.map(({ card }) => ({ card }))].slice(-data.players.length).map(fell)),
    el("div", { class: "group who" }, data.players.map(chip)),
    el("div", { class: "deck" }, [..."CDSH"].map((suit) => el("div", { class: "suit" }, cards.deck.filter((card) => card[1] === suit).map(offer), suit === "H" && offer("??")))),
  ];
}

/** @param {Pad} pad */
function drawMore(pad) {
  const { data } = pad;
  /** @param {string} label @param {Tap} what */
  const tap = (label, what) => control(label, pad.once(label, () => pad.post(what)));
  /** @param {Tap["kind"]} kind */
  const byPlayer = (kind) => el("div", { class: "group" }, data.players.map((name, seat) => tap(name, { kind, seat })));
  return [
    el("h2", {}, "Who claims the rest of the tricks?"), byPlayer("claim"),
    ...(data.exposes ? [el("h2", {}, "Who exposes A♥?"), byPlayer("expose")] : []),
    el("h2", {}, "The deal", el("small", {}, "optional")),
    el("p", { class: "quiet" }, "Type what you know, such as 2C 10D QS, before the first card falls."),
    ...data.players.map((name, seat) => el("div", { class: "dealt" },
      el("label", {}, `Dealt to ${name}`, textBox(pad, `hands-${seat}`)), el("label", {}, "Passed", textBox(pad, `passes-${seat}`)))),
    el("div", { class: "group" },
      control("Begin a new hand", pad.once("deal", () => pad.deal())),
      data.choosesMoon && ["add", "subtract"].map((choice) => tap(`The shooter chooses to ${choice}`, { kind: "moon", choice })),
      data.timed && tap("Time is up", { kind: "time_expired" }),
      tap("The game ends here", { kind: "end_reported" })),
  ];
}

/** @param {Pad} pad */
function drawSheet(pad) {
  const { data } = pad;
  /** @param {Points} points @param {Points} [totals] */
  const cells = (points, totals) => points.map((each, column) => el("td", {}, each ?? "?", totals && el("small", {}, totals[column] ?? "?")));
  /** @param {PadRow} row */
  const row = ({ hand, points, totals, faulty, counted }) => el("tr", {
    class: [faulty && "faulty", !counted && "uncounted", hand === pad.kept.editing && "editing"].filter(Boolean).join(" "),
    onclick: () => pad.change(() => pad.edit(hand, points)),
  }, el("th", {}, el("button", { "aria-label": `Change hand ${hand}` }, `${hand} ✎`)), cells(points, totals));
  const waiting = pad.waitingRows.map((tap) => el("tr", { class: "quiet" }, el("th", {}, "saving"), cells(tap.points)));
  const names = data.headings.map((name, column) => el("th", { title: name, style: `width: ${85 / data.headings.length}%` }, data.shortHeadings[column]));
  return el("div", { class: "sheet" },
    el("table", {},
      el("thead", {}, el("tr", {}, el("th", {}, "Hand"), names)),
      el("tbody", {}, data.rows.map(row), waiting),
      el("tfoot", {}, el("tr", {}, el("th", {}, "Total"), cells(data.totals)))),
    el("p", { class: "quiet" }, data.rows.length > 0 && "Tap a row to change it. ", `${data.rules}.`));
}
