// Playing and scrubbing, and the time on the run's and the world's clocks.
import { Panel } from "./panel.js";
import { button, clock, element, picker, setOptions } from "./words.js";

/** @import { View } from "./view.js" */

/** @param {HTMLElement} container @param {View} view */
export function mountTransport(container, view) {
  const { run } = view;
  const [play, speed] = [button("play", toggle, "Play"), picker("Speed", () => {})];
  const scrubber = Object.assign(element("input", "scrubber"), { type: "range", ariaLabel: "Time", step: "1" });
  const [elapsed, faces] = [element("output", "elapsed"), element("output", "faces")];
  const panel = new Panel(container, view, "transport", play, speed, scrubber, element("div", "times", elapsed, faces));
  let frame = 0;

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    play.textContent = "Play";
  }

  /** @param {number} before when the last frame was */
  function playOn(before) {
    frame = requestAnimationFrame((now) => {
      // Limit the step, so that playback does not jump after the tab was hidden.
      const passed = Math.max(0, Math.min(now - before, 250));
      view.lookAt(view.time + passed * Number(speed.value));
      if (view.time < run.end && panel.root.isConnected) playOn(now);
      else pause();
    });
  }

  function toggle() {
    if (frame) return pause();
    if (view.time >= run.end) view.lookAt(run.start);
    play.textContent = "Pause";
    playOn(performance.now());
  }

  setOptions(speed, [1, 4, 16, 64].map((times) => [String(times), `${times}×`]));
  speed.value = "4";
  play.title = "Space";
  scrubber.addEventListener("input", () => view.lookAt(scrubber.valueAsNumber));
  panel.onPaint(() => {
    Object.assign(scrubber, { min: String(run.start), max: String(run.end), valueAsNumber: view.time });
    elapsed.value = `${clock(view.time)} / ${clock(run.end)}`;
    faces.value = run.clocks.map((world) => `${world.name} ${world.faceAt(view.time)}`).join(" · ");
  });
  return Object.assign(panel, { toggle });
}
