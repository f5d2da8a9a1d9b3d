// Numbers as text, and text as elements. Nothing here or elsewhere parses a name as markup.

const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");

/** As 4:05, or 1:04:05. @param {number} millis */
export function clock(millis) {
  const seconds = Math.floor(millis / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** As 21:05, on a clock that goes round in `turn` hours. @param {number} hours @param {number} turn */
export function hourOfDay(hours, turn) {
  const minutes = Math.floor((hours * 60 + 1e-4) % (turn * 60));
  return `${padded(Math.floor(minutes / 60))}:${padded(minutes % 60)}`;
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

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} className @param {() => void} act @param {(Node | string)[]} children */
export function button(className, act, ...children) {
  const made = element("button", className, ...children);
  made.addEventListener("click", act);
  return made;
}

/** @param {string} label for a screen reader @param {() => void} act called after a choice */
export function picker(label, act) {
  const made = element("select", "");
  made.ariaLabel = label;
  made.addEventListener("change", act);
  return made;
}

/** Keeps the choice, and the options that are already there. @param {HTMLSelectElement} list @param {string[][]} options values and texts */
export function setOptions(list, options) {
  const chosen = list.value;
  options.forEach(([value, text = value], index) => {
    const old = list.options[index];
    if (old?.value !== value) list.options[index] = new Option(text, value);
    else if (old.textContent !== text) old.textContent = text;
  });
  list.length = options.length;
  list.selectedIndex = Math.max(0, options.findIndex(([value]) => value === chosen));
}

/** @param {string} label for a screen reader */
export function canvasFor(label) {
  return Object.assign(element("canvas", ""), { role: "img", ariaLabel: label });
}

/** @param {string} tag @param {(Node | string)[]} cells */
export function tableRow(tag, cells) {
  return element("tr", "", ...cells.map((cell) => element(tag === "th" ? "th" : "td", "", cell)));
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
