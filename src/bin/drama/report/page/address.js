// Keeps the time, the actor, the Goal and the tab in the page's address, so that a reload or a link shows the same.

/** @import { View } from "./view.js" */

/** Browsers refuse an address that changes more often than this, in milliseconds. */
const ADDRESS_PAUSE = 350;

/** @param {View} view @param {{current: () => string, open: (name: string) => void}} tabs */
export function keepInAddress(view, tabs) {
  const { run } = view;
  function read() {
    const given = new URLSearchParams(location.hash.slice(1));
    const [actor, toward] = ["actor", "toward"].map((key) => run.actors.find(({ name }) => name === given.get(key)));
    const [seconds, goal] = [parseFloat(given.get("t") ?? ""), run.goals[parseInt(given.get("goal") ?? "")]];
    const time = Number.isFinite(seconds) ? Math.round(seconds * 1000) : view.time;
    // The file may have been written again, with other Goals.
    const isStillThere = goal && goal.actor === actor && goal.start <= time && time <= goal.end;
    if (given.size > 0) view.lookAt(time, actor, isStillThere ? goal : undefined);
    view.toward = toward;
    tabs.open(given.get("tab") ?? tabs.current());
  }

  let [isPausing, isDue] = [false, false];
  function note() {
    const { time, actor, goal, toward } = view;
    const values = { t: Math.round(time) / 1000, actor: actor?.name, goal: goal && run.goals.indexOf(goal), toward: toward?.name, tab: tabs.current() };
    const hash = `#${new URLSearchParams(Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]])))}`;
    isDue = isPausing;
    if (isPausing || hash === location.hash) return;
    history.replaceState(null, "", hash);
    isPausing = true;
    setTimeout(() => {
      isPausing = false;
      if (isDue) note();
    }, ADDRESS_PAUSE);
  }

  read();
  addEventListener("hashchange", read);
  view.addEventListener("paint", note);
}
