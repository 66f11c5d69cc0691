// "Predict the next cell": asks for a value that a later frame already holds.

import { button, ruling } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";

/** @import { DryRun, Mark, Playback } from "web/player/playback.js" */

/**
 * @typedef {object} Question
 * @property {number} frame The frame that writes the cell.
 * @property {number} panel
 * @property {number} cell
 * @property {string} text The cell's text, with a question mark for the answer.
 * @property {string} answer
 * @property {Mark[]} marks That frame's marks, without those that would give the answer away.
 */

/** How code spells a number that stands for no limit. */
const INFINITY =
  /^(float\(["']inf["']\)|((math|np|number)\.)?(positive_)?inf(inity)?|oo|sys\.maxsize|(int|long|llong)_max|(integer|long|number)\.max_(value|safe_integer)|i(32|64)::max|math\.maxint(32|64)?)$/;

/**
 * The first cell that is worked out in a stretch of frames, if any is.
 * @param {DryRun} run
 * @param {number} from
 * @param {number} [to]
 * @returns {Question | undefined}
 */
export function firstQuestion(run, from, to = run.frames.length) {
  for (let frame = from; frame < to; frame++) {
    const { marks = [], changes = [] } = run.frames[frame];
    for (const [panel, cell, role] of marks) {
      const change = changes.findLast((each) => each[0] === panel && each[1] === cell);
      if (role !== "write" || !change || !["grid", "tree"].includes(run.panels[panel].layout)) {
        continue;
      }
      // A call shows its result after its name: `need(2,2) = 6`.
      const answer = change[2].replace(/.* = /, "");
      const read = marks.filter((mark) => mark[2] !== "write");
      return {
        frame,
        panel,
        cell,
        text: `${change[2].slice(0, -answer.length)}?`,
        answer,
        marks: [
          ...read.map(([p, c, r]) => /** @type {Mark} */ ([p, c, r === "chosen" ? "read" : r])),
          [panel, cell, "asked"],
        ],
      };
    }
  }
  return undefined;
}

export class Predictor {
  element = html("div", { class: "predictor", "aria-live": "polite" });
  #right = 0;
  #asked = 0;
  /** The frames of each run whose answers have been given away. @type {WeakMap<DryRun, Set<number>>} */
  #revealed = new WeakMap();

  /**
   * @param {Question} question
   * @param {Playback} playback At the frame before the one that answers it.
   * @param {(frame: number) => void} close Shows a frame in place of the question.
   */
  ask({ frame, panel, cell, text, answer }, playback, close) {
    const { run } = playback;
    const revealed = this.#revealed.get(run) ?? new Set();
    const reveal = () => {
      this.#revealed.set(run, revealed.add(frame));
      close(frame);
    };
    // The mark covers the cell's old value, which a rolling row works the new one out from.
    const old = playback.scene(panel).cells[cell]?.[0];
    const prompt =
      text === "?"
        ? `What goes at the question mark in “${run.panels[panel].title}”${old && `, over the old ${old}`}?`
        : `What does ${text.replace(" = ?", "")} return?`;
    const guess = html("input", {
      required: true,
      size: 8,
      autocomplete: "off",
      oninput: () => guess.setCustomValidity(""),
    });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (isNumber(answer) && !isNumber(guess.value)) {
        guess.setCustomValidity("Type a number, or inf for ∞.");
        return void guess.reportValidity();
      }
      const [right, counts] = [plain(guess.value) === plain(answer), !revealed.has(frame)];
      this.#asked += Number(counts);
      this.#right += Number(counts && right);
      reveal();
      const words = right ? `Yes, ${answer}.` : `It is ${answer}, not ${guess.value.trim()}.`;
      const score = counts
        ? `${this.#right} of ${this.#asked} right so far.`
        : "You have seen this one, so it is not scored.";
      fill(this.element, ruling(right, `${words} ${score}`));
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => event.key === "Escape" && close(frame - 1);
    fill(
      this.element,
      html(
        "form",
        { class: "row", onsubmit, onkeydown },
        html("label", { class: "row" }, prompt, guess),
        html("button", { class: "primary" }, "Check"),
        button("Show me", reveal),
      ),
    );
    guess.focus({ preventScroll: true });
  }

  /** @param {string} [words] What to say in place of a question. */
  clear(words) {
    fill(this.element, words && html("p", { class: "note" }, words));
  }
}

/** @param {string} text */
function isNumber(text) {
  return /^-?(∞|\d+(\.\d+)?)$/.test(plain(text));
}

/** @type {Record<string, RegExp>} */
const TRUTHS = { true: /^(t|true|y|yes|1)$/, false: /^(f|false|n|no|0)$/ };

/**
 * Whether what was typed is this value.
 * @param {string} typed
 * @param {string} value
 */
export function isSame(typed, value) {
  return TRUTHS[plain(value)]?.test(plain(typed)) ?? plain(typed) === plain(value);
}

/**
 * A value in one spelling, however it was typed.
 * @param {string} text
 */
function plain(text) {
  const bare = text.toLowerCase().replace(/\s/g, "").replace("−", "-");
  const size = bare
    .replace(/^[+-]/, "")
    .replace(INFINITY, "∞")
    .replace(/\.0*$/, "")
    .replace(/^\d{1,3}([,_']\d{3})+$/, (digits) => digits.replace(/\D/g, ""))
    .replace(/^0+(?=\d)/, "");
  return bare.startsWith("-") && size !== "0" ? `-${size}` : size;
}
