// A seat at the table. The host draws the board; this is only its terminal.

import { addBell } from "./bell.mjs";
import { addButtons } from "./buttons.mjs";
import { addClipboard } from "./clipboard.mjs";
import { Fitting } from "./fitting.mjs";
import { Line } from "./line.mjs";
import { addGestures } from "./touch.mjs";
import catalogues from "./words.mjs";
import { Terminal } from "./xterm/xterm.mjs";

// A browser never sends the fragment, so the invitation is in no request and no proxy's log.
const invitation = location.hash.slice(1);
const lang = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages, "en"]
  .map((tag) => tag.split("-")[0].toLowerCase())
  .find((code) => Object.hasOwn(catalogues, code));
const words = catalogues[lang];
const notice = document.getElementById("notice");
const keys = document.getElementById("keys");
const comeBack = notice.querySelector("button");

Terminal.strings.promptLabel = words.board; // what a screen reader calls it
const terminal = new Terminal({
  fontFamily: 'Menlo, "DejaVu Sans Mono", "Cascadia Mono", Consolas, monospace',
  scrollback: 0,
});
const fitting = new Fitting(terminal);
const touch = matchMedia("(pointer: coarse)").matches;
const size = () => ({ width: terminal.cols, height: terminal.rows });
const line = new Line({
  greeting: () => ({ invitation, lang, touch, ...size() }),
  size,
  seated() {
    terminal.write("\x1bc"); // a reset that waits its turn behind the old connection's last bytes
    notice.hidden = true;
    terminal.focus();
  },
  draw: (bytes) => terminal.write(bytes),
  unseated: tell,
});

function tell(why, parting = "") {
  notice.querySelector("p").textContent = parting || words[why];
  notice.hidden = false;
  comeBack.hidden = why !== "left";
  notice.focus(); // not the button, or a key that was meant for the board would press it before this is read
}

function join() {
  tell("connecting");
  line.open();
}

// The table asks for the mouse only of those whose keys it reads, so a spectator gets that room for the board.
function showKeysToPlayers() {
  const watching = terminal.modes.mouseTrackingMode === "none";
  if (keys.hidden === watching) return;
  keys.hidden = fitting.watching = watching;
  fitting.fit();
}

document.documentElement.lang = lang;
comeBack.textContent = words.return;
comeBack.onclick = join;
terminal.open(document.getElementById("board"));
terminal.onData((text) => line.type(text));
terminal.onResize(() => line.resize());
terminal.onWriteParsed(showKeysToPlayers);
addBell(terminal);
addButtons(terminal, words);
addGestures(terminal, (scale) => fitting.zoom(scale));
addClipboard(terminal, words);
fitting.fit();
visualViewport.addEventListener("resize", () => fitting.fit());
addEventListener("hashchange", () => location.reload());
if (invitation) join();
else tell("uninvited");
