// What Streamlit leaves undone for someone with only a keyboard.

const POPOVER = '[data-testid="stPopoverBody"]';
const OPENER = '[data-testid="stPopoverButton"][aria-expanded="true"]';
const BLOCK = '[data-testid="stVerticalBlock"]';
const OPEN_MENU = '[data-collapsed="false"] [data-testid="stSidebarNav"]';

/** @param {Element} control */
const isUsable = (control) => !control.matches(":disabled") && control.checkVisibility({ visibilityProperty: true });

/** @param {Element} box */
const tabStops = (box) => [...box.querySelectorAll("*")].filter((each) => each instanceof HTMLElement).filter((each) => each.tabIndex >= 0 && isUsable(each));

// A popover is drawn at the end of the page, so Tab would pass it by. It goes round it instead.
/** @param {KeyboardEvent} event */
function tabThroughPopover(event) {
  const popover = document.querySelector(POPOVER);
  const opener = document.querySelector(OPENER);
  if (!(popover && opener instanceof HTMLElement)) return;
  if (event.key === "Escape" && popover.contains(document.activeElement)) opener.focus();
  if (event.key !== "Tab") return;
  const stops = tabStops(popover);
  const [first, last] = event.shiftKey ? [stops.at(-1), stops[0]] : [stops[0], stops.at(-1)];
  const next = event.target === opener ? first : event.target === last && opener;
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/**
 * The control in use, and its place in each box around it, from the inside out.
 * @type {{control: Element, page: string, places: {box: Element, place: number}[]} | null}
 */
let held = null;
const thisPage = () => location.pathname + new URLSearchParams(location.search).get("game");

/** @param {Event} event */
function hold({ target, type }) {
  const control = /** @type {Element} */ (target);
  if (control === document.body) return;
  const places = [];
  for (let inner = control; inner.parentElement; inner = inner.parentElement) {
    places.push({ box: inner.parentElement, place: [...inner.parentElement.children].indexOf(inner) });
  }
  held = type === "keydown" || control.matches(":focus-visible") ? { control, page: thisPage(), places } : null;
}

function inItsPlace() {
  const around = held.places.find(({ box }) => box.isConnected && box.clientHeight && box.matches(BLOCK));
  if (!around || held.page !== thisPage()) return document.querySelector(`${OPEN_MENU}, h1`) ?? document.querySelector(BLOCK);
  const parts = [...around.box.children];
  const isShown = (/** @type {Element} */ part) => part.clientHeight > 0;
  return parts.slice(around.place).find(isShown) ?? parts.findLast(isShown);
}

// When a redraw takes the control away, the part of the page that is now there takes the focus.
// No button does, as a second Enter would then do something that nobody chose.
function recover() {
  if (!held || isUsable(held.control)) return;
  if (!document.querySelector('[data-test-script-state="notRunning"]')) return;
  const heir = inItsPlace();
  if (!(heir instanceof HTMLElement && [document.body, held.control].includes(document.activeElement))) return;
  heir.tabIndex = -1;
  heir.classList.add("he-heir");
  heir.focus();
}

export function serveTheKeyboard() {
  document.addEventListener("keydown", tabThroughPopover, true);
  for (const type of ["focusin", "keydown"]) document.addEventListener(type, hold, true);
  document.addEventListener("pointerdown", () => { held = null; }, true);
  new MutationObserver(recover).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-test-script-state", "data-collapsed"] });
}
