// The data that a `Run` takes. Times are in milliseconds, and do not count skipped time.
//
// A run is a `Setting` and any number of `Part`s. The report has one part, and a running story has one for each tick.
// Each list of a part goes on from the same list of the parts before, in order of time. Members, Goals, steps,
// decisions, cut-scenes, deeds and texts are numbered from 0, across all parts.

/**
 * @typedef {string | number} Text the text itself, or its number in `texts`
 * @typedef {[x: number, y: number, z: number]} Point
 * @typedef {[[number, number], [number, number]]} Ends two points, each as x and z
 * @typedef {{name: string, period: number, hours: number}} Clock
 *
 * @typedef {object} Setting what does not change
 * @property {number} start
 * @property {number} interval the time between two poses of one who moves
 * @property {number} grain metres per unit in `poses`
 * @property {string[]} behaviours
 * @property {string} [world] its path. Without it, no command for the terminal is shown
 * @property {string[]} [options] those that `drama explain` needs to reproduce the run
 * @property {Clock[]} [clocks]
 * @property {Ends | null} [bounds]
 * @property {Point[][]} [polygons] the level's ground
 * @property {Ends[]} [obstacles]
 * @property {Ends[]} [links]
 * @property {[name: string, min: Point, max: Point][]} [doors]
 *
 * @typedef {{name: string, kind: string, about?: string | null, isActor: boolean, radius: number}} MemberData
 * @typedef {[behaviour: Text, about: Text, chance: number, urgency: number, factors: Text[], motives: Text[]]} Possible
 * @typedef {[behaviour: Text, about: Text, filter: Text, why: Text]} Dropped
 * @typedef {[time: number, interrupts: number, nothing: number, candidates: number,
 *   tallies: [filter: Text, count: number][], possible: Possible[], dropped: Dropped[]]} Decision
 *   the winner is the first of `possible`. Both lists may be cut short
 * @typedef {object} Usage how a behaviour has fared so far
 * @property {string} behaviour
 * @property {number} possible in how many decisions it could win
 * @property {number} chosen
 * @property {number} bestChance
 * @property {[why: string, count: number][]} dropped
 * @property {number} unseenGoals how often it ran in skipped time
 * @property {number} unseenSteps
 *
 * @typedef {object} Part
 * @property {number} end how far the run has got
 * @property {string[]} [texts]
 * @property {MemberData[]} [members]
 * @property {[time: number, member: number][]} [presence] a member comes and goes by turns
 * @property {number[][]} [poses] for each member, five numbers for each pose, less those of its last: time, x, y, z and
 *   32nds of a turn
 * @property {[time: number, clock: number, hours: number][]} [readings] after a jump. The hours count on past midnight
 * @property {(Decision | string)[]} [decisions] a string holds one as JSON
 * @property {[time: number, actor: number, behaviour: Text, object: number | null, source: Text, layer: Text | null,
 *   decision: number | null][]} [goals]
 * @property {[time: number, goal: number][]} [pauses] a Goal is put aside and taken up by turns
 * @property {[time: number, goal: number, outcome: Text, reason: Text | null, cause: Text | null, by: number | null][]} [ends]
 * @property {[time: number, goal: number, behaviour: Text, object: number | null, depth: number][]} [steps]
 * @property {[time: number, step: number, outcome: Text][]} [stepEnds]
 * @property {[time: number, name: Text, cast: number[]][]} [cutscenes]
 * @property {[time: number, cutscene: number, outcome: Text][]} [cutsceneEnds]
 * @property {[time: number, actor: number, text: Text][]} [moments] what else happens inside a Goal
 * @property {[time: number, actor: number, words: Text, to: number | null, length: number][]} [lines]
 * @property {[time: number, text: Text, isRoutine: number, about: number[]][]} [story] the subject comes first
 * @property {[time: number, actor: number, toward: number, hundredths: number][]} [affections]
 * @property {[time: number, actor: number, toward: number, thousandths: number][]} [starts] as the files have it
 * @property {[time: number, actor: number, toward: number, source: Text, wording: Text, thousandths: number,
 *   times: number][]} [influences] each replaces the last of its source, and one with 0 times removes it
 * @property {[time: number, actor: number, toward: number, event: Text][]} [standings] `friendship`, `break_up` or `feud`
 * @property {[time: number, text: Text, doer: number | null][]} [deeds]
 * @property {[time: number, deed: number, actor: number, teller: number | null][]} [learnings]
 * @property {[time: number, door: number][]} [doorTurns] a door closes and opens by turns
 * @property {[time: number, name: string, at: Point][]} [shocks]
 * @property {[time: number, length: number, done: [behaviour: Text, count: number][], failed: number][]} [skips]
 * @property {Usage[]} [usage] replaces the last
 * @property {number} [newsLeftOut] replaces the last
 */

export {};
