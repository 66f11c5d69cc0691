// A problem's first step, its statement, and the lessons of `dungeon learn`.

import { Player } from "web/player/player.js";
import { ask, Errors, Latest } from "web/playground/api.js";
import { linkTo } from "web/playground/catalogue.js";
import { hasAsked, linkToTry, stepsOf, workOn } from "web/playground/progress.js";
import { prose } from "web/playground/prose.js";
import { onward } from "web/playground/steps.js";
import { button, iconButton } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";
import { Address, updateRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Visit } from "web/playground/main.js" */
/** @typedef {{name: string, title: string, body: string}} Topic */
/** @typedef {{statement: string, intro: string, topics: Topic[]}} Lesson */

/** The pixels above a heading that has been scrolled to. */
const HEADROOM = 16;

/**
 * Makes each link to a dry run play that run under its paragraph.
 * @param {HTMLElement} article
 */
function playInPlace(article) {
  const errors = new Errors();
  /** @type {HTMLElement | undefined} */
  let opener;
  const close = () => {
    player.element.remove();
    opener?.focus();
  };
  const controls = iconButton("wrong", "Close the player", close);
  const player = new Player({ controls, notice: errors.element });
  article.addEventListener("click", async (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    const address = new Address(link?.getAttribute("href") ?? "");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || !address.get("step") || opensElsewhere) return;
    event.preventDefault();
    opener = link;
    const question = {
      problem: address.get("problem") ?? "dungeon-game",
      input: address.get("input") ?? `[[${address.get("grid")?.replaceAll(";", "],[")}]]`,
      mistake: address.get("mistake"),
    };
    player.load([], address);
    // Beside the prose and not in it, whose styles are for text.
    const block = /** @type {Element} */ (link.closest(".prose > *"));
    const siblings = [...(block.parentElement?.children ?? [])];
    const rest = siblings.slice(siblings.indexOf(block) + 1);
    if (rest.length > 0) block.parentElement?.after(html("div", { class: "prose" }, rest));
    block.parentElement?.after(player.element);
    await errors.attempt(async () => player.load(await ask("play", question), address, "table"));
    player.goToStep();
  });
}

/** The lesson that comes before those on the problems. */
export class Basics {
  element = html("article", { class: "lesson basics card column" });
  #errors = new Errors();

  constructor() {
    playInPlace(this.element);
  }

  async enter() {
    fill(this.element, this.#errors.element);
    await this.#errors.attempt(async () => fill(this.element, prose(await ask("basics", {}))));
  }
}

export class Lessons {
  #errors = new Errors();
  element = html("article", { class: "lesson card column" });
  /** Writes the reader's place into the address. @type {(() => void) | undefined} */
  #keepPlace;
  /** @type {Latest<{visit: Visit, lesson: Lesson}>} */
  #loading = new Latest(
    ({ visit, lesson }) => this.#show(visit, lesson),
    (error) => {
      this.#errors.show(error);
      fill(this.element, this.#errors.element);
    },
  );

  constructor() {
    playInPlace(this.element);
    addEventListener("scroll", () => this.element.hidden || this.#keepPlace?.());
  }

  /** @param {Visit} visit */
  enter(visit) {
    this.#keepPlace = undefined;
    const question = { problem: visit.problem.slug };
    return this.#loading.ask(async () => ({ visit, lesson: await ask("lesson", question) }));
  }

  /**
   * @param {Visit} visit
   * @param {Lesson} lesson
   */
  #show(visit, lesson) {
    const { address, problem } = visit;
    if (this.element.hidden) return;
    this.#errors.clear();
    const isAsked = address.get("topic") || address.get("past") || hasAsked(problem, "lesson");
    this.element.classList.toggle("folded", !isAsked);
    if (isAsked) return this.#showLesson(visit, lesson);
    const unfold = () => {
      updateRecord(`practice/${problem.slug}`, { lesson: "asked" });
      workOn(problem);
      address.update({ topic: lesson.topics.find((it) => it.name !== "problem")?.name ?? null });
      this.#show(visit, lesson);
    };
    const basics = html("a", { href: "#view=basics" }, "The basics");
    fill(
      this.element,
      prose(lesson.statement),
      html("p", { class: "faint" }, `Constraints: ${problem.constraints}.`),
      nextSteps(problem),
      html(
        "footer",
        { class: "row spread" },
        html("p", { class: "faint" }, "Stuck? ", basics, " solve Climbing Stairs in four ways."),
        (lesson.intro !== "" || lesson.topics.length > 0) &&
          button("Show the lesson, with the solution", unfold),
      ),
    );
    address.update();
  }

  /**
   * @param {Visit} visit
   * @param {Lesson} lesson
   */
  #showLesson({ address, problem }, { intro, topics }) {
    const wanted = address.get("topic");
    const index = topics.findIndex(({ name }) => name === wanted);
    if (wanted && index < 0) this.#errors.show(`error: this lesson has no topic named ${wanted}`);
    const headings = topics.map(({ title }) => html("h2", { tabindex: -1 }, title));
    const contents = topics.map(({ name, title }) =>
      html("a", { href: linkTo("lessons", problem, { topic: name }) }, title),
    );
    fill(
      this.element,
      this.#errors.element,
      html(
        "div",
        { class: "lesson-body" },
        html(
          "nav",
          { "aria-label": "Topics" },
          html("h2", { class: "eyebrow" }, "In this lesson"),
          contents,
        ),
        html(
          "div",
          { class: "column" },
          prose(intro),
          topics.map(({ body }, index) => html("section", {}, headings[index], prose(body))),
          nextSteps(problem),
        ),
      ),
    );

    // The place is a topic and the pixels past its heading, which other widths change least.
    /** @param {Element | undefined} heading */
    const past = (heading) => (heading ? HEADROOM - heading.getBoundingClientRect().top : scrollY);
    scrollBy(0, (Number(address.get("past")) || 0) - past(headings[index]));
    headings[index]?.focus({ preventScroll: true });
    if (!wanted || index >= 0) address.update();
    let kept = scrollY;
    this.#keepPlace = () => {
      if (scrollY === kept) return;
      kept = scrollY;
      const at = headings.findLastIndex((heading) => past(heading) > -1);
      address.update({
        topic: topics[at]?.name ?? null,
        past: Math.round(past(headings[at])) || null,
      });
    };
  }
}

/** @param {Problem} problem */
function nextSteps(problem) {
  const { title, link } = stepsOf(problem)[1];
  const tryIt = html("a", { href: linkToTry(problem) }, "Try an input of your own");
  return html("div", { class: "onward row" }, onward(title, link), tryIt);
}
