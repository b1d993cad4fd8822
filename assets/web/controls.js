// A real button or slider over each place that answers to a touch.

export class Controls {
  constructor(holder, home) {
    Object.assign(this, { holder, home, elements: new Map() });
  }

  show(controls) {
    const old = this.elements;
    const hadFocus = this.holder.contains(document.activeElement);
    this.elements = new Map(controls.map((one) => [one.name, update(old.get(one.name), one)]));
    for (const [name, element] of old) {
      if (!this.elements.has(name)) element.remove();
    }
    // Those that stay are not moved, since that would take the focus from them.
    let [next, firstNew] = [null, null];
    for (const element of [...this.elements.values()].reverse()) {
      if (!element.isConnected) firstNew = this.holder.insertBefore(element, next);
      next = element;
    }
    if (hadFocus && !this.holder.contains(document.activeElement)) (firstNew ?? this.home).focus();
  }
}

function update(element, { name, label, box, chosen, gauge }) {
  element ??= Object.assign(document.createElement(gauge ? "input" : "button"), { name });
  const [left, top, width, height] = box.map((length) => `${length}px`);
  Object.assign(element.style, { left, top, width, height });
  if (gauge) {
    const [value, notches, reading] = gauge;
    Object.assign(element, { type: "range", max: notches - 1, value });
    element.setAttribute("aria-label", label);
    element.setAttribute("aria-valuetext", reading);
  } else {
    if (element.textContent !== label) element.textContent = label;
    chosen ? element.setAttribute("aria-pressed", "true") : element.removeAttribute("aria-pressed");
  }
  return element;
}
