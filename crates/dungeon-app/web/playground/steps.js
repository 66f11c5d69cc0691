// The head of a problem's page: its title, and its steps in order. Each step is a view below it.

import { chip, linkTo } from "web/playground/catalogue.js";
import { shareButton } from "web/playground/own.js";
import { hasAsked, linkToTry, stepsOf } from "web/playground/progress.js";
import { button } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";
import { icon } from "web/shared/icons.js";
import { updateRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Address } from "web/shared/store.js" */

/** The step that each part of the page belongs to. @type {Record<string, string>} */
const STEP_OF = {
  lessons: "understand",
  problems: "understand",
  recurrence: "recurrence",
  code: "write",
  ladder: "better",
  quiz: "test",
  interview: "test",
};

export class Steps {
  element = html("header", { class: "problem-head", hidden: true });
  redraw = () => {};

  constructor() {
    addEventListener("advance", () => this.redraw());
  }

  /**
   * @param {Problem} problem
   * @param {() => string} part A view, or `interview`.
   */
  show(problem, part) {
    this.element.hidden = false;
    this.redraw = () => this.#draw(problem, part());
    this.redraw();
  }

  hide() {
    this.element.hidden = true;
  }

  /**
   * @param {Problem} problem
   * @param {string} part
   */
  #draw(problem, part) {
    const hadFocus = this.element.querySelector(":focus")?.textContent;
    const steps = stepsOf(problem).map(({ name, title, short, link, done }, at) =>
      html(
        "a",
        {
          href: link,
          class: done && "done",
          "aria-current": name === STEP_OF[part] && "step",
        },
        html("i", {}, done ? icon("right") : at + 1),
        html("span", { "data-short": short }, html("span", {}, title)),
        done && html("span", { class: "spoken" }, "(done)"),
      ),
    );
    const parts = [
      ["lessons", "The problem", linkTo("lessons", problem)],
      ["problems", "Try an input", linkToTry(problem)],
      ["quiz", "Quiz", linkTo("quiz", problem)],
      ["interview", "Interview", linkTo("code", problem, { mode: "interview" })],
    ]
      .filter(([name]) => STEP_OF[name] === STEP_OF[part] && (name !== "quiz" || problem.hasQuiz))
      .map(([name, title, href]) =>
        html("a", { href, "aria-current": name === part && "page" }, title),
      );
    const drawn = [
      html(
        "div",
        { class: "row" },
        html("h1", {}, problem.title),
        chip(problem.difficulty),
        part === "lessons" && shareButton(problem),
      ),
      html("nav", { class: "parts", "aria-label": "This step", hidden: parts.length < 2 }, parts),
      html("nav", { class: "steps", "aria-label": "Steps" }, steps),
    ];
    // A link that is replaced under the pointer loses its click.
    if (drawn.every((it, at) => it.isEqualNode(this.element.children[at] ?? null))) return;
    fill(this.element, drawn);
    [...steps, ...parts].find((it) => it.textContent === hadFocus)?.focus({ preventScroll: true });
  }
}

/**
 * The link at the foot of a step.
 * @param {string} words
 * @param {string} href
 */
export function onward(words, href) {
  return html("a", { class: "go", href }, words, icon("forward"));
}

/** Dry runs give the solution away, so a link may say that they are to wait behind a button. */
export class Spoiler {
  #cover = html("div", { class: "cover card row spread" });
  #content;
  #label;

  /**
   * @param {HTMLElement} content
   * @param {string} label
   */
  constructor(content, label) {
    this.#content = html("div", { tabindex: -1 }, content);
    this.#label = label;
    this.element = html("div", { class: "spoiler" }, this.#cover, this.#content);
  }

  /**
   * @param {Problem} problem
   * @param {Address} address
   */
  follow(problem, address) {
    const isHidden = address.get("solution") === "hidden" && !hasAsked(problem, "runs");
    [this.#cover.hidden, this.#content.hidden] = [!isHidden, isHidden];
    const reveal = () => {
      updateRecord(`practice/${problem.slug}`, { runs: "asked" });
      address.update({ solution: null });
      this.follow(problem, address);
      this.#content.focus();
    };
    fill(
      this.#cover,
      html("p", {}, "The dry runs show the solution, a step at a time."),
      button(this.#label, reveal, { icon: "play" }),
    );
  }
}
