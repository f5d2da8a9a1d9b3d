// What every panel has: an element of its own in a container, a view that it follows, and a tip.
import { applyColours } from "./paint.js";
import { element } from "./words.js";

/** @import { View } from "./view.js" */

export class Panel {
  #life = new AbortController();
  #sizes;
  /** @type {(() => void)[]} */
  #painters = [];

  /** @param {HTMLElement} container @param {View} view @param {string} name its class @param {Node[]} children */
  constructor(container, view, name, ...children) {
    this.view = view;
    this.root = element("div", `drama-panel ${name}`, ...children);
    applyColours(this.root);
    container.append(this.root);
    this.#sizes = new ResizeObserver(() => view.refresh());
    this.#sizes.observe(this.root);
    const paint = () => this.root.clientWidth > 0 && this.#painters.forEach((painter) => painter());
    view.addEventListener("paint", paint, { signal: this.#life.signal });
  }

  /** Takes the panel off the page. */
  remove() {
    this.#life.abort();
    this.#sizes.disconnect();
    this.root.remove();
  }

  /** Calls `paint` whenever the view or the run has changed, while the panel is shown. @param {() => void} paint */
  onPaint(paint) {
    this.#painters.push(paint);
    this.view.refresh();
  }

  /** As `onPaint`, but only when one of the values has changed. @param {() => unknown[]} values @param {() => void} paint */
  onChange(values, paint) {
    /** @type {unknown[] | undefined} */
    let last;
    this.onPaint(() => {
      const [before, now] = [last, values()];
      last = now;
      if (!before || now.some((value, index) => value !== before[index])) paint();
    });
  }

  /**
   * Shows what `describe` says of the point under the pointer. Call it after `onPaint`: the tip is asked for again
   * after each painting, since other things may be there by then.
   * @param {HTMLElement} area @param {(x: number, y: number) => string | undefined} describe
   */
  addTips(area, describe) {
    const tip = element("div", "tip");
    /** @type {PointerEvent | undefined} */
    let pointer;
    const update = () => {
      const box = pointer && area.getBoundingClientRect();
      tip.textContent = (pointer && box && describe(pointer.clientX - box.left, pointer.clientY - box.top)) ?? "";
      tip.hidden = tip.textContent === "";
      area.style.cursor = tip.hidden ? "" : "pointer";
      if (!pointer || tip.hidden) return;
      tip.style.left = "0";
      tip.style.left = `${Math.max(4, Math.min(pointer.clientX + 12, innerWidth - tip.offsetWidth - 8))}px`;
      tip.style.top = `${Math.max(4, pointer.clientY - tip.offsetHeight - 8)}px`;
    };
    this.root.append(tip);
    for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
      area.addEventListener(type, (event) => {
        pointer = type === "pointerleave" ? undefined : event;
        update();
      });
    }
    this.onPaint(update);
  }
}
