// Numbers as text, and text as elements. Nothing here or elsewhere parses a name as markup.

/** As 4:05, or 1:04:05. @param {number} millis */
export function clock(millis) {
  const seconds = Math.floor(millis / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** @param {number} millis */
export function duration(millis) {
  return `${(millis / 1000).toFixed(1)} s`;
}

/** For how long a Goal ran, and was put aside. @param {{start: number, end: number, aside: number}} goal */
export function lengthOf({ start, end, aside }) {
  return duration(end - start - aside) + (aside > 0 ? ` and ${duration(aside)} put aside` : "");
}

/** @param {number} share */
export function percent(share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

/** @param {number} affection */
export function signed(affection) {
  return `${affection < 0 ? "−" : "+"}${Math.abs(affection).toFixed(2)}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} colour */
export function swatch(colour) {
  const made = element("span", "swatch");
  made.style.background = colour;
  return made;
}

/** @param {number} share @param {string} colour */
export function meter(share, colour) {
  const filled = element("div", "");
  filled.style.width = `${100 * share}%`;
  filled.style.background = colour;
  return element("div", "meter", filled);
}

/**
 * Shows what `describe` says of the point under the pointer.
 * @param {HTMLElement} area @param {(x: number, y: number) => string | undefined} describe
 */
export function addTips(area, describe) {
  const tip = byId("tip", HTMLElement);
  area.addEventListener("pointerleave", () => (tip.hidden = true));
  area.addEventListener("pointermove", (event) => {
    tip.textContent = describe(event.offsetX, event.offsetY) ?? "";
    tip.hidden = tip.textContent === "";
    area.style.cursor = tip.hidden ? "" : "pointer";
    tip.style.left = `${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px`;
    tip.style.top = `${event.clientY - tip.offsetHeight - 8}px`;
  });
}
