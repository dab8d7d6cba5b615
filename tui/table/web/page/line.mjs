// The connection to the table, which comes back by itself. tui/table/web/server.py is the other end.

const FINAL = { 4000: "left", 4001: "wrong" };
const FIRST_WAIT = 500;
const LONGEST_WAIT = 10_000;
const PULSE = 15_000;
const PIECE = 1024; // a paste goes in pieces, each within the limit on a message

export class Line {
  #board;
  #socket = null;
  #retry = null;
  #wait = FIRST_WAIT;

  // The board has greeting(), size(), seated(), draw(bytes) and unseated(why, refusal).
  constructor(board) {
    this.#board = board;
    // A connection that died while the phone slept is only found out by writing to it.
    setInterval(() => this.resize(), PULSE);
    const wake = () => (this.#retry ? this.open() : this.resize());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  open() {
    clearTimeout(this.#retry);
    this.#retry = null;
    const address = new URL("seat", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    let seated = false;
    let refusal = "";
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify(this.#board.greeting()));
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") {
        refusal = data;
        return;
      }
      if (!seated) this.#board.seated();
      seated = true;
      this.#wait = FIRST_WAIT;
      this.#board.draw(new Uint8Array(data));
    };
    socket.onclose = ({ code }) => {
      this.#board.unseated(FINAL[code] ?? "lost", refusal);
      if (code in FINAL) return;
      // By chance, so that a whole table does not come back in the same instant.
      this.#retry = setTimeout(() => this.open(), this.#wait * (0.5 + Math.random() / 2));
      this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT);
    };
  }

  type(text) {
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at < bytes.length; at += PIECE) this.#send(bytes.subarray(at, at + PIECE));
  }

  resize() {
    this.#send(JSON.stringify(this.#board.size()));
  }

  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }
}
