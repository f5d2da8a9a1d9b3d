// The report's keys. They work wherever the last click was. Only a control that was reached with Tab keeps its own.

/** @import { View } from "./view.js" */

/** @param {View} view @param {{toggle: () => void, step: (way: number) => void}} actions */
export function listenToKeys(view, { toggle, step }) {
  let hasTabbed = false;
  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actionOf({ key, target, shiftKey, altKey, metaKey, ctrlKey }) {
    const isOn = (/** @type {string} */ controls) => hasTabbed && target instanceof Element && target.matches(controls);
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    // Many keyboards need Alt for these two.
    if ((key === "[" || key === "]") && !metaKey) return () => step(key === "[" ? -1 : 1);
    if (altKey || metaKey || ctrlKey || isOn("select")) return undefined;
    if (way) return () => view.lookAt(view.time + way * (shiftKey ? 10_000 : 1000));
    return key === " " && !isOn("button, summary") ? toggle : undefined;
  }
  addEventListener("pointerdown", () => (hasTabbed = false), true);
  addEventListener("keydown", (event) => {
    hasTabbed ||= event.key === "Tab";
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }, true);
  // A button is pressed when Space is released.
  addEventListener("keyup", (event) => actionOf(event) && event.preventDefault(), true);
}
