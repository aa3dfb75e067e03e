// The cards to click in. Every click is sent until the server acknowledges it, so none is lost.

export default function ({ parentElement, data, setStateValue }) {
  const picker = (parentElement.picker ??= { root: el("div", { class: "root" }), clicks: [], seat: null, lastId: 0 });
  if (!picker.root.isConnected) parentElement.append(picker.root);
  picker.clicks = picker.clicks.filter((click) => click.id > data.done);

  function draw() {
    const waiting = picker.clicks.length > 0;
    const seat = picker.seat ?? (waiting ? null : data.toMove);
    const mustChoose = seat === null && !waiting;
    const gone = new Set([...data.fallen, ...picker.clicks.map((click) => click.card)]);
    const offer = (card) => {
      const fallen = card !== "??" && gone.has(card);
      const name = card === "??" ? "a card that nobody saw" : cardName(card) + (fallen ? ", already played" : "");
      // A card that has fallen can still be clicked: what happened is recorded, possible or not.
      const onclick = (event) => event.detail < 2 && play(card);
      return cardElement(card, { class: fallen ? "fallen" : "", "aria-label": name, title: name, disabled: mustChoose && "", onclick }, "button");
    };
    const chip = (name, each) => el("button", { class: "control", "aria-pressed": String(each === seat), onclick: () => { picker.seat = each; draw(); } }, name);
    const fell = ({ seat: who, card }) => el("figure", {}, cardElement(card), el("figcaption", {}, data.players[who] ?? "?", who !== null && who === data.winner && " wins"));
    picker.root.dataset.waiting = waiting;
    // Patched in place: a card that was replaced between press and release would lose its click.
    update(picker.root, [
      el("div", { class: "who" }, el("b", {}, `${data.place}. ${mustChoose ? "Who leads?" : "To play:"}`), data.players.map(chip)),
      el("div", { class: "deck" }, [..."CDSH"].map((suit) => el("div", { class: "suit" }, data.deck.filter((card) => card[1] === suit).map(offer)))),
      el("div", { class: "fell" }, data.trick.map(fell), el("figure", { class: "unseen" }, offer("??"), el("figcaption", {}, "Not seen")))]);
  }

  function play(card) {
    picker.lastId = Math.max(Date.now(), picker.lastId + 1, data.done + 1);
    picker.clicks.push({ id: picker.lastId, card, seat: picker.seat });
    picker.seat = null;
    setStateValue("clicks", [...picker.clicks]);
    draw();
  }

  draw();
}
