// The code beside a dry run, with the current line lit and its note.

import { highlight } from "web/shared/code.js";
import { Switch } from "web/shared/controls.js";
import { assign, fill, html, scrollWithin } from "web/shared/dom.js";

/** @import { Listing } from "web/player/playback.js" */
/** @import { Child } from "web/shared/dom.js" */

/** @type {Record<string, {title: string, extension: string}>} */
export const LANGUAGES = {
  python: { title: "Python", extension: "py" },
  javascript: { title: "JavaScript", extension: "js" },
  java: { title: "Java", extension: "java" },
  cpp: { title: "C++", extension: "cpp" },
  rust: { title: "Rust", extension: "rs" },
  go: { title: "Go", extension: "go" },
  typescript: { title: "TypeScript", extension: "ts" },
  c: { title: "C", extension: "c" },
};

/**
 * An item of a list with the class `code`.
 * @param {{text: string, number: number | null}} line
 * @param {string} language
 * @param {Child[]} [rest] What follows the text.
 */
export function codeLine({ text, number }, language, rest = []) {
  const code = text.trimStart();
  return html(
    "li",
    { "data-number": number, style: `--indent:${text.length - code.length}` },
    html("code", {}, highlight(code, language === "python"), rest),
  );
}

export class ListingView {
  #languages = html("div");
  #code = html("ol", { class: "code", tabindex: 0, "aria-label": "The code" });
  #note = html("p", { class: "note" });
  element = html("aside", { class: "listing" }, this.#languages, this.#code, this.#note);
  /** The lit line alone, for a screen on which the listing is out of sight. */
  litLine = html("ol", { class: "code lit-line", "aria-hidden": "true" });
  /** @type {Listing["lines"]} */
  #lines = [];
  /** @type {string | undefined} */
  #key;
  #onChoose;

  /** @param {(language: string) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /**
   * @param {Listing[]} listings
   * @param {string | null} language
   */
  load(listings, language) {
    this.element.hidden = this.litLine.hidden = listings.length === 0;
    if (listings.length === 0) return;
    /** @param {string | null} wanted */
    const show = (wanted) => {
      const listing = listings.find((each) => each.language === wanted) ?? listings[0];
      languages.press(listing.language);
      this.#show(listing);
    };
    const languages = new Switch(
      "Language",
      listings.map((each) => ({ value: each.language, label: LANGUAGES[each.language].title })),
      (chosen) => {
        show(chosen);
        this.#onChoose(chosen);
      },
    );
    fill(this.#languages, languages.element);
    show(language);
  }

  /** @param {string | undefined} key */
  light(key) {
    this.#key = key;
    const lit = this.#lines.map((line) => key !== undefined && line.key === key);
    lit.forEach((on, index) =>
      assign(this.#code.children[index], { "aria-current": on && "step" }),
    );
    const first = lit.indexOf(true);
    fill(this.#note, this.#lines[first]?.note);
    fill(this.litLine, this.#code.children[first]?.cloneNode(true));
    if (first >= 0) scrollWithin(this.#code, this.#code.children[first]);
  }

  /** @param {Listing} listing */
  #show({ language, lines }) {
    this.#lines = lines;
    fill(
      this.#code,
      lines.map((line) =>
        assign(codeLine(line, language), {
          title: line.note,
          onclick: line.note ? () => this.light(line.key) : null,
        }),
      ),
    );
    this.light(this.#key);
  }
}
