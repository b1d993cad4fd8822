// A real button or slider over each place that answers to a touch.

export class Controls {
  constructor(holder, home) {
    Object.assign(this, { holder, home, elements: new Map(), byKeys: false });
  }

  show(controls, { covered, lead }) {
    const old = this.elements;
    const held = this.focused;
    this.elements = new Map(controls.map((one) => [one.name, update(old.get(one.name), one)]));
    for (const [name, element] of old) {
      if (!this.elements.has(name)) element.remove();
    }
    // Those that stay are not moved, since that would take the focus from them.
    let next = null;
    for (const element of [...this.elements.values()].reverse()) {
      if (!element.isConnected) this.holder.insertBefore(element, next);
      next = element;
    }
    if (covered && !this.covered) this.opener = held?.name;
    const opener = this.covered && !covered ? this.opener : null;
    this.covered = covered;
    // Never to whatever happens to be first, which a second Return would then press.
    if (!this.focused && (held || (this.byKeys && document.activeElement === this.home))) {
      (this.elements.get(opener) ?? this.elements.get(lead) ?? this.home).focus();
    }
  }

  get focused() {
    return this.holder.contains(document.activeElement) ? document.activeElement : null;
  }

  // One who works without a pointer is led from each step to the next.
  followKeys() {
    this.byKeys = true;
    if (document.activeElement === document.body) this.home.focus();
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
