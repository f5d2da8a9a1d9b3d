// The side's tabs, which the arrow keys move between.
import { byId } from "../browser.js";

/** Returns a function that opens the tab with this panel. */
export function mountTabs(onOpen: (panel: string) => void): (panel: string) => void {
  const tabs = [...document.querySelectorAll<HTMLElement>('[role="tab"]')];
  const panelOf = (tab: HTMLElement) => tab.getAttribute("aria-controls") ?? "";
  function open(panel: string): void {
    for (const tab of tabs) {
      const isOpen = panelOf(tab) === panel;
      [tab.ariaSelected, tab.tabIndex, byId(panelOf(tab)).hidden] = [String(isOpen), isOpen ? 0 : -1, !isOpen];
    }
    document.body.dataset.tab = panel;
    onOpen(panel);
  }
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => open(panelOf(tab)));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs[(index + (key === "ArrowLeft" ? tabs.length - 1 : 1)) % tabs.length];
      next.focus();
      open(panelOf(next));
    });
  });
  return open;
}
