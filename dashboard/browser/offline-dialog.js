// While the server is down, Streamlit covers the page with a dialog. The pad and the board go on
// working, and say for themselves what has not got through.

const TITLE = "Connection error";
/** @type {HTMLElement | null} */
let uncovered = null;

function closeTheDialog() {
  if (!uncovered?.isConnected) return;
  for (const dialog of document.querySelectorAll('[role="dialog"]')) {
    const close = dialog.querySelector('button[aria-label="Close"]');
    if (dialog.textContent.includes(TITLE) && close instanceof HTMLElement) close.click();
  }
}

/** @param {HTMLElement} root */
export function stayUncovered(root) {
  if (!uncovered) new MutationObserver(closeTheDialog).observe(document.body, { childList: true, subtree: true });
  uncovered = root;
}
