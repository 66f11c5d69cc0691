// Opening a `problem.toml`, and the list of the problems that have been opened.

import { Errors } from "web/playground/api.js";
import { linkTo } from "web/playground/catalogue.js";
import { onFileDropped } from "web/playground/importer.js";
import { protectWork } from "web/playground/safekeeping.js";
import { copyLinkButton, field, iconButton } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";
import { earlierMenu, offersOf } from "web/shared/earlier.js";
import { Address, allEntries, declarationOf, EARLIER, OWN, Piece } from "web/shared/store.js";

/** @import { Catalogue, Problem } from "web/playground/catalogue.js" */

/**
 * For an opened problem, the button whose link carries it.
 * @param {Problem} problem
 */
export function shareButton(problem) {
  const link = () => new Address(linkTo("lessons", problem)).link();
  return declarationOf(problem.slug) !== null && copyLinkButton(link);
}

export class OwnProblems {
  #errors = new Errors();
  #list = html("ol", { class: "stops" });
  #busy = html("p", { class: "faint", hidden: true }, "Checking the problem on all its cases…");
  #picker = html("input", {
    type: "file",
    onchange: () => {
      const [file] = this.#picker.files ?? [];
      if (file) this.#open(file);
      this.#picker.value = "";
    },
  });
  #removed = earlierMenu(() => this.#removedProblems(), "Removed problems");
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
      { class: "own card column" },
      html("h2", {}, "Anyone's problem"),
      html(
        "p",
        {},
        "A ",
        html("code", {}, "problem.toml"),
        " gets the same steps as ours, and is kept with your work.",
      ),
      html("div", { class: "row spread" }, field("Open a problem", this.#picker), this.#removed),
      this.#busy,
      this.#errors.element,
      this.#list,
    );
    onFileDropped(this.element, (file) => this.#open(file));
  }

  /** @param {(problem: Problem) => Element} linkOf */
  draw(linkOf) {
    /** @param {Problem} problem */
    const actions = (problem) => [
      shareButton(problem),
      iconButton("wrong", `Remove ${problem.title}`, () => {
        new Piece(OWN + problem.slug).replace(null);
        this.#onChange();
      }),
    ];
    const rows = this.#catalogue.own.map((problem) =>
      html("li", {}, linkOf(problem), declarationOf(problem.slug) !== null && actions(problem)),
    );
    this.#errors.clear();
    fill(this.#list, rows).hidden = rows.length === 0;
    this.#removed.hidden = this.#removedProblems().length === 0;
  }

  /** @param {File} file */
  async #open(file) {
    assign(this.#busy, { hidden: false, "aria-busy": "true" });
    await this.#errors.attempt(async () => {
      const slug = await this.#catalogue.open(file);
      protectWork();
      if (this.element.checkVisibility()) location.hash = linkTo("lessons", { slug });
    });
    assign(this.#busy, { hidden: true, "aria-busy": null });
  }

  #removedProblems() {
    const lists = [...allEntries().keys()].filter((name) => name.startsWith(EARLIER + OWN));
    return lists.flatMap((list) => {
      const piece = new Piece(list.slice(EARLIER.length));
      /** @param {string} text */
      const restore = (text) => {
        piece.replace(text);
        this.#onChange();
      };
      return offersOf(piece, "Problem", (text) => new URLSearchParams(text).get("title"), restore);
    });
  }
}
