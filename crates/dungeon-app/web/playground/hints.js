// Help that comes a piece at a time. The last piece is the answer.

import { button } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";

/** @import { Child } from "web/shared/dom.js" */

export class Hints {
  element = html("div", { class: "hints", "aria-live": "polite" });
  button = button("Hint", () => this.#showNext());
  /** @type {Child[]} */
  #hints = [];
  /** @type {(shown: number) => void} */
  #onShow = () => {};
  #lastLabel;

  /** @param {string} lastLabel What the button says when only the answer is left. */
  constructor(lastLabel) {
    this.#lastLabel = lastLabel;
  }

  /**
   * @param {Child[]} hints
   * @param {number} shown How many of them have been asked for.
   * @param {(shown: number) => void} onShow
   */
  load(hints, shown, onShow) {
    [this.#hints, this.#onShow] = [hints, onShow];
    fill(this.element, hints.slice(0, shown).map(note));
    this.#label();
  }

  #showNext() {
    const shown = this.element.childElementCount;
    const added = this.element.appendChild(note(this.#hints[shown]));
    this.#onShow(shown + 1);
    this.#label();
    if (this.button.hidden) added.focus();
    added.scrollIntoView({ block: "nearest" });
  }

  #label() {
    const shown = this.element.childElementCount;
    const left = this.#hints.length - shown;
    fill(this.button, left === 1 ? this.#lastLabel : shown ? "Another hint" : "Hint");
    this.button.hidden = left <= 0;
  }
}

/** @param {Child} hint */
const note = (hint) => html("div", { class: "note", tabindex: -1 }, hint);
