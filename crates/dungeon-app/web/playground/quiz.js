// The questions of `dungeon quiz`, one at a time. The command marks them.

import { ask, Errors, freshSeed } from "web/playground/api.js";
import { chip, linkTo } from "web/playground/catalogue.js";
import { achieve, workOn } from "web/playground/progress.js";
import { prose } from "web/playground/prose.js";
import { button, copyLinkButton, ruling } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";
import { earlierMenu, followLink, offersOf } from "web/shared/earlier.js";
import { Address, hashOf, Piece, readRecord, updateRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Visit } from "web/playground/main.js" */
/** @typedef {{kind: string, difficulty: string, prompt: string, choices: string[], hint: string}} Question */
/** @typedef {{right: boolean, answer: string, mistake: string | null, solution: string}} Grade */
/** @typedef {{right: number, asked: number, reread: {topic: string, title: string}[]}} Score */

/**
 * @typedef {object} Round
 * @property {Problem} problem
 * @property {number} seed
 * @property {Question[]} questions
 * @property {string} record The name of its progress in the store: `3=right` or `3=wrong` marks a
 *   question, `reply3` is what was entered, and `open=3` says that its solution is being read.
 */

export class Quiz {
  #errors = new Errors();
  #tools = html("div", { class: "tools row" });
  #progress = html("div", { class: "progress", role: "img" });
  #body = html("div", { class: "column" });
  /** @type {Round | undefined} */
  #round;
  #earlier = earlierMenu(() => (this.#round ? this.#earlierRounds(this.#round) : []));
  element = html("section", { class: "quiz card column" }, [
    this.#tools,
    this.#progress,
    this.#body,
    this.#errors.element,
  ]);

  /** @param {Visit} visit */
  async enter({ address, problem }) {
    const seed = address.get("seed") ?? `${freshSeed()}`;
    const valid = /^\d{1,15}$/.test(seed);
    const another = () => {
      location.hash = hashOf({ view: "quiz", problem: problem.slug, seed: freshSeed() });
    };
    fill(
      this.#tools,
      button("New round", another, { icon: "dice" }),
      valid && copyLinkButton(() => address.link()),
      valid && this.#earlier,
    );
    this.#round = undefined;
    fill(this.#body);
    this.#progress.hidden = true;
    if (!valid) {
      return this.#errors.show(
        `error: the link's seed must be a whole number of at most 15 digits, not ${seed}; ` +
          "mend it, or press “New round”",
      );
    }
    address.update({ seed });
    const record = recordOf(problem, seed);
    await this.#next((this.#round = { problem, seed: Number(seed), questions: [], record }));
  }

  /**
   * The other rounds that were begun, and other tries at this one.
   * @param {Round} round
   */
  #earlierRounds(round) {
    const { problem, record } = round;
    const marks = new Piece(record);
    /** @param {string} hash */
    const standing = (hash) =>
      tally(new Piece(recordOf(problem, new Address(hash).get("seed"))).text);
    return [
      ...offersOf(new Piece(`quiz/${problem.slug}`), "Another round", standing, followLink),
      ...offersOf(marks, "These questions", tally, (text) => {
        marks.replace(text);
        this.#next(round);
      }),
    ];
  }

  /**
   * Shows where the round stands.
   * @param {Round} round
   */
  async #next(round) {
    const hadFocus = this.#body.contains(document.activeElement);
    fill(this.#body);
    this.#errors.clear();
    try {
      const asked = { problem: round.problem.slug, seed: round.seed };
      if (round.questions.length === 0) round.questions = await ask("quiz", asked);
      const results = resultsOf(round);
      const open = parseInt(readRecord(round.record).get("open") ?? "");
      const index = results[open] === undefined ? results.indexOf(undefined) : open;
      const body =
        index >= 0
          ? await this.#question(round, index, index === open)
          : this.#score(round, await ask("score", { ...asked, results }));
      if (round !== this.#round) return;
      this.#showProgress(round);
      fill(this.#body, body);
      if (hadFocus) body.focus({ preventScroll: true });
      // The last question's solution may have been read far down the page.
      if (this.#progress.getBoundingClientRect().top < 0) this.#progress.scrollIntoView();
    } catch (error) {
      if (round !== this.#round) return;
      this.#errors.show(error);
      const retry = button("Try again", () => this.#next(round));
      fill(this.#body, html("div", {}, retry));
    }
  }

  /**
   * @param {Round} round
   * @param {number} index
   * @param {boolean} answered
   */
  async #question(round, index, answered) {
    const { problem, seed, questions, record } = round;
    const { kind, difficulty, prompt, choices, hint } = questions[index];
    const entered = readRecord(record).get(`reply${index}`);
    const reply = () => /** @type {string | null} */ (new FormData(form).get("reply"));
    const refusal = new Errors();
    const hinted = html("div", { class: "note", hidden: true }, prose(hint));
    const actions = html(
      "div",
      { class: "row" },
      html("button", { class: "primary" }, "Check"),
      button("Hint", () => (hinted.hidden = false)),
      button("Skip", () => send(null)),
    );
    const controls = html(
      "fieldset",
      { class: "column", "aria-label": "Your answer" },
      html("div", { class: "choices" }, replyInputs(choices, entered)),
      refusal.element,
      html("div", { "aria-live": "polite" }, hinted),
      actions,
    );
    const outcome = html("div", { class: "outcome column", tabindex: -1, hidden: true });

    /** @param {string | null} reply */
    const send = async (reply) => {
      const focused = /** @type {HTMLElement} */ (document.activeElement);
      controls.disabled = true;
      const marked = await refusal.attempt(async () => {
        /** @type {Grade} */
        const grade = await ask("grade", { problem: problem.slug, seed, index, reply });
        // Another tab may have been first.
        if (resultsOf(round)[index] === undefined) {
          const mark = grade.right ? "right" : "wrong";
          updateRecord(record, { [index]: mark, [`reply${index}`]: reply, open: index });
          workOn(problem);
        }
        fill(outcome, explanation(grade, reply === null), this.#nextButton(round, index));
      });
      controls.disabled = actions.hidden = marked;
      outcome.hidden = !marked;
      if (!form.isConnected) return;
      this.#showProgress(round);
      // Not the button, which a second Enter would press before the solution is read.
      if (marked) return outcome.focus();
      focused.focus();
      refusal.element.scrollIntoView({ block: "nearest" });
    };
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      send(reply());
    };
    const oninput = () => updateRecord(record, { [`reply${index}`]: reply() });

    const form = html(
      "form",
      { class: "column", tabindex: -1, onsubmit, oninput },
      html(
        "div",
        { class: "row" },
        html("h2", {}, `Question ${index + 1} of ${questions.length}`),
        chip(difficulty),
        chip(kind),
      ),
      prose(prompt),
      controls,
      outcome,
    );
    if (answered) await send(entered);
    return form;
  }

  /**
   * @param {Round} round
   * @param {number} index
   */
  #nextButton(round, index) {
    const results = resultsOf(round);
    const isLast = !results.includes(undefined);
    const next = () => {
      updateRecord(round.record, { open: null, [`reply${index}`]: null });
      const score = `${results.filter(Boolean).length} of ${results.length}`;
      if (isLast) achieve(round.problem, "quiz", score);
      this.#next(round);
    };
    const label = isLast ? "See the score" : "Next question";
    return html("div", {}, button(label, next, { class: "primary" }));
  }

  /**
   * @param {Round} round
   * @param {Score} score
   */
  #score(round, { right, asked, reread }) {
    const links = reread.map(({ topic, title }) =>
      html("li", {}, html("a", { href: linkTo("lessons", round.problem, { topic }) }, title)),
    );
    const again = () => {
      new Piece(round.record).replace(null);
      this.#next(round);
    };
    return html(
      "div",
      { class: "column", tabindex: -1 },
      html("div", { class: "figure" }, html("strong", {}, `${right} of ${asked}`), "right"),
      links.length > 0
        ? html("div", {}, "Worth reading again:", html("ul", {}, links))
        : "Nothing to read again.",
      html(
        "div",
        { class: "row" },
        button("Try these questions again", again),
        html("a", { href: "#view=start" }, "See what is next"),
      ),
    );
  }

  /** @param {Round} round */
  #showProgress(round) {
    const results = resultsOf(round);
    const count = (/** @type {boolean} */ right) => results.filter((it) => it === right).length;
    const marks = results.map((right) =>
      right === undefined
        ? html("i")
        : html("i", { class: right ? "right" : "wrong" }, right ? "✓" : "✕"),
    );
    this.#progress.ariaLabel = `${count(true)} right and ${count(false)} wrong so far`;
    fill(this.#progress, marks).hidden = false;
  }
}

/**
 * @param {Problem} problem
 * @param {string | null} seed
 */
function recordOf({ slug }, seed) {
  return `quiz/${slug}/${Number(seed)}`;
}

/**
 * How a round stands, or `null` if it was never begun.
 * @param {string | null} record
 */
function tally(record) {
  const fields = [...new URLSearchParams(record ?? "")];
  const marks = fields.filter(([field]) => /^\d+$/.test(field));
  const right = marks.filter(([, mark]) => mark === "right");
  return record ? `${marks.length} answered, ${right.length} right` : null;
}

/**
 * Whether each question was answered rightly, if it has been answered.
 * @param {Round} round
 */
function resultsOf({ questions, record }) {
  const marks = readRecord(record);
  return questions.map((_, at) =>
    marks.has(`${at}`) ? marks.get(`${at}`) === "right" : undefined,
  );
}

/**
 * @param {Grade} grade
 * @param {boolean} skipped
 */
function explanation({ right, answer, mistake, solution }, skipped) {
  return [
    ruling(right, right ? "Right." : skipped ? "Skipped." : "Not quite."),
    mistake && html("div", { class: "note" }, prose(mistake)),
    !right &&
      html("div", { class: "right-answer" }, html("strong", {}, "Right answer:"), prose(answer)),
    prose(solution),
  ];
}

/**
 * @param {string[]} choices None for a reply that is typed.
 * @param {string | null} entered
 */
function replyInputs(choices, entered) {
  const shared = { name: "reply", required: true };
  if (choices.length === 0) {
    return [
      html("input", {
        ...shared,
        value: entered,
        autocomplete: "off",
        placeholder: "Your answer",
        "aria-label": "Your answer",
      }),
    ];
  }
  return choices.map((choice, index) => {
    const letter = String.fromCharCode("a".charCodeAt(0) + index);
    return html(
      "label",
      {},
      html("input", { ...shared, type: "radio", value: letter, checked: letter === entered }),
      html("b", {}, letter),
      prose(choice),
    );
  });
}
