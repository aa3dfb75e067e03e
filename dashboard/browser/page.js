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

const isBeingDrawn = () => document.querySelector('[data-test-script-state="running"], [data-test-script-state="rerunRequested"]') !== null;
/** @type {number} */
let waiting;

// Stops a click, and makes it again once the page is at rest, or has had `mostLooks` to come to rest.
/** @param {Event} event @param {HTMLElement} control @param {string} kind @param {number} mostLooks */
function clickAtRest(event, control, kind, mostLooks = Infinity) {
  event.stopImmediatePropagation();
  event.preventDefault();
  let [looks, looksAtRest] = [0, 0];
  clearInterval(waiting);
  waiting = setInterval(() => {
    looksAtRest = isBeingDrawn() ? 0 : looksAtRest + 1;
    if (looksAtRest < 2 && ++looks < mostLooks) return; // The controls are drawn a moment after the run ends.
    clearInterval(waiting);
    const alike = [...document.querySelectorAll(kind)].filter((each) => each.textContent === control.textContent);
    const now = control.isConnected ? control : alike.length === 1 && alike[0];
    if (now instanceof HTMLElement) now.click();
  }, 100);
}

// A redraw makes the server forget the file of each download button, so a click waits for its end.
const DOWNLOAD = '[data-testid="stDownloadButton"] button';
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest(DOWNLOAD);
  if (button instanceof HTMLElement && isBeingDrawn()) clickAtRest(event, button, DOWNLOAD);
}, true);

// What is typed is kept only by a run of its own page, which a link would cut short.
const BOXES = '[data-testid="stTextInput"], [data-testid="stTextArea"], [data-testid="stNumberInput"]';
const LINK = "a[href]:not([download], [target=_blank])";
const LOOKS_FOR_A_LINK = 30; // Long work on a page must not hold anybody there.
/** @type {HTMLElement | null} */
let typedIn = null;
document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLElement && target.closest(BOXES)) typedIn = target;
}, true);
document.addEventListener("click", (event) => {
  const link = event.composedPath().find((each) => each instanceof Element && each.matches(LINK));
  if (!(link instanceof HTMLElement && typedIn?.isConnected) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  typedIn.blur(); // This sends it.
  typedIn = null;
  clickAtRest(event, link, LINK, LOOKS_FOR_A_LINK);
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
