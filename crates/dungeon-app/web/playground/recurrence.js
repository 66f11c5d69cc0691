// Finding the recurrence before any code: a tiny input by hand, an entry's meaning, the table, the rule.

import { isSame } from "web/player/predict.js";
import { gridsView } from "web/player/verdict.js";
import { ask, Errors, Latest } from "web/playground/api.js";
import { linkTo } from "web/playground/catalogue.js";
import { Hints } from "web/playground/hints.js";
import { workOn } from "web/playground/progress.js";
import { prose } from "web/playground/prose.js";
import { ruleView } from "web/playground/rule.js";
import { sheetView } from "web/playground/sheet.js";
import { onward } from "web/playground/steps.js";
import { ruling } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";
import { readRecord, updateRecord } from "web/shared/store.js";

/** @import { Grid } from "web/player/verdict.js" */
/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Visit } from "web/playground/main.js" */
/** @import { Child } from "web/shared/dom.js" */
/** @import { Changes } from "web/shared/store.js" */

/** @typedef {{meaning: string, alike: string, cases: [what: string, result: string][]}} WrongState */
/** @typedef {{name: string, value: string, sources: number[], why: string}} Entry */

/**
 * `Exercise` in dungeon-learn's src/practice/ describes each field.
 * @typedef {{input: string, figures: Grid[], hint: string, answer: string, proof: string[],
 *   slips: [result: string, does: string][], meaning: string, directions: string, tempting: WrongState[],
 *   rows: string[], cols: string[], entries: (Entry | null)[], call: string, names: string[],
 *   result: string, hints: string[], rule: string}} Exercise
 */

/**
 * What each of the four parts is drawn from.
 * @typedef {object} Task
 * @property {Problem} problem
 * @property {Exercise} exercise
 * @property {(field: string) => string | null} saved
 * @property {(changes: Changes) => void} save
 */

export class Recurrence {
  #errors = new Errors();
  #body = html("div", { class: "column" });
  element = html("div", { class: "practice column" }, this.#errors.element, this.#body);
  /** It stays as it is, verdicts and all, while the reader looks at another step. @type {string | undefined} */
  #slugOnShow;
  /** @type {Latest<() => void>} */
  #loading = new Latest(
    (show) => show(),
    (error) => this.#errors.show(error),
  );

  /** @param {Visit} visit */
  async enter({ address, problem }) {
    address.update();
    if (problem.slug === this.#slugOnShow) return;
    this.#slugOnShow = undefined;
    this.#errors.clear();
    fill(this.#body);
    const question = { problem: problem.slug };
    await this.#loading.ask(async () => {
      if (problem.methods === 0) return () => fill(this.#body, noTable(problem));
      const [exercise, brief] = await Promise.all([
        ask("exercise", question),
        ask("brief", question),
      ]);
      return () => this.#show(problem, exercise, brief.statement);
    });
  }

  /**
   * @param {Problem} problem
   * @param {Exercise} exercise
   * @param {string} statement HTML.
   */
  #show(problem, exercise, statement) {
    const record = `practice/${problem.slug}`;
    /** @type {Task} */
    const task = {
      problem,
      exercise,
      saved: (field) => readRecord(record).get(field),
      save(changes) {
        updateRecord(record, changes);
        workOn(problem);
      },
    };
    const table = html("div", { class: "column" }, "The table waits for the meaning, above.");
    const rule = ruleView(task);
    const onMeaning = () => {
      fill(table, sheetView(task));
      rule.showMeaning();
    };
    /** @type {(title: string, at: number, content: Child | Child[]) => Element} */
    const part = (title, at, content) =>
      html(
        "section",
        { class: "card column", "aria-label": title },
        html("h2", {}, html("span", { class: "faint" }, `${"abcd"[at]}. `), title),
        content,
      );
    fill(
      this.#body,
      html(
        "details",
        { class: "statement card" },
        html("summary", {}, "The problem"),
        prose(statement),
      ),
      part("Answer a tiny input by hand", 0, byHand(task)),
      part("Choose what an entry means", 1, meanings(task, onMeaning)),
      part("Fill in the table", 2, table),
      part("Type the rule", 3, rule.elements),
    );
    this.#slugOnShow = problem.slug;
  }
}

/** @param {Problem} problem */
export function noTable(problem) {
  return html(
    "section",
    { class: "card row spread" },
    html("p", {}, `${problem.title} is solved by a search, and has no table.`),
    onward("Write it", linkTo("code", problem, { mode: "practice" })),
  );
}

/** @param {Task} task */
function byHand({ exercise, saved, save }) {
  const { input, figures, hint, answer, proof, slips } = exercise;
  const isBoolean = ["true", "false"].includes(answer);
  const reply = html("input", {
    value: saved("answer"),
    required: true,
    autocomplete: "off",
    placeholder: isBoolean ? "true or false" : "A number",
    "aria-label": "Your answer",
  });
  const status = html("div", { class: "column", role: "status", "aria-label": "Answer" });
  const mark = () => {
    const right = isSame(reply.value, answer);
    const slip = slips.find(([result]) => isSame(reply.value, result));
    if (!isBoolean && !/^\s*[-+−]?[\d\s,.]+$/.test(reply.value)) {
      return void fill(status, html("p", {}, "Type the number alone, in digits."));
    }
    const why = slip ? `That is the result of a method that ${slip[1]}.` : "Try again.";
    fill(status, ruling(right, right ? `Right. ${proof[0]}` : `Not quite. ${why}`));
  };
  const hints = new Hints("Show the answer");
  const worked = html("p", { class: "lines" }, proof.join("\n"));
  hints.load([hint, worked], Number(saved("answer-hints")), (n) => save({ "answer-hints": n }));
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save({ answer: reply.value });
    mark();
  };
  if (reply.value) mark();
  return [
    html("p", {}, "What is the answer for ", html("code", {}, input), "?"),
    figures.length > 0 && gridsView(figures),
    html(
      "form",
      { class: "row", onsubmit },
      reply,
      html("button", { class: "primary" }, "Check my answer"),
      hints.button,
    ),
    hints.element,
    status,
  ];
}

/**
 * @param {Task} task
 * @param {() => void} onRight Called once.
 */
function meanings({ exercise, saved, save }, onRight) {
  const { meaning, tempting } = exercise;
  const status = html("div", { class: "column", role: "status", "aria-label": "Meaning" });
  let isFound = false;
  /** @param {string} chosen */
  const mark = (chosen) => {
    const wrong = tempting.find((it) => it.meaning === chosen);
    fill(
      status,
      wrong ? refutation(wrong) : ruling(true, "Right. That is all that later entries need."),
    );
    if (wrong || isFound) return;
    isFound = true;
    onRight();
  };
  // The right one has no fixed place, and yet stays where it is.
  const all = tempting.map((it) => it.meaning);
  all.splice(meaning.length % (all.length + 1), 0, meaning);
  const choices = all.map((value) => {
    const onchange = () => {
      if (!isFound) save({ meaning: value });
      mark(value);
    };
    const checked = value === saved("meaning");
    if (checked) mark(value);
    return html(
      "label",
      {},
      html("input", { type: "radio", name: "meaning", checked, onchange }),
      value,
    );
  });
  return [
    html(
      "p",
      {},
      "A larger input is too much to list. So keep a table of answers to smaller questions, and ",
      "make each entry from others. Which question keeps enough for that?",
    ),
    assign(html("div", { class: "choices" }, choices), {
      role: "radiogroup",
      "aria-label": "What an entry means",
    }),
    status,
  ];
}

/** @param {WrongState} state */
function refutation({ alike, cases }) {
  const views = cases.map(([what, result]) =>
    html("li", {}, html("code", {}, what), " gives ", html("strong", {}, result)),
  );
  return [
    ruling(false, `It cannot tell these two cases apart. ${alike}`),
    html("ul", { class: "cases" }, views),
  ];
}
