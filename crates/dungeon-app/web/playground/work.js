// The reader's work as a file: Export, Import, and what differs between the two.

import { Errors } from "web/playground/api.js";
import { fileButton } from "web/playground/importer.js";
import { PASTED } from "web/playground/paste.js";
import { saveWork } from "web/playground/safekeeping.js";
import { button } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";
import { earlierMenu, offersOf } from "web/shared/earlier.js";
import { Piece } from "web/shared/store.js";
import { importWork } from "web/shared/transfer.js";

/** @import { Catalogue, Problem } from "web/playground/catalogue.js" */
/** @import { Difference } from "web/shared/transfer.js" */

/** A problem's pieces of work, by the kind of entry and any field. @type {Record<string, string>} */
const WORK = {
  code: "code from a link",
  "draft input": "test input",
  "draft javascript": "JavaScript code",
  "draft python": "Python code",
  interview: "rehearsal",
  ladder: "code on the ladder",
  "practice rule": "rule",
  problems: "input",
  "progress interview": "interview result",
  "progress quiz": "quiz score",
  quiz: "quiz round",
};

export class Work {
  #errors = new Errors();
  #imported = html("div", { class: "imported", role: "status" });
  #catalogue;
  #onChange;

  /**
   * @param {Catalogue} catalogue
   * @param {() => void} onChange
   */
  constructor(catalogue, onChange) {
    this.#catalogue = catalogue;
    this.#onChange = onChange;
    this.element = html(
      "section",
      { class: "card column" },
      html("h2", {}, "Your work"),
      html(
        "p",
        {},
        "It is kept in this browser alone. A file takes it to another, or keeps it safe.",
      ),
      html(
        "div",
        { class: "row" },
        button("Export", saveWork, { icon: "save" }),
        fileButton((file) => this.#import(file), "Import"),
        earlierMenu(() => this.#earlierResults(), "Earlier results"),
      ),
      this.#imported,
      this.#errors.element,
    );
  }

  clear() {
    fill(this.#imported);
    this.#errors.clear();
  }

  #earlierResults() {
    return this.#catalogue.all.flatMap(({ slug, title }) =>
      ["quiz", "interview"].flatMap((field) => {
        const piece = new Piece(`progress/${slug}`, field);
        /** @param {string} result */
        const restore = (result) => {
          piece.replace(result);
          this.#onChange();
        };
        return offersOf(
          piece,
          title,
          (result) => `${WORK[`progress ${field}`]}: ${result}`,
          restore,
        );
      }),
    );
  }

  /** @param {File} file */
  #import(file) {
    /** @param {Difference} difference */
    const named = ({ piece }) => inWords(piece, this.#catalogue.all);
    fill(this.#imported);
    this.#errors.attempt(async () => {
      const listed = (await importWork(file)).filter(named);
      if (listed.length === 0) return this.#report(`Imported ${file.name}.`);
      const items = [...new Set(listed.map(named))].map((words) => html("li", {}, words));
      this.#report(
        `Imported ${file.name}. It differs from your work here in:`,
        html("ul", {}, items),
        html(
          "p",
          {},
          "Yours stays. The file's is in the “Earlier” menu of the view that shows it.",
        ),
        button("Use the file's instead", () => this.#takeOver(listed)),
      );
    });
  }

  /** @param {Difference[]} differences */
  #takeOver(differences) {
    const ours = differences.map(({ piece }) => ({ piece, text: piece.text }));
    for (const { piece, text } of differences) piece.replace(text);
    const undo = () => {
      for (const { piece, text } of ours) piece.replace(text);
      this.#report("Undone.");
    };
    this.#report(
      "The file's work is in place, and yours is under “Earlier”.",
      button("Undo", undo),
    );
  }

  /**
   * @param {string} words
   * @param {Element[]} more
   */
  #report(words, ...more) {
    fill(this.#imported, html("p", {}, words), more);
    this.#onChange();
    this.#imported.scrollIntoView({ block: "nearest" });
  }
}

/**
 * What the reader would call a piece, or `null` if they would not mind which version they had.
 * @param {Piece} piece
 * @param {Problem[]} problems
 */
function inWords({ name, field }, problems) {
  if (name === "editor") return "the playground's grid";
  if (name === PASTED) return field === "code" ? "the code that you pasted" : null;
  const [entry, slug] = name.split("/");
  const kind = field ? `${entry} ${field}` : entry;
  const problem = problems.find((it) => it.slug === slug);
  return problem && Object.hasOwn(WORK, kind) ? `the ${WORK[kind]} for ${problem.title}` : null;
}
