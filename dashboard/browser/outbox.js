// Streamlit drops what is sent while its connection is down, so whatever matters is sent until it is answered.

const RESEND_MS = 1500;
export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;

// Repeats the latest message for as long as `root` is on the page. `onLate` is told of each repeat.
export class Line {
  /** @param {HTMLElement} root @param {string} state @param {() => void} onLate */
  constructor(root, state, onLate = () => {}) {
    this.root = root;
    this.state = state;
    this.onLate = onLate;
  }

  /** @param {Send} send */
  open(send) { this.send = send; }

  /** @param {object} message */
  say(message) {
    this.answered();
    // Streamlit ignores a value that has not changed, so each sending differs.
    const send = () => this.send(this.state, { ...message, sending: newId() });
    this.timer = setInterval(() => {
      if (!this.root.isConnected) return this.answered();
      this.late = true;
      this.onLate();
      send();
    }, RESEND_MS);
    send();
  }

  answered() {
    clearInterval(this.timer);
    this.late = false;
  }
}

// Taps that are not stored yet. They are kept by the browser, so they outlive a reload too.
export class Outbox {
  /** @param {HTMLElement} root @param {string} name @param {() => void} onLate @param {string} state */
  constructor(root, name, onLate, state = "outbox") {
    this.name = `hearts-events-${state}-${name}`;
    /** @type {PostedTap[]} */
    this.taps = JSON.parse(localStorage.getItem(this.name) ?? "[]");
    this.line = new Line(root, state, onLate);
  }

  get late() { return this.line.late; }

  // `seen` is the number of events in the game on the screen.
  /** @param {Tap} tap @param {number} seen */
  post(tap, seen) {
    this.taps.push({ ...tap, id: newId(), seen });
    this.keep();
    this.line.say({ taps: this.taps });
  }

  // If a tap was refused, gives the reason with that tap and all after it, which are not stored.
  /** @param {Answers} answers @param {Send} send */
  receive(answers, send) {
    const isNew = !this.line.send;
    this.line.open(send);
    let refusal = null;
    while (this.taps.length && this.taps[0].id in answers) {
      const { length, refused, doubted } = answers[this.taps[0].id];
      if (refused) refusal = { why: refused, doubted, taps: this.taps.splice(0) };
      else if (this.taps.shift() && this.taps.length) this.taps[0].seen = length;
    }
    this.keep();
    if (!this.taps.length) this.line.answered();
    else if (isNew) this.line.say({ taps: this.taps });
    return refusal;
  }

  // Gives up the taps, which are then no longer sent.
  takeAll() {
    const taps = this.taps.splice(0);
    this.keep();
    return taps;
  }

  keep() {
    if (this.taps.length) localStorage.setItem(this.name, JSON.stringify(this.taps));
    else localStorage.removeItem(this.name);
  }
}
