// The teachers' page: what can be done in the browser, and what takes the command.

import { download, Errors } from "web/playground/api.js";
import { linkTo } from "web/playground/catalogue.js";
import { OwnProblems } from "web/playground/own.js";
import { button, field, menu } from "web/shared/controls.js";
import { html } from "web/shared/dom.js";

/** @import { Catalogue } from "web/playground/catalogue.js" */
/** @import { Child } from "web/shared/dom.js" */

export class Teach {
  #errors = new Errors();
  #own;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#own = new OwnProblems(catalogue, () => this.enter());
    const tabled = catalogue.families.flatMap((it) => it.problems).filter((it) => it.methods > 0);
    const choices = tabled.map(({ slug, title }) => ({ value: slug, label: title }));
    const from = menu("Begin from", choices, () => {});
    const save = () =>
      this.#errors.attempt(() => download("variant", { problem: from.value }, "problem.toml"));
    /** @type {(title: string, ...content: Child[]) => Element} */
    const card = (title, ...content) =>
      html("section", { class: "card column" }, html("h2", {}, title), content);
    /** @param {Child[]} words */
    const text = (...words) => html("p", {}, words);
    /** @param {string} line */
    const command = (line) => html("pre", {}, line);
    this.element = html(
      "div",
      { class: "start column" },
      html("h1", {}, "For teachers"),
      html(
        "div",
        { class: "halves" },
        card(
          "Set a problem of your own",
          text(
            "One file says what is asked and gives the rule. Change one of ours, so that its ",
            "solution cannot be looked up. Open your file here, and press “Copy link” ",
            "for a link that carries it to your class.",
          ),
          html(
            "div",
            { class: "row ends" },
            field("Begin from", from),
            button("Save problem.toml", save, { icon: "save" }),
          ),
          text(
            "The file and the link hold the rule, and a student can ask to see it. For marked ",
            "work, hand out the statement alone:",
          ),
          command("dungeon problem handout ./my-problem -o handout"),
          this.#errors.element,
        ),
        this.#own.element,
        card(
          "In the lecture",
          text(
            "The ",
            html("a", { href: "#view=editor" }, "playground"),
            " plays a recursion, a memo, a table and one row on a grid that the class chooses, ",
            "and shows the usual wrong approaches failing. Every other problem has its dry runs ",
            "under “Try an input”.",
          ),
          text("“Copy link” opens the same step, or the same quiz, on each student's screen."),
        ),
        card(
          "Worksheets and marks",
          text("These take the dungeon command. Print a different sheet for each student:"),
          command("dungeon worksheet --count 30 -o sheets.html --key key.html"),
          text("Mark an export from Moodle, Canvas or Gradescope, with a page of feedback each:"),
          command("dungeon grade export.zip --csv marks.csv --feedback pages"),
        ),
      ),
    );
  }

  enter() {
    this.#own.draw((it) => html("a", { class: "stop", href: linkTo("lessons", it) }, it.title));
  }
}
