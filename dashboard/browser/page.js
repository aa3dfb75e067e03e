// For Streamlit's own widgets, on every page.

// The page may be redrawn between the two clicks of a double click, which would then act twice.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof Element && event.target.closest('[data-testid="stButton"], [data-testid="stFormSubmitButton"]')) {
    event.stopImmediatePropagation();
    event.preventDefault();
  }
}, true);

// A text area is sent only when it is left, so a reload would lose what is in it.
/** @type {number} */
let pause;
document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement && target.closest('[data-testid="stTextArea"]')) || target.closest('[data-testid="stForm"]')) return;
  clearTimeout(pause);
  pause = setTimeout(() => target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, metaKey: true, bubbles: true })), 500);
});
