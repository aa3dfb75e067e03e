// Run in a page, it lists the text and cards that are cut, covered or outside their place.
() => {
  const SLACK = 1.5;
  const faults = new Set();
  const below = (root) => [...root.querySelectorAll("*")].flatMap((each) => [each, ...(each.shadowRoot ? below(each.shadowRoot) : [])]);
  const parentOf = (node) => node.parentElement ?? node.getRootNode().host;
  const shown = below(document.querySelector("[data-testid=stMain]") ?? document.body)
    .filter((each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true }));
  const common = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right), top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const isWider = (box, frame) => box.left < frame.left - SLACK || box.right > frame.right + SLACK;
  const isTaller = (box, frame) => box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;

  // What can be scrolled to is not cut, but only the part in sight can cover anything.
  function partInSight(element, whole, name) {
    let box = whole;
    for (let outer = element; outer && outer !== document.body && outer.dataset.testid !== "stMain"; outer = parentOf(outer)) {
      const { overflowX, overflowY } = getComputedStyle(outer);
      if (overflowX === "visible") continue;
      const frame = outer.getBoundingClientRect();
      const isCut = (overflowX === "hidden" && isWider(box, frame)) || (overflowY === "hidden" && isTaller(box, frame));
      if (isCut && hasArea(frame)) faults.add(`cut: ${name}`);
      box = common(box, frame);
      if (!hasArea(box)) return box;
    }
    if (isWider(box, { left: 0, right: innerWidth })) faults.add(`off the screen: ${name}`);
    return box;
  }

  const things = [];
  for (const element of shown) {
    for (const text of [...element.childNodes].filter((node) => node instanceof Text && node.data.trim())) {
      const range = new Range();
      range.selectNode(text);
      const name = text.data.trim().slice(0, 40);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        const ink = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
        if (!element.closest("[aria-hidden] .shape, .hint")) things.push({ element, name, box: partInSight(element, ink, name) });
      }
    }
  }
  things.forEach((one, place) => {
    for (const other of things.slice(place + 1)) if (hasArea(common(one.box, other.box))) faults.add(`${other.name} is over ${one.name}`);
  });

  const cards = shown.filter((each) => each.matches(".felt .card"))
    .map((element) => ({ element, name: element.dataset.card, box: element.getBoundingClientRect() }));
  const layer = ({ element }) => Number(element.closest(".played")?.style.zIndex ?? 0);
  cards.sort((a, b) => layer(a) - layer(b)).forEach(({ element, name, box }, place) => {
    const corner = { left: box.left, right: box.left + 0.26 * box.width, top: box.top, bottom: box.top + 0.5 * box.width };
    const felt = element.closest(".felt").getBoundingClientRect();
    if (isWider(box, felt) || isTaller(box, felt)) faults.add(`off the table: ${name}`);
    for (const other of [...cards.slice(place + 1), ...things]) {
      const isItsOwn = other.element.closest(".hand, .centre, .dead") === element.closest(".hand, .centre, .dead");
      if (!(isItsOwn && name === "??") && hasArea(common(isItsOwn ? corner : box, other.box))) faults.add(`${other.name} is over ${name}`);
    }
    const badge = things.find((each) => each.element === element.nextElementSibling);
    for (const other of badge ? cards.slice(place + 1) : []) if (hasArea(common(badge.box, other.box))) faults.add(`${other.name} is over the badge of ${name}`);
  });
  return [...faults];
};
