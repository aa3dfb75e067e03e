import assert from "node:assert/strict";
import { test } from "node:test";

import { Pad } from "../../dashboard/browser/pad-state.js";
import { newDevice, newRoot } from "./device.js";

const SEATS = [0, 1, 2, 3];
const moonsWith = (own) => SEATS.map((shooter) => [SEATS.map((seat) => (seat === shooter ? own : 26))]);
const GAME = {
  game: "friday", players: ["Ann", "Bob", "Cy", "Di"], length: 1, hand: 1, rows: [], answers: {}, formerGames: [],
  whole: 26, lowest: 0, moons: moonsWith(0), cards: { trick: [] },
  sweeps: SEATS.map((shooter) => [SEATS.map((seat) => (seat === shooter ? 26 : 0))]),
};
const WITH_THE_JACK = { whole: 16, lowest: -10, moons: moonsWith(-10) };
const AFTER_ONE_HAND = { hand: 2, length: 3, rows: [{ hand: 1, points: [4, 13, 6, 3] }] };

const tell = (pad, news) => pad.receive({ ...pad.data, answers: {}, ...news }, () => {});
const answer = (pad, reply, news) => tell(pad, { ...news, answers: { [pad.outbox.taps[0].id]: reply } });
const type = (pad, ...texts) => pad.change(() => pad.fill(texts));
const waiting = (pad) => pad.outbox.taps.map(({ points, typedFor, sure }) => [points, typedFor, Boolean(sure)]);

function opened(news) {
  const pad = new Pad(newRoot(), GAME, () => {});
  tell(pad, { ...GAME, ...news });
  return pad;
}

function add(pad, ...points) {
  type(pad, ...points);
  pad.change(() => pad.addRow());
}

for (const [name, rules, typed, points, left] of [
  ["the last blank gets the rest", {}, [4, 13, 6], [4, 13, 6, 3], 0],
  ["the last blank completes a moon", {}, [26, "", 26, 26], [26, 0, 26, 26], 0],
  ["the last blank completes a moon with the jack", WITH_THE_JACK, [26, 26, 26], [26, 26, 26, -10], 0],
  ["a blank never gets an impossible score", WITH_THE_JACK, [20, 20, 20], [20, 20, 20, 0], -44],
  ["two blanks are not guessed", {}, [4, 13], [4, 13, 0, 0], 9],
  ["nothing is guessed where hands have no fixed sum", { whole: null }, [4, 13, 6], [4, 13, 6, 0], null],
  ["a typeset minus and a plus are read", WITH_THE_JACK, [" −7", "+4", 13], [-7, 4, 13, 6], 0],
]) {
  test(name, (t) => {
    newDevice(t);
    const pad = opened(rules);
    type(pad, ...typed);
    assert.deepEqual([pad.row.points, pad.row.left], [points, left]);
  });
}

test("a row that is empty, or is not whole numbers, is not sent", (t) => {
  newDevice(t);
  const pad = opened();
  for (const text of ["", "4.5", "1e1", "four"]) add(pad, text);
  assert.deepEqual(waiting(pad), []);
});

test("a double tap acts once, and a later tap acts again", (t) => {
  newDevice(t);
  const pad = opened();
  const press = pad.once("undo", () => pad.undo());
  const counts = [1000, 1200, 2000].map((timeStamp) => {
    press({ timeStamp });
    return pad.outbox.taps.length;
  });
  assert.deepEqual(counts, [1, 1, 2]);
});

test("rows typed with no connection, and across a reload, are for successive hands", (t) => {
  newDevice(t);
  const before = opened();
  add(before, 4, 13, 6);
  type(before, 0, 18, 5);
  const pad = opened();
  pad.addRow();
  assert.deepEqual(waiting(pad), [[[4, 13, 6, 3], 1, false], [[0, 18, 5, 3], 2, false]]);
});

test("refused rows are sent again in the order typed, and only the first is vouched for", (t) => {
  newDevice(t);
  const pad = opened();
  for (const each of [1, 2]) {
    add(pad, each, each, each, each);
    answer(pad, { refused: `They add up to ${4 * each}.`, doubted: true });
  }
  assert.deepEqual([pad.refusal.why, pad.refusal.again], ["They add up to 4.", "Store it anyway"]);
  pad.sendAgain();
  assert.deepEqual(waiting(pad), [[[1, 1, 1, 1], 1, true], [[2, 2, 2, 2], 2, false]]);
});

test("a refused row gives way to one that is typed again", (t) => {
  newDevice(t);
  const pad = opened();
  add(pad, 4, 13, 6, 4);
  answer(pad, { refused: "They add up to 27.", doubted: true });
  add(pad, 4, 13, 6, 3);
  answer(pad, { length: 3 }, AFTER_ONE_HAND);
  assert.equal(pad.kept.refused, null);
  assert.match(pad.kept.note, /^Hand 1 .* in place of: Ann 4, Bob 13, Cy 6, Di 4\.$/);
});

test("a refused row goes back into its boxes, and the next one waits", (t) => {
  newDevice(t);
  const pad = opened();
  add(pad, 4, 13, 6, 4);
  add(pad, 0, 18, 5, 3);
  answer(pad, { refused: "They add up to 27.", doubted: true });
  pad.change(() => pad.takeBack());
  assert.deepEqual([pad.hand, pad.row.typed], [1, [4, 13, 6, 4]]);
  assert.deepEqual(pad.kept.refused.taps.map((tap) => [tap.points, tap.typedFor]), [[[0, 18, 5, 3], 2]]);
});

test("a row stays with its hand when another device scores that hand", (t) => {
  newDevice(t);
  const pad = opened();
  type(pad, 4, 13, 6);
  tell(pad, AFTER_ONE_HAND);
  pad.change(() => pad.addRow());
  assert.deepEqual(waiting(pad), [[[4, 13, 6, 3], 1, false]]);
  answer(pad, { refused: "No.", doubted: true });
  assert.deepEqual([pad.refusal.why, pad.refusal.again], ["Hand 1 is already there.", "Add it as hand 2"]);
  pad.sendAgain();
  assert.deepEqual(waiting(pad), [[[4, 13, 6, 3], 2, false]]);
});

test("undoing a hand closes the change to it, and keeps what was typed for the next", (t) => {
  newDevice(t);
  const pad = opened(AFTER_ONE_HAND);
  type(pad, 0, 18);
  pad.change(() => pad.edit(1, [4, 13, 6, 3]));
  assert.deepEqual([pad.hand, pad.row.typed], [1, [4, 13, 6, 3]]);
  tell(pad, GAME);
  assert.match(pad.kept.note, /Hand 1 was undone/);
  assert.deepEqual([pad.kept.editing, pad.row.typed], [null, [0, 18, null, null]]);
});

for (const typed of [[0, 0, 0, ""], ["", "", "", 26]]) {
  test(`every point to one player (${typed}) is offered as a moon, and never sent as it is`, (t) => {
    newDevice(t);
    const pad = opened();
    add(pad, ...typed);
    assert.deepEqual([waiting(pad), pad.row.typed], [[], [26, 26, 26, 0]]);
    pad.addRow();
    assert.deepEqual(waiting(pad), [[[26, 26, 26, 0], 1, false]]);
  });
}

test("a call outlives a reload and a refused row, until it is answered", (t) => {
  newDevice(t);
  const before = opened();
  add(before, 1, 1, 1, 1);
  before.call(1);
  const pad = opened();
  answer(pad, { refused: "They add up to 4." });
  assert.deepEqual(pad.calls.taps.map((tap) => tap.hand), [1]);
  tell(pad, { answers: { [pad.calls.taps[0].id]: {} } });
  assert.deepEqual(opened().calls.taps, []);
});

test("a row that waited while the players were moved is shown, and is not sent unasked", (t) => {
  newDevice(t);
  add(opened(), 4, 13, 6, 3);
  const moved = { ...GAME, game: "friday again", formerGames: ["friday"] };
  const pad = new Pad(newRoot(), moved, () => {});
  tell(pad, moved);
  assert.deepEqual([pad.refusal.taps.map((tap) => tap.points), waiting(pad)], [[[4, 13, 6, 3]], []]);
  pad.change(() => pad.sendAgain());
  const reloaded = new Pad(newRoot(), moved, () => {});
  assert.deepEqual([reloaded.kept.refused, waiting(reloaded)], [null, [[[4, 13, 6, 3], 1, false]]]);
});

test("a row is timed by the server's clock, though the phone's is wrong and news comes late", (t) => {
  newDevice(t);
  const pad = opened({ now: 50_000 });
  t.mock.timers.tick(8000);
  tell(pad, { now: 51_000 });
  add(pad, 4, 13, 6, 3);
  assert.equal(pad.outbox.taps.at(-1).madeAt, 58_000);
});
