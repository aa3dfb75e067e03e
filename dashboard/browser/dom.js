// The one way in which elements are made: text is never parsed as HTML.

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(2).filter((child) => child || child === 0));
  return node;
}

// Touches only what differs, which spares the browser most of its painting and keeps the focus.
export function update(parent, wanted) {
  const keys = new Set(wanted.map((node) => node.dataset?.key));
  for (const old of [...parent.children]) if (old.dataset.key && !keys.has(old.dataset.key)) old.remove();
  const present = [...parent.childNodes];
  wanted.forEach((node, place) => {
    const old = present[place];
    if (!old) return parent.append(node);
    if (old.nodeName !== node.nodeName || old.dataset?.card !== node.dataset?.card) return old.replaceWith(node);
    if (node instanceof Text) return old.data === node.data || (old.data = node.data);
    for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    for (const handler of ["onclick", "onmouseenter", "onmouseleave", "oninput", "onkeydown", "onfocus"]) old[handler] = node[handler];
    if (!node.dataset.card) update(old, [...node.childNodes]);
  });
  present.slice(wanted.length).forEach((node) => node.remove());
}
