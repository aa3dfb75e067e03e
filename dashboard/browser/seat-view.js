// A seat's view. To make steps instant the browser holds a little of the seat's future, so the
// page is drawn only from what `seenUpTo` lets through.

// `data`, `hand` and the next `move`, as they were known to the seat at the frame `place`.
// Its next move is a question, unless the user has asked for the answer or is trying a line.
/** @param {Moment} moment @param {boolean} wantsAnswer @returns {Omit<Moment, "place" | "line">} */
export function seenUpTo({ data, hand, place, move, line }, wantsAnswer) {
  const frames = hand.frames.slice(0, place + 1);
  const { scored } = frames[place];
  const moves = hand.moves.filter((each) => frames.some((frame) => frame.step === each.step));
  const { estimates, mayChange, firstDone, firstWaiting } = data.review;
  /** @param {number | null} number */
  const isReached = (number) => number !== null && number <= hand.number;
  const handsScored = scored ? hand.number : hand.number - 1;
  const question = move && { step: move.step, seat: move.seat, kind: move.kind, isForced: move.isForced };
  return {
    data: {
      ...data,
      hands: [],
      handCount: hand.number,
      scores: data.scores.slice(0, handsScored),
      chances: data.chances && { ...data.chances, rows: data.chances.rows.slice(0, handsScored + 1) },
      review: {
        estimates, mayChange, done: Number(isReached(firstDone)), waiting: Number(isReached(firstWaiting)),
        seats: [moves.at(-1)?.summary ?? hand.summaryBefore],
      },
    },
    hand: { ...hand, frames, moves, tricks: hand.tricks.filter((trick) => trick.frame <= place), remarks: scored ? hand.remarks : [] },
    move: wantsAnswer || line ? move : question,
    isQuiz: move !== undefined && !wantsAnswer,
  };
}
