// The ladder from a recursion to one row: the rungs that the reader's own code has reached.

import { codeLine, LANGUAGES } from "web/player/listing.js";
import { linkTo } from "web/playground/catalogue.js";
import { bringToEditor } from "web/playground/desk.js";
import { announce, rungOf, STAGES, stepsOf } from "web/playground/progress.js";
import { noTable } from "web/playground/recurrence.js";
import { countCalls } from "web/playground/repeats.js";
import { onward } from "web/playground/steps.js";
import { button } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";
import { earlierMenu, offersOf } from "web/shared/earlier.js";
import { icon } from "web/shared/icons.js";
import { Piece, readRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Report, Solution } from "web/playground/judge.js" */
/** @import { Visit } from "web/playground/main.js" */

/** In the order of `STAGES`. `run` names the dry run. */
const RUNGS = [
  {
    title: "Recursion",
    run: "recursive",
    how: "Write the rule as a function that calls itself. It only has to be right on small inputs.",
  },
  {
    title: "Memo",
    run: "memo",
    how: "Keep each result in a dictionary, under the arguments of its call. Look there before you work anything out, and each subproblem is solved only once.",
  },
  {
    title: "Table",
    run: "table",
    how: "Make a list with a place for each entry, and fill it with loops, each entry after those that it reads. Each call becomes a look into the list, and no stack can overflow.",
  },
  {
    title: "One row",
    run: "rolling",
    how: "See how far back the rule reads, and keep only that: the last row of a grid, or the last few entries of a list.",
  },
];

/**
 * Ticks the rung that a verdict has seen some code reach, and keeps that code.
 * @param {Problem} problem
 * @param {Solution} solution
 * @param {Report} report
 */
export function climb(problem, { code, language }, { rung, json, calls, tiny }) {
  if (!rung || problem.methods === 0) return;
  const stage = STAGES[Math.min(STAGES.indexOf(rung), problem.methods - 1)];
  const counted = calls && countCalls(calls);
  const cost = counted
    ? `${counted.calls} calls for ${counted.different} subproblems`
    : json.cost && `${json.cost.time} time, ${json.cost.memory} memory`;
  const fields = { lang: language, code, ...(cost && { cost }), ...(counted && { on: tiny }) };
  new Piece(rungOf(problem, stage)).replace(`${new URLSearchParams(fields)}`);
  announce(problem);
}

/** @param {Problem} problem */
function rungsOf(problem) {
  return RUNGS.slice(0, problem.methods).map((rung, at) => {
    const name = rungOf(problem, STAGES[at]);
    const record = readRecord(name);
    const [code, language, cost, on] = ["code", "lang", "cost", "on"].map((it) => record.get(it));
    return { ...rung, name, at, code, language: language ?? "python", cost, on };
  });
}

/** @param {ReturnType<typeof rungsOf>[number]} rung */
function label({ title, at, code }) {
  return [
    html("i", {}, code === null ? at + 1 : icon("right")),
    title,
    code !== null && html("span", { class: "spoken" }, ", reached"),
  ];
}

/**
 * The ladder in brief, for beside the editor.
 * @param {Problem} problem
 */
export function ladderItems(problem) {
  return rungsOf(problem).map((rung) =>
    html(
      "li",
      { class: rung.code !== null && "done" },
      html("a", { href: linkTo("ladder", problem) }, label(rung)),
      html("small", {}, rung.cost),
    ),
  );
}

export class Ladder {
  element = html("div", { class: "practice rungs column" });

  /** @param {Visit} visit */
  enter({ address, problem }) {
    address.update();
    this.#draw(problem);
  }

  /** @param {Problem} problem */
  #draw(problem) {
    const rungs = rungsOf(problem);
    if (rungs.length === 0) return void fill(this.element, noTable(problem));
    const next = rungs.findLastIndex(({ code }) => code !== null) + 1;
    const editor = linkTo("code", problem, { mode: "practice" });
    const [last] = stepsOf(problem).slice(-1);
    const cards = rungs.map((rung) => {
      const { name, at, how, run, code, language, cost, on } = rung;
      const piece = new Piece(name);
      /** @param {string} text */
      const restore = (text) => {
        piece.replace(text);
        this.#draw(problem);
      };
      /** @param {string} text */
      const sample = (text) => new URLSearchParams(text).get("cost") ?? "No cost was measured";
      const watch = linkTo("problems", problem, { run, step: "1" });
      return html(
        "section",
        { class: `card column ${code !== null ? "done" : at === next ? "current" : ""}` },
        html(
          "header",
          { class: "row spread" },
          html("h2", {}, label(rung)),
          cost && html("p", {}, `Yours: ${cost}`, on && ", on ", on && html("code", {}, on)),
        ),
        code === null ? html("p", {}, how) : kept(code, language, at === next - 1),
        html(
          "div",
          { class: "row" },
          at === next && onward("Write it", editor),
          code !== null &&
            button("Put it in the editor", () => bringToEditor(problem, language, code)),
          piece.earlier.length > 0 && earlierMenu(() => offersOf(piece, "Code", sample, restore)),
          html("a", { href: watch }, "Watch ours (this shows the solution)"),
        ),
      );
    });
    fill(
      this.element,
      html(
        "p",
        {},
        "Each rung has the same rule, and remembers its entries in another way. It is ticked when ",
        "a check sees your own code reach it, and that code is kept here.",
      ),
      cards,
      next === rungs.length && html("div", {}, onward(last.title, last.link)),
    );
  }
}

/**
 * @param {string} code
 * @param {string} language
 * @param {boolean} open
 */
function kept(code, language, open) {
  const lines = code.trimEnd().split("\n");
  const items = lines.map((text, at) => codeLine({ text, number: at + 1 }, language));
  return html(
    "details",
    { open },
    html("summary", {}, `Your code, in ${LANGUAGES[language]?.title ?? language}`),
    html("ol", { class: "code", tabindex: 0 }, items),
  );
}
