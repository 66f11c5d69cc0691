// The steps of a problem, how far the reader has come with them, and what is next.

import { linkTo } from "web/playground/catalogue.js";
import { protectWork } from "web/playground/safekeeping.js";
import { Address, Piece, readRecord, updateRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */

/**
 * @typedef {object} Step
 * @property {"understand" | "recurrence" | "write" | "better" | "test"} name
 * @property {string} title
 * @property {string} short The title for a phone.
 * @property {string} link
 * @property {boolean} done
 * @property {boolean} begun
 */

/** The rungs of the ladder, as the judge names them. */
export const STAGES = ["recursion", "memo", "table", "row"];

/**
 * Notes a result at the moment that it is earned. Looking at an old one again earns nothing.
 * @param {Problem} problem
 * @param {"rule" | "solved" | "quiz" | "interview"} kind
 * @param {string | null} result In a few words.
 */
export function achieve(problem, kind, result) {
  new Piece(`progress/${problem.slug}`, kind).replace(result);
  announce(problem);
}

/**
 * Tells whatever shows a problem's progress that there is more of it.
 * @param {Problem} problem
 */
export function announce(problem) {
  workOn(problem);
  dispatchEvent(new Event("advance"));
  protectWork();
}

/**
 * Makes this the problem to come back to.
 * @param {Problem} problem
 */
export function workOn({ slug }) {
  if (readRecord("settings").get("last") !== slug) updateRecord("settings", { last: slug });
}

/**
 * A look at one problem does not displace another that is still being worked on.
 * @param {Problem} problem
 */
export function lookAt(problem) {
  const slug = readRecord("settings").get("last");
  const hasWork = ["practice", "draft", "interview"].some((it) => readRecord(`${it}/${slug}`).size);
  if (slug === null || isSolved({ slug }) || !(hasWork || isQuizBegun(slug))) workOn(problem);
}

/** @param {{slug: string}} problem */
export function isSolved({ slug }) {
  return readRecord(`progress/${slug}`).has("solved");
}

/**
 * The record of a rung that the reader's code has reached: its `code`, `lang` and `cost`.
 * @param {Problem} problem
 * @param {string} stage
 */
export const rungOf = ({ slug }, stage) => `ladder/${slug}/${stage}`;

/**
 * Whether the reader has asked to see something that gives the solution away.
 * @param {Problem} problem
 * @param {"lesson" | "runs"} what
 */
export const hasAsked = ({ slug }, what) => readRecord(`practice/${slug}`).has(what);

/**
 * Where a problem's input can be changed. The dry runs there wait until they are asked for.
 * @param {Problem} problem
 */
export function linkToTry(problem) {
  const isKnown = hasAsked(problem, "runs") || isSolved(problem);
  return linkTo("problems", problem, { solution: isKnown ? null : "hidden" });
}

/** @param {string} slug */
function isQuizBegun(slug) {
  const seed = new Address(Address.saved(`quiz/${slug}`) ?? "").get("seed");
  return readRecord(`quiz/${slug}/${Number(seed)}`).size > 0;
}

/**
 * @param {Problem} problem
 * @returns {Step[]} A search has no recurrence, and no ladder.
 */
export function stepsOf(problem) {
  const { slug, methods } = problem;
  const [results, practice] = [readRecord(`progress/${slug}`), readRecord(`practice/${slug}`)];
  const opened = Address.saved(`lessons/${slug}`) !== null;
  const hasMovedOn = ["recurrence", "code", "quiz"].some((it) => Address.saved(`${it}/${slug}`));
  const borrowed = new Address(Address.saved(`code/${slug}`) ?? "").get("code") !== null;
  const rungs = STAGES.slice(0, methods).map((it) => readRecord(rungOf(problem, it)).has("code"));
  const [right, asked] = (results.get("quiz") ?? "").split(" of ").map(Number);
  const isRehearsing = readRecord(`interview/${slug}`).has("start") && !results.has("interview");
  const interview = linkTo("code", problem, { mode: "interview" });
  /** @type {Step[]} */
  const steps = [
    {
      ...{ name: "understand", title: "Understand", short: "Read" },
      link: linkTo("lessons", problem),
      done: opened && hasMovedOn,
      begun: opened,
    },
    {
      ...{ name: "recurrence", title: "Find the recurrence", short: "Rule" },
      link: linkTo("recurrence", problem),
      done: results.has("rule"),
      begun: ["answer", "meaning", "table", "rule"].some((field) => practice.has(field)),
    },
    {
      ...{ name: "write", title: "Write it", short: "Write" },
      link: linkTo("code", problem, { mode: "practice" }),
      done: results.has("solved") || rungs.includes(true),
      begun: borrowed || readRecord(`draft/${slug}`).size > 0,
    },
    {
      ...{ name: "better", title: "Make it better", short: "Improve" },
      link: linkTo("ladder", problem),
      done: rungs.at(-1) === true,
      begun: rungs.includes(true),
    },
    {
      ...{ name: "test", title: "Test yourself", short: "Test" },
      link: isRehearsing || !problem.hasQuiz ? interview : linkTo("quiz", problem),
      done: results.has("interview") || 2 * right >= asked,
      begun: results.has("quiz") || isQuizBegun(slug) || isRehearsing,
    },
  ];
  return steps.filter(({ name }) => methods > 0 || (name !== "recurrence" && name !== "better"));
}

/**
 * Nobody is sent back to a step that they have passed over, unless the problem is still unsolved.
 * @param {Problem} problem
 */
export function nextStep(problem) {
  const steps = stepsOf(problem);
  const furthest = steps.findLastIndex(({ begun, done }) => begun || done);
  const write = steps.find(({ name }) => name === "write");
  const ahead = steps.slice(Math.max(furthest, 0)).find(({ done }) => !done);
  return ahead ?? (isSolved(problem) ? undefined : write);
}

/**
 * The problem that was last worked on, while it has a step left, and the unsolved one after it.
 * @param {Problem[]} problems In the order of the course.
 */
export function whatIsNext(problems) {
  const left = ["code", "quiz", "lessons"].map((view) =>
    new Address(Address.saved(view) ?? "").get("problem"),
  );
  const slug = readRecord("settings").get("last") ?? left.find(Boolean);
  const at = problems.findIndex((it) => it.slug === slug);
  const onward = [...problems.slice(at + 1), ...problems.slice(0, Math.max(at, 0))];
  const candidates = [problems[at], onward.find((it) => !isSolved(it))];
  return candidates.flatMap((problem) => {
    const step = problem && nextStep(problem);
    return step ? { problem, step } : [];
  });
}
