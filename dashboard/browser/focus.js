// Keeps the keyboard's place at a table whose buttons come and go.

// After the control in use has gone, the first of these that is there takes the focus.
const HEIRS = [".outcome .primary", ".moment .primary", ".hand button", ".grade button"];

/** @param {HTMLElement} root */
export const keyboardsPlace = (root) => /** @type {HTMLElement | null} */ (/** @type {ShadowRoot} */ (root.getRootNode()).querySelector(":focus-visible"));

// With nothing to choose, the felt holds the focus until there is.
/** @param {HTMLElement} root */
export function focusNextChoice(root) {
  /** @type {HTMLElement} */ ([...HEIRS, ".felt"].map((heir) => root.querySelector(heir)).find(Boolean)).focus();
}

/** @param {HTMLElement} root @param {() => void} draw */
export function keepingFocus(root, draw) {
  const held = keyboardsPlace(root);
  draw();
  if (!held || (held.isConnected && !held.matches(":disabled, .felt, span:not([tabindex])"))) return;
  /** @type {HTMLElement} */
  const neighbour = held.closest(".group")?.querySelector("button:enabled");
  if (neighbour?.isConnected) neighbour.focus();
  else focusNextChoice(root);
}
