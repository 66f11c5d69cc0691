// The site's first view: three ways in, a bug being found, and the path through the problems.

import { bugView } from "web/playground/bug.js";
import { chip, linkTo } from "web/playground/catalogue.js";
import { OwnProblems } from "web/playground/own.js";
import { isSolved, linkToTry, nextStep, stepsOf, whatIsNext } from "web/playground/progress.js";
import { onward } from "web/playground/steps.js";
import { Work } from "web/playground/work.js";
import { fill, html } from "web/shared/dom.js";
import { icon } from "web/shared/icons.js";
import { readRecord } from "web/shared/store.js";

/** @import { Catalogue, Problem } from "web/playground/catalogue.js" */
/** @import { IconName } from "web/shared/icons.js" */

export class Start {
  #next = html("section", { class: "next row spread", "aria-label": "Next" });
  #ways = html("nav", { class: "ways", "aria-label": "Ways in" });
  #count = html("p", { class: "faint" });
  #path = html("div", { class: "path" });
  #catalogue;
  #own;
  #work;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#catalogue = catalogue;
    this.#own = new OwnProblems(catalogue, () => this.#draw());
    this.#work = new Work(catalogue, () => this.#draw());
    const teach = html("a", { href: "#view=teach" }, "Set a problem for your class");
    this.element = html(
      "div",
      { class: "start column" },
      this.#next,
      html(
        "section",
        { class: "welcome card" },
        html(
          "div",
          { class: "column" },
          html("h1", {}, "Learn dynamic programming, and see where your code goes wrong"),
          this.#ways,
          html("p", { class: "faint" }, "Do you teach? ", teach, "."),
        ),
        bugView(),
      ),
      html(
        "section",
        { class: "card column" },
        html("header", { class: "row spread" }, html("h2", {}, "The path"), this.#count),
        this.#path,
      ),
      html("div", { class: "halves" }, this.#own.element, this.#work.element),
    );
  }

  enter() {
    this.#work.clear();
    this.#draw();
  }

  #draw() {
    const { all, families, dungeonGame } = this.#catalogue;
    const [first] = all;
    fill(
      this.#ways,
      way("walk", "I am new to this", `Begin with ${first.title}`, linkTo("lessons", first)),
      way(
        "knight",
        "The Dungeon Game",
        "What is the least health that gets the knight across?",
        linkToTry(dungeonGame),
      ),
      way("pencil", "I have code that fails", "Find the input and the line", "#view=paste"),
    );
    const isNew = !all.flatMap(stepsOf).some(({ begun, done }) => begun || done);
    const [next, after] = whatIsNext(all);
    const [step, link] = [next?.step, after?.step.link];
    fill(
      this.#next,
      html("h2", {}, next ? `Next: ${next.problem.title}` : "You have done them all"),
      html(
        "div",
        { class: "row" },
        after && isSolved(next.problem) && html("a", { href: link }, `Or ${after.problem.title}`),
        step && onward(step.title, step.link),
      ),
    ).hidden = isNew;
    fill(this.#count, `${all.filter(isSolved).length} of ${all.length} solved`);
    fill(
      this.#path,
      families.map(({ title, about, problems }) =>
        html(
          "section",
          {},
          html("h3", {}, title),
          html("p", { class: "faint" }, about),
          html("ol", { class: "stops" }, ...problems.map((it) => html("li", {}, stop(it)))),
        ),
      ),
    );
    this.#own.draw(stop);
  }
}

/**
 * @param {IconName} sign
 * @param {string} title
 * @param {string} words
 * @param {string} href
 */
function way(sign, title, words, href) {
  const text = html("span", {}, html("strong", {}, title), " ", html("small", {}, words));
  return html("a", { href }, icon(sign), text, icon("forward"));
}

/**
 * A problem on the path, with a dot for each of its steps. It leads to the step that is next.
 * @param {Problem} problem
 */
function stop(problem) {
  const [steps, solved] = [stepsOf(problem), isSolved(problem)];
  const dots = steps.map(({ title, done, begun }) =>
    html("i", { title, class: done ? "done" : begun && "begun" }),
  );
  const results = readRecord(`progress/${problem.slug}`);
  const scores = ["Quiz", "Interview"].flatMap((name) => {
    const result = results.get(name.toLowerCase());
    return result ? `${name} ${result}` : [];
  });
  const done = `${steps.filter(({ done }) => done).length} of ${steps.length} steps done`;
  return html(
    "a",
    { class: solved ? "stop solved" : "stop", href: (nextStep(problem) ?? steps[0]).link },
    html(
      "span",
      {},
      problem.title,
      solved && icon("right"),
      " ",
      html("small", {}, scores.join(", ")),
    ),
    chip(problem.difficulty),
    html(
      "span",
      { class: "dots", role: "img", "aria-label": solved ? `solved, ${done}` : done },
      dots,
    ),
  );
}
