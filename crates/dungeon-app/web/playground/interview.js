// A rehearsal of the lesson's interview: the plan, the clock, the follow-ups and the debrief.
//
// Its record holds moments and never a running count, so a reload loses no time. A stage ends when
// the reader says so, or else at its minute in the plan: time that is saved carries over.

import { linkTo } from "web/playground/catalogue.js";
import { achieve, workOn } from "web/playground/progress.js";
import { prose, proseTable } from "web/playground/prose.js";
import { button, ruling } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";
import { offersOf } from "web/shared/earlier.js";
import { Piece, readRecord, updateRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Brief } from "web/playground/code.js" */
/** @import { Changes } from "web/shared/store.js" */

const MINUTE_MS = 60_000;

export class Interview {
  #clock = html("strong", { class: "clock", role: "timer" });
  /** It stays in place, so that a screen reader says each new prompt. */
  #prompt = html("div", { class: "prompt", "aria-live": "polite" });
  #head = html("div", { class: "row spread" });
  #body = html("div", { class: "column" });
  element = html(
    "section",
    { class: "interview card column", "aria-label": "Interview", tabindex: -1 },
    [this.#head, this.#prompt, this.#body],
  );
  #stageOnShow = -1;
  #problem;
  #brief;
  #onStart;

  /**
   * @param {Problem} problem
   * @param {Brief} brief
   * @param {() => void} onStart
   */
  constructor(problem, brief, onStart) {
    this.#problem = problem;
    this.#brief = brief;
    this.#onStart = onStart;
    this.record = `interview/${problem.slug}`;
    this.#draw();
  }

  get started() {
    return this.#number("start") !== undefined;
  }

  /** Whether the clock is running. */
  get timed() {
    return this.started && this.#stage() >= 0;
  }

  tick() {
    if (!this.started) return;
    const stage = this.#stage();
    if (stage !== this.#stageOnShow) this.#draw();
    else if (stage >= 0) fill(this.#clock, onTheClock(this.#ends()[stage] - this.#elapsed() + 999));
  }

  /** @returns {(verdict: {accepted: boolean, headline: string}) => void} Keeps its verdict. */
  countCheck() {
    const at = this.#elapsed();
    return ({ accepted, headline }) => {
      const checks = (this.#number("checks") ?? 0) + 1;
      const first = this.#number("accepted") ?? (accepted ? at : null);
      this.#update({ checks, verdict: headline, accepted: first });
    };
  }

  /** @param {() => void} onRestore */
  earlier(onRestore) {
    const rehearsal = new Piece(this.record);
    /** @param {string} record */
    const outcome = (record) => new URLSearchParams(record).get("verdict") ?? "Not checked";
    return offersOf(rehearsal, "A whole rehearsal", outcome, (record) => {
      rehearsal.replace(record);
      onRestore();
    });
  }

  /** @param {string} field */
  #number(field) {
    const value = parseInt(readRecord(this.record).get(field) ?? "");
    return Number.isNaN(value) ? undefined : value;
  }

  #elapsed() {
    return Date.now() - (this.#number("start") ?? 0);
  }

  /** When each stage ends, in milliseconds from the start. */
  #ends() {
    let planned = 0;
    return this.#brief.stages.map(({ minutes }, stage) => {
      planned += minutes * MINUTE_MS;
      return this.#number(`end${stage}`) ?? planned;
    });
  }

  /** -1 once the last has ended. */
  #stage() {
    return this.#ends().findIndex((end) => end > this.#elapsed());
  }

  /** -1 once all have been marked. */
  #followUp() {
    const marks = readRecord(this.record);
    return this.#brief.followUps.findIndex((_, index) => !marks.has(`knew${index}`));
  }

  /** @param {Changes} changes */
  #update(changes) {
    updateRecord(this.record, changes);
    workOn(this.#problem);
    if (this.#followUp() < 0 && !this.timed) {
      const accepted = this.#number("accepted");
      achieve(this.#problem, "interview", accepted === undefined ? "done" : onTheClock(accepted));
    }
    this.#draw();
  }

  #start() {
    new Piece(this.record).replace(`start=${Date.now()}`);
    this.#draw();
    this.#onStart();
  }

  #draw() {
    const hadFocus = this.element.contains(document.activeElement);
    const stage = (this.#stageOnShow = this.#stage());
    const followUp = this.#followUp();
    assign(this.element, { "data-timed": this.timed });
    if (!this.started) this.#drawPlan();
    else if (stage >= 0) this.#drawStage(stage);
    else if (followUp >= 0) this.#drawFollowUp(followUp);
    else this.#drawDebrief();
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  #drawPlan() {
    const { stages } = this.#brief;
    const total = stages.reduce((sum, { minutes }) => sum + minutes, 0);
    fill(this.#head, html("h2", {}, `A ${total}-minute interview`));
    fill(
      this.#prompt,
      "Think aloud, as you would to an interviewer. There are no hints, and your practice draft stays as it is. ",
      "Follow-up questions and a debrief come after the clock.",
    );
    fill(
      this.#body,
      proseTable(
        ["Stage", "What to do"],
        stages.map(({ name, minutes, prompt }) => [`${name}, ${minutes}\u00a0min`, prompt]),
      ),
      html(
        "div",
        {},
        button("Start the clock", () => this.#start(), { class: "primary" }),
      ),
    );
  }

  /** @param {number} current */
  #drawStage(current) {
    const { stages } = this.#brief;
    const names = stages.map(({ name }, stage) =>
      html("li", { "aria-current": stage === current && "step" }, name),
    );
    /** @param {number} last Every stage up to this one ends now. */
    const end = (last) => {
      const fields = stages.map((_, stage) => [`end${stage}`, this.#elapsed()]);
      this.#update(Object.fromEntries(fields.slice(this.#stage(), last + 1)));
    };
    const next = stages[current + 1];
    fill(
      this.#head,
      html(
        "div",
        { class: "row" },
        this.#clock,
        html("span", { class: "faint" }, "left in this stage"),
        html("ol", { class: "stages" }, names),
      ),
      html(
        "div",
        { class: "row" },
        next && button(`Next: ${next.name}`, () => end(current)),
        button("Finish", () => end(stages.length)),
      ),
    );
    fill(this.#prompt, html("b", {}, `${stages[current].name}. `), stages[current].prompt);
    fill(this.#body);
    this.tick();
  }

  /** @param {number} index */
  #drawFollowUp(index) {
    const { followUps } = this.#brief;
    const { question, answer } = followUps[index];
    /** @type {(label: string, knew: number) => Element} */
    const mark = (label, knew) => button(label, () => this.#update({ [`knew${index}`]: knew }));
    fill(this.#head, html("h2", {}, `Follow-up ${index + 1} of ${followUps.length}`));
    fill(this.#prompt, html("b", {}, question), " Answer aloud first.");
    fill(
      this.#body,
      this.#number("open") === index
        ? [
            prose(answer),
            html("div", { class: "row" }, mark("I had that", 1), mark("I missed it", 0)),
          ]
        : html(
            "div",
            {},
            button("Show an answer", () => this.#update({ open: index })),
          ),
    );
  }

  #drawDebrief() {
    const [problem, { stages, followUps }, ends] = [this.#problem, this.#brief, this.#ends()];
    const [accepted, checks] = [this.#number("accepted"), this.#number("checks")];
    const missed = followUps.filter((_, index) => !this.#number(`knew${index}`));
    const hasModels = stages.some(({ model }) => model);
    const rows = stages.map(({ name, minutes, model }, stage) => [
      name,
      onTheClock(minutes * MINUTE_MS),
      onTheClock(ends[stage] - (ends[stage - 1] ?? 0)) +
        (this.#number(`end${stage}`) === undefined ? ", ran out" : ""),
      ...(model ? [model] : []),
    ]);
    /** @type {(label: string, topic: string) => Element} */
    const reread = (label, topic) =>
      html("a", { href: linkTo("lessons", problem, { topic }) }, label);
    const tries = checks === 1 ? "1 check" : `${checks} checks`;
    fill(
      this.#head,
      html("h2", {}, "Debrief"),
      html(
        "div",
        { class: "row" },
        html("span", { class: "faint" }, "This one will be kept under “Earlier”."),
        button("Rehearse again", () => this.#start()),
      ),
    );
    fill(
      this.#prompt,
      checks
        ? ruling(
            accepted !== undefined,
            accepted === undefined
              ? `${readRecord(this.record).get("verdict")}, after ${tries}. Check again for hints.`
              : `Accepted at ${onTheClock(accepted)}, with ${tries} in all.`,
          )
        : "No code was checked here on the clock.",
    );
    fill(
      this.#body,
      proseTable(["Stage", "Plan", "You", ...(hasModels ? ["What to say"] : [])], rows),
      html(
        "p",
        {},
        `You had ${followUps.length - missed.length} of ${followUps.length} follow-ups. `,
        "Compare what you said with the lesson: ",
        [reread("the recurrence", "recurrence"), ", ", reread("the usual mistakes", "mistakes")],
        missed.length > 0 && [", ", reread("the follow-ups", "follow-ups")],
        ".",
      ),
    );
  }
}

/** @param {number} milliseconds */
function onTheClock(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
