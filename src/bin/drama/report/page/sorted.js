// Searching lists that are in order of time.

/** How many indices pass a test that holds for the first ones only. @param {number} length @param {(index: number) => boolean} holds */
export function countBy(length, holds) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * How many of a sorted list have begun by a time.
 * @template T
 * @param {T[]} list @param {number} time @param {(item: T) => number} timeOf
 */
export function countUntil(list, time, timeOf) {
  return countBy(list.length, (index) => timeOf(list[index]) <= time);
}

/**
 * Those from one time to another, both included.
 * @template {{time: number}} T
 * @param {T[]} list @param {number} from @param {number} to
 */
export function during(list, from, to) {
  return list.slice(countUntil(list, from - 1e-3, (item) => item.time), countUntil(list, to, (item) => item.time));
}

/** Whether something that toggles at `turns` is on at `time`. @param {number[]} turns @param {number} time */
export function isOn(turns, time) {
  return countUntil(turns, time, (turn) => turn) % 2 === 1;
}
