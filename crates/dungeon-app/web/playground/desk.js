// Where the reader writes and checks code, on the site: the editor, its draft and its buttons.

import { linkTo } from "web/playground/catalogue.js";
import { Feedback } from "web/playground/feedback.js";
import { climb } from "web/playground/ladder.js";
import { achieve, workOn } from "web/playground/progress.js";
import { button, copyLinkButton, field, iconButton } from "web/shared/controls.js";
import { html } from "web/shared/dom.js";
import { followLink, offersOf } from "web/shared/earlier.js";
import { Address, hasFailed, onOtherTab, Piece, readRecord, wipesOut } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Interview } from "web/playground/interview.js" */
/** @import { Solution } from "web/playground/judge.js" */
/** @import { CodeEditor } from "web/site/editor.js" */

/**
 * @typedef {object} Task
 * @property {Problem} problem
 * @property {Solution["language"]} language
 * @property {string} starter
 * @property {Address} address
 * @property {Interview | null} interview A rehearsal has a draft of its own.
 */

/** The draft that the reader has asked, on another view, to have checked. No link can set it. */
let awaitsCheck = /** @type {string | null} */ (null);

/**
 * Makes some code the draft, which keeps the old one under “Earlier”, and goes to the editor.
 * @param {Problem} problem
 * @param {string} lang
 * @param {string} code
 */
export function bringToEditor(problem, lang, code, { check = false } = {}) {
  new Piece(`draft/${problem.slug}`, lang).replace(code);
  workOn(problem);
  awaitsCheck = check ? code : null;
  location.hash = linkTo("code", problem, { lang });
}

export class Desk {
  /** The code is a link's. It stays in the address, edits and all, until the reader takes it. */
  #borrowed = false;
  /** What the editor and the test input held before the edit that is being saved. */
  #before = { code: "", input: "" };
  /** Code that has had a verdict is worth keeping, however little the next edit changes. */
  #checked = "";
  #notice = html(
    "div",
    { class: "borrowed row spread" },
    html(
      "p",
      {},
      "This code came in a link. It runs only if you ask, and your draft is untouched. ",
      "Only your draft can count as solving the problem.",
    ),
    html(
      "div",
      { class: "row" },
      button("Back to my draft", () => this.#giveBack()),
      button("Replace my draft with it", () => {
        const { code, input } = this.#before;
        if (input) this.#piece("input").replace(input);
        this.#giveBack();
        this.#replace(code);
      }),
    ),
  );
  #input = html("textarea", {
    rows: 1,
    spellcheck: "false",
    oninput: () => this.#save("input", this.#input.value),
  });
  #practice = html(
    "div",
    { class: "row" },
    button("Watch my run", () => this.feedback.watch(this.#solution), { icon: "play" }),
    copyLinkButton(() => this.#link()),
  );
  #afresh = button("Start afresh", () => this.#replace(this.#task.starter));
  #task;
  #editor;
  #onCheck;

  /**
   * @param {typeof CodeEditor} Editor
   * @param {Task} task
   * @param {() => void} onCheck
   */
  constructor(Editor, task, onCheck) {
    this.#task = task;
    this.#onCheck = onCheck;
    this.#editor = new Editor(
      { "aria-label": "Your code", "aria-describedby": "editor-keys" },
      (code) => this.#save("code", code),
      () => this.#check(),
    );
    this.feedback = new Feedback(this.#editor);
    this.tools = html(
      "div",
      { class: "row" },
      this.#afresh,
      iconButton("undo", "Undo", () => this.#editor.undo()),
    );
    const keys = "Ctrl-Enter checks. Tab indents; Esc and then Tab leaves the editor.";
    this.element = html(
      "div",
      { class: "desk column" },
      this.#notice,
      this.#editor.element,
      html("p", { class: "keys faint", id: "editor-keys" }, keys),
      field("Your own test input, which is tried first", this.#input),
      html(
        "div",
        { class: "row spread" },
        html(
          "div",
          { class: "row" },
          button("Check", () => this.#check(), { class: "primary" }),
          this.feedback.stop,
        ),
        this.#practice,
      ),
    );
    // Or the next key pressed here would save old code over the other tab's.
    onOtherTab(() => {
      if (!this.element.checkVisibility() || this.#borrowed) return;
      if (this.#draft === this.#editor.code) return;
      this.#task.address.update({ code: null });
      this.open(this.#task);
    });
    addEventListener("unsaved", () => this.element.checkVisibility() && this.#updateAddress());
  }

  /** @param {Task} task */
  open(task) {
    const { problem, language, address, interview } = (this.#task = task);
    const code = (interview ? null : address.get("code")) ?? this.#draft;
    const input = address.get("input") ?? this.#piece("input").text ?? "";
    this.#before = { code, input };
    this.#borrowed = code !== this.#draft;
    this.#notice.hidden = !this.#borrowed;
    this.#afresh.hidden = this.#borrowed;
    this.#practice.hidden = interview !== null;
    this.#editor.open(code, language);
    this.#input.value = input;
    this.#input.placeholder = problem.input;
    this.#updateAddress();
    for (const part of [this.tools, this.element, this.feedback.element]) part.hidden = false;
    const rehearsal = interview && readRecord(interview.record).get("start");
    this.feedback.turnTo(
      problem,
      [problem.slug, language, rehearsal, this.#borrowed && code].join(),
    );
    if (!this.#borrowed && awaitsCheck === code) this.#check();
    awaitsCheck = null;
  }

  close() {
    const { element, player } = this.feedback;
    for (const part of [this.tools, this.element, element, player.element]) part.hidden = true;
  }

  /** The drafts, test inputs and links' code that can be brought back. */
  earlier() {
    if (this.element.hidden) return [];
    const { problem, starter, interview } = this.#task;
    const drafts = this.#piece("code").earlier.map(({ text }) => text);
    const all = [starter, this.#editor.code, ...drafts].map((code) => new Set(linesOf(code)));
    /** @param {string | null} code */
    const sample = (code) => (!code?.trim() || code === starter ? null : sampleOf(code, all));
    /** @type {(part: "code" | "input", text: string) => void} */
    const restore = (part, text) => {
      this.#piece(part).replace(text);
      this.#giveBack();
    };
    /** @param {string} hash */
    const linked = (hash) => (interview ? null : sample(new Address(hash).get("code")));
    return [
      ...offersOf(this.#piece("code"), "Draft", sample, (code) => restore("code", code)),
      ...offersOf(this.#piece("input"), "Test input", String, (input) => restore("input", input)),
      ...offersOf(new Piece(`code/${problem.slug}`), "Code from a link", linked, followLink),
    ];
  }

  /** @param {"code" | "input"} part */
  #piece(part) {
    const { problem, language, interview } = this.#task;
    return new Piece(
      interview?.record ?? `draft/${problem.slug}`,
      part === "code" ? language : part,
    );
  }

  get #draft() {
    return this.#piece("code").text ?? this.#task.starter;
  }

  /** @returns {Solution} */
  get #solution() {
    const { problem, language } = this.#task;
    const input = this.#input.value.trim() || null;
    return { problem: problem.slug, language, code: this.#editor.code, input };
  }

  /**
   * @param {"code" | "input"} part
   * @param {string} text
   */
  #save(part, text) {
    const [piece, before] = [this.#piece(part), this.#before[part]];
    const replaces = wipesOut(before, text) || before === this.#checked;
    this.#before[part] = text;
    if (this.#borrowed) {
      if (replaces) this.#task.address.keep();
    } else if (replaces || piece.text !== before) {
      // What is stored may not be what was on show: a link can bring a test input of its own.
      piece.replace(text);
    } else {
      piece.update(text);
    }
    this.#updateAddress();
    workOn(this.#task.problem);
    this.feedback.noteChange();
  }

  /** The address holds what storage does not: a link's code and input, or all if it has failed. */
  #updateAddress() {
    const { code, input } = this.#before;
    const holdsAll = this.#borrowed || hasFailed();
    this.#task.address.update({
      code: holdsAll && (this.#borrowed || code !== this.#task.starter) ? code : null,
      input: input && (holdsAll || input !== this.#piece("input").text) ? input : null,
    });
  }

  /** @param {string} code */
  #replace(code) {
    const draft = this.#piece("code");
    draft.keep(draft.text);
    this.#editor.replace(code);
  }

  #giveBack() {
    if (this.#borrowed) this.#task.address.keep();
    this.#task.address.update({ code: null, input: null });
    this.open(this.#task);
  }

  /** The reader's own address stays as it is, or their draft would come back as a link's code. */
  #link() {
    const { code, input } = this.#solution;
    return this.#task.address.link({ code, input });
  }

  #check() {
    const { problem, language, starter, interview } = this.#task;
    const [solution, borrowed] = [this.#solution, this.#borrowed];
    if (["", starter.trim()].includes(solution.code.trim()))
      return this.feedback.sayBlank(!interview);
    const count = interview?.timed ? interview.countCheck() : null;
    this.#checked = solution.code;
    this.#onCheck();
    workOn(problem);
    this.feedback.check(solution, !count, (report) => {
      count?.(report);
      if (borrowed) return;
      if (report.accepted) achieve(problem, "solved", language);
      climb(problem, solution, report);
    });
  }
}

/** @param {string} code */
const linesOf = (code) => code.trim().split(/\s*\n\s*/);

/**
 * The line that best sets some code apart, since most drafts begin alike: the longest of the rarest.
 * @param {string} code
 * @param {Set<string>[]} versions The lines of each.
 */
function sampleOf(code, versions) {
  const ranked = linesOf(code)
    .map((line) => ({ line, uses: versions.filter((lines) => lines.has(line)).length }))
    .sort((a, b) => a.uses - b.uses || b.line.length - a.line.length);
  return ranked[0].line;
}
