// Judging the reader's own code. Only the site can: `dungeon serve` runs no code.

import { ask, site } from "web/playground/api.js";

/** @import { DryRun } from "web/player/playback.js" */
/** @import { Section } from "web/player/verdict.js" */

/**
 * @typedef {object} Solution
 * @property {string} problem Its slug.
 * @property {"python" | "javascript"} language
 * @property {string} code
 * @property {string | null} input The reader's own test input, written as LeetCode shows one.
 * @property {boolean} [search] Whether to search for a change that passes; it does unless told.
 */

/**
 * One step of help.
 * @typedef {object} Help
 * @property {"case" | "line" | "place" | "all"} reveal How much it gives away.
 * @property {number[]} lines Those to mark, counted from 1, the likeliest first.
 * @property {Section[]} sections
 */

/**
 * The twin of `Checked::view` in src/verdict/page.rs.
 * @typedef {object} Report
 * @property {boolean} accepted
 * @property {boolean} slow Whether it is right on every small case, and only too slow.
 * @property {string} headline The verdict, as the terminal words it.
 * @property {string | null} input The case that failed.
 * @property {Help[]} steps From the least help to the most; the last is always "all", and is
 *   the only one if no case failed.
 * @property {{line: number, text: string}[] | null} repair Whole lines replaced.
 * @property {boolean} followed Whether the code's run on that case could be recorded.
 * @property {DryRun[]} runs If so, that run and then others on the same case.
 * @property {string} tiny An input on which any run is short.
 * @property {string | null} rung The stage that the code has reached.
 * @property {DryRun | null} calls The run on `tiny`, if that stage is a plain recursion.
 * @property {Record<string, any>} json What `dungeon check --json` prints.
 */

/**
 * @typedef {object} Progress
 * @property {"download" | "start" | "judge" | "search"} stage
 * @property {number} done Bytes of a download, and otherwise a share of `total`.
 * @property {number} total 0 if it is not known.
 */

/**
 * @typedef {object} Listeners
 * @property {AbortSignal} [signal] Ends the run at once, which then rejects with its reason.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(report: Report) => void} [onReport] Called as soon as there is a verdict, and again
 *   if a search for a change follows it, once that has ended.
 */

export const canJudge = site !== null;

/** @type {(language: string | null) => language is Solution["language"]} */
export const runsHere = (language) =>
  canJudge && (language === "python" || language === "javascript");

/**
 * Does what `dungeon check` does. A bad `input` rejects with a `Refusal`.
 * @param {Solution} solution
 * @param {Listeners} listeners
 * @returns {Promise<Report>} The last report.
 */
export async function check(solution, listeners) {
  const report = await ask("check", solution, listeners);
  listeners.onReport?.(report);
  return report;
}

/**
 * What `dungeon explain --code` plays, on the problem's example if there is no `input`. Code that
 * cannot be followed rejects with a `Refusal`.
 * @param {Omit<Solution, "problem"> & {problem: string | null}} solution
 * @param {Listeners} listeners
 * @returns {Promise<DryRun>}
 */
export function watch(solution, listeners) {
  return ask("watch", solution, listeners);
}
