// For Streamlit's own widgets, on every page.

import { serveTheKeyboard } from "./page-focus.js";

serveTheKeyboard();

// The page may be redrawn between the two clicks of a double click, which would then act twice.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('[data-testid="stButton"], [data-testid="stFormSubmitButton"]')) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
}, true);

// A phone's menu would go on covering the page that was chosen from it.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest('[data-testid="stSidebarNav"] a'))) return;
  setTimeout(() => /** @type {HTMLElement} */ (document.querySelector('[data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button'))?.click());
}, true);

// A text area is sent only when it is left, so a reload would lose what is in it.
/** @type {number} */
let pause;
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement && target.closest('[data-testid="stTextArea"]')) || target.closest('[data-testid="stForm"]')) return;
  clearTimeout(pause);
  pause = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, metaKey: true, bubbles: true })), 500);
});

// A redraw makes the server forget the file of each download button, so a click waits for its end.
const isBeingDrawn = () => document.querySelector('[data-test-script-state="running"], [data-test-script-state="rerunRequested"]') !== null;
/** @type {number} */
let waiting;
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest('[data-testid="stDownloadButton"] button');
  if (!(button instanceof HTMLElement && isBeingDrawn())) return;
  event.stopImmediatePropagation();
  event.preventDefault();
  let looksAtRest = 0;
  clearInterval(waiting);
  waiting = setInterval(() => {
    looksAtRest = isBeingDrawn() ? 0 : looksAtRest + 1;
    if (looksAtRest < 2) return; // The buttons are drawn a moment after the run ends.
    clearInterval(waiting);
    const alike = [...document.querySelectorAll('[data-testid="stDownloadButton"] button')].filter((each) => each.textContent === button.textContent);
    const now = button.isConnected ? button : alike.length === 1 && alike[0];
    if (now instanceof HTMLElement) now.click();
  }, 100);
}, true);

// A connection that is replaced in mid-run can leave the page blank, with a scorer's rows unsent.
let hasBeenWhole = false;
let looksCutShort = 0;
setInterval(() => {
  const isWhole = document.querySelector('.st-key-he-end, [data-testid="stException"]') !== null;
  const isAtRest = document.querySelector('[data-test-script-state="notRunning"][data-test-connection-state="CONNECTED"]') !== null;
  hasBeenWhole ||= isWhole;
  looksCutShort = hasBeenWhole && isAtRest && !isWhole ? looksCutShort + 1 : 0;
  if (looksCutShort === 6) location.reload();
}, 500);
