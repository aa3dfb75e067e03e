// The one way in which elements are made: text is never parsed as HTML.

const HANDLERS = /** @type {const} */ (["onclick", "onmouseenter", "onmouseleave", "oninput", "onkeydown", "onfocus"]);

/** @param {Node & { dataset?: DOMStringMap }} node */
const keyOf = (node) => node.dataset?.key;
/** @param {Node & { dataset?: DOMStringMap }} node */
const cardOf = (node) => node.dataset?.card;

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[Tag]} */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(node, { [name]: value });
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, String(value));
  }
  node.append(.../** @type {any[]} */ (children).flat(2).filter((child) => child || child === 0));
  return node;
}

// Touches only what differs, which spares the browser most of its painting and keeps the focus.
/** @param {HTMLElement} parent @param {Node[]} wanted */
export function update(parent, wanted) {
  const keys = new Set(wanted.map(keyOf));
  for (const old of [...parent.children]) if (keyOf(old) && !keys.has(keyOf(old))) old.remove();
  const present = [...parent.childNodes];
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName || cardOf(old) !== cardOf(node)) old.replaceWith(node);
    else if (old instanceof HTMLElement && node instanceof HTMLElement) patch(old, node);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  });
  for (const old of present.slice(wanted.length)) old.remove();
}

/** @param {HTMLElement} old @param {HTMLElement} node */
function patch(old, node) {
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const handler of HANDLERS) Object.assign(old, { [handler]: node[handler] });
  if (!cardOf(node)) update(old, [...node.childNodes]);
}
