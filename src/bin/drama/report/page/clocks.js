// What the world's clocks show at a time of the run.
import { countUntil } from "./sorted.js";
import { clock, element, hourOfDay } from "./words.js";

/** @import { Clock } from "./data.js" */

export class WorldClock {
  /** @type {{time: number, hours: number}[]} */
  readings = [];

  /** @param {Clock} data */
  constructor({ name, period, hours }) {
    this.name = name;
    this.period = period;
    this.hours = hours;
  }

  /** Its hours, counted on past midnight. @param {number} time */
  totalAt(time) {
    const last = this.readings[Math.max(0, countUntil(this.readings, time, (reading) => reading.time) - 1)];
    return last ? last.hours + ((time - last.time) * this.hours) / this.period : 0;
  }

  /** As 21:05. @param {number} time */
  faceAt(time) {
    return hourOfDay(this.totalAt(time), this.hours);
  }

  /** The times at which it shows a multiple of `step` hours. @param {number} from @param {number} to @param {number} step */
  marks(from, to, step) {
    const [found, length] = [/** @type {{time: number, face: string}[]} */ ([]), this.period / this.hours];
    this.readings.forEach(({ time, hours }, index) => {
      const [first, last] = [Math.max(from, time), Math.min(to, this.readings[index + 1]?.time ?? Infinity)];
      const timeOf = (/** @type {number} */ count) => time + (count * step - hours) * length;
      for (let count = Math.ceil((hours + (first - time) / length) / step - 1e-9); timeOf(count) < last; count++) {
        found.push({ time: timeOf(count), face: hourOfDay(count * step, this.hours) });
      }
    });
    return found;
  }
}

/** The one to tell the time by: the slowest, and one of 24 hours if there is any. @param {WorldClock[]} clocks */
export function mainClockOf(clocks) {
  return clocks.toSorted((a, b) => Number(b.hours === 24) - Number(a.hours === 24) || b.period - a.period).at(0);
}

/** As `7:02 (day 21:05)`. @param {{mainClock?: WorldClock}} run @param {number} time */
export function timeOf({ mainClock }, time) {
  return mainClock ? `${clock(time)} (${mainClock.name} ${mainClock.faceAt(time)})` : clock(time);
}

/** The time at the head of a row: the hour, if there is a clock. @param {{mainClock?: WorldClock}} run @param {number} time */
export function stamp({ mainClock }, time) {
  return mainClock ? element("time", "face", mainClock.faceAt(time)) : element("time", "", clock(time));
}
