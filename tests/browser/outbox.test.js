import assert from "node:assert/strict";
import { test } from "node:test";

import { Outbox } from "../../dashboard/browser/outbox.js";
import { newDevice, newRoot } from "./device.js";

function opened(game = "friday") {
  const [root, sent] = [newRoot(), []];
  const outbox = new Outbox(root, game);
  const answer = (answers) => outbox.receive(answers, (_, message) => sent.push(structuredClone(message)));
  answer({});
  return { root, sent, outbox, answer };
}

const play = (outbox, ...cards) => cards.map((card) => outbox.post({ kind: "card", card }, 7));
const cardsOf = ({ taps }) => taps.map((tap) => tap.card);

test("a tap is repeated under one id until it is answered", (t) => {
  const stored = newDevice(t);
  const { sent, outbox, answer } = opened();
  play(outbox, "2C");
  assert.equal(outbox.late, false);
  t.mock.timers.tick(1500);
  assert.equal(outbox.late, true);
  assert.deepEqual(sent[1].taps, sent[0].taps);
  assert.notDeepEqual(sent[1], sent[0], "Streamlit would ignore an equal message");

  answer({ [sent[0].taps[0].id]: { length: 8 } });
  t.mock.timers.tick(60_000);
  assert.deepEqual([sent.length, outbox.late, stored.size], [2, false, 0]);
});

test("a waiting tap follows the one stored before it", (t) => {
  newDevice(t);
  const { outbox, answer } = opened();
  play(outbox, "2C", "5C");
  answer({ [outbox.taps[0].id]: { length: 9 }, "another-tab": { length: 30 } });
  assert.deepEqual(outbox.taps.map(({ card, seen }) => [card, seen]), [["5C", 9]]);
});

test("a refusal hands back its tap and all after it", (t) => {
  newDevice(t);
  const { outbox, answer } = opened();
  play(outbox, "2C", "5C", "KC");
  const [first, second] = outbox.taps;
  const refusal = answer({ [first.id]: { length: 8 }, [second.id]: { refused: "No.", doubted: true } });
  assert.deepEqual([refusal.why, refusal.doubted, cardsOf(refusal)], ["No.", true, ["5C", "KC"]]);
  assert.deepEqual(outbox.taps, []);
});

test("taps are sent again after a reload, to their own game only", (t) => {
  newDevice(t);
  const before = opened();
  play(before.outbox, "2C", "5C");
  assert.deepEqual(opened().sent.map((message) => message.taps), [before.outbox.taps]);
  assert.deepEqual(opened("saturday").sent, []);
});

test("a page that was left stops sending, and loses nothing", (t) => {
  newDevice(t);
  const { root, sent, outbox } = opened();
  play(outbox, "2C");
  root.isConnected = false;
  t.mock.timers.tick(1500);
  assert.equal(sent.length, 1);
  assert.deepEqual(cardsOf(opened().outbox), ["2C"]);
});
