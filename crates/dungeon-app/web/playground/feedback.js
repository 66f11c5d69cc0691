// What comes of running the reader's code: the verdict, as much help as they ask for, and the run.

import { Player } from "web/player/player.js";
import { renumber, sectionsView } from "web/player/verdict.js";
import { Errors } from "web/playground/api.js";
import { linkTo } from "web/playground/catalogue.js";
import { check, watch } from "web/playground/judge.js";
import { movedLines } from "web/playground/lines.js";
import { STAGES as RUNGS } from "web/playground/progress.js";
import { repeatsView } from "web/playground/repeats.js";
import { onward } from "web/playground/steps.js";
import { button, iconButton, ruling } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";
import { Address, hashOf } from "web/shared/store.js";

/** @import { DryRun } from "web/player/playback.js" */
/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Listeners, Progress, Report, Solution } from "web/playground/judge.js" */
/** @import { CodeEditor } from "web/site/editor.js" */

/** The button that asks for each step of help. @type {Record<string, string>} */
const REQUESTS = {
  line: "Give me a hint",
  place: "Where on the line?",
  all: "Show all that was found",
  fix: "Show the mistake and the fix",
};

const STAGES = {
  download: "Fetching Python, which happens only once. If it stalls, press Check again",
  start: "Getting ready",
  judge: "Running your code",
  search: "Preparing hints",
};

/**
 * A verdict that is on show.
 * @typedef {object} Checked
 * @property {Solution} solution
 * @property {Report} report
 * @property {boolean} hints Whether help is on offer.
 * @property {string} reveal The step that was last asked for.
 */

export class Feedback {
  #errors = new Errors();
  #status = html("div", { role: "status", "aria-label": "Verdict" });
  #stale = html(
    "p",
    { class: "faint", hidden: true },
    "You have changed the code since. Check it again.",
  );
  #found = html("div", { class: "column", tabindex: -1, hidden: true });
  #actions = html("div", { class: "actions row" });
  #progress = html("label", { class: "working faint", hidden: true });
  /** @type {Map<string, AbortController>} */
  #running = new Map();
  /** @type {Checked | undefined} */
  #checked;
  /** The verdicts of other drafts. @type {Map<string, Checked | undefined>} */
  #shelf = new Map();
  #draft = "";
  /** @type {Problem | undefined} */
  #problem;
  /** Says that the run in the player is not on the case that failed. */
  #smaller = html("p", { class: "faint" });
  #editor;

  stop = button("Stop", () => this.#stopAll(), { disabled: true });
  player = new Player({
    controls: iconButton("wrong", "Close the player", () => this.#close()),
    notice: this.#smaller,
  });
  element = html("section", { class: "feedback verdict card column", "aria-label": "Result" }, [
    this.#status,
    this.#errors.element,
    this.#stale,
    this.#found,
    this.#progress,
    this.#actions,
  ]);

  /** @param {CodeEditor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  get hasVerdict() {
    return this.#checked !== undefined;
  }

  /**
   * Shows the verdict that a draft last had, with the hints that were asked for.
   * @param {Problem} problem
   * @param {string} draft Its name.
   */
  turnTo(problem, draft) {
    if (draft === this.#draft) return this.noteChange();
    this.#shelf.set(this.#draft, this.#checked);
    [this.#problem, this.#draft] = [problem, draft];
    this.#clear();
    const checked = this.#shelf.get(draft);
    if (checked) this.#show(checked);
  }

  /** @param {boolean} helps Whether to offer a way to begin. */
  sayBlank(helps) {
    const problem = this.#problem;
    this.#clear();
    this.#say("There is no code to check yet. Write your solution inside the function.");
    if (helps && problem?.methods) {
      fill(this.#actions, onward("Find the recurrence first", linkTo("recurrence", problem)));
    }
    this.element.scrollIntoView({ block: "nearest" });
  }

  #clear() {
    this.#stopAll();
    this.#running.clear();
    this.#showProgress(null);
    this.#checked = undefined;
    this.#errors.clear();
    this.#editor.mark([]);
    this.#stale.hidden = this.#found.hidden = this.player.element.hidden = true;
    this.#say("Press Check to try your code on edge cases, random ones and the largest.");
    fill(this.#actions);
  }

  /**
   * @param {Solution} solution
   * @param {boolean} hints
   * @param {(report: Report) => void} onVerdict
   */
  async check(solution, hints, onVerdict) {
    this.#clear();
    this.#say("Checking…");
    /** @param {Report} report */
    const onReport = (report) => {
      const first = !this.#checked;
      const reveal = this.#checked?.reveal ?? report.steps[0].reveal;
      this.#show({ solution, report, hints, reveal });
      if (!first) return;
      this.element.scrollIntoView({ block: "nearest" });
      onVerdict(report);
    };
    await this.#run("check", (listeners) =>
      check({ ...solution, search: hints }, { ...listeners, onReport }),
    );
  }

  /**
   * @param {Solution} solution
   * @param {string} [note]
   */
  watch(solution, note) {
    return this.#run("watch", async (listeners) =>
      this.#play([await watch(solution, listeners)], solution, note),
    );
  }

  /** Says whether the verdict still speaks of the code in the editor, and follows its lines there. */
  noteChange() {
    if (!this.#checked) return;
    const { solution, report, reveal } = this.#checked;
    const { code } = this.#editor;
    this.#stale.hidden = solution.code === code;
    for (const each of this.#actions.querySelectorAll(".repair")) {
      assign(each, { disabled: !this.#stale.hidden });
    }
    const moved = movedLines(solution.code, code);
    const step = report.steps.find((step) => step.reveal === reveal) ?? report.steps[0];
    renumber(this.#found, moved);
    this.#editor.mark(step.lines.flatMap((line) => moved(line) ?? []));
  }

  #stopAll() {
    for (const running of this.#running.values()) running.abort();
  }

  /**
   * Ends any run of the same kind, but lets a search for hints go on while a run is watched.
   * @param {"check" | "watch"} kind
   * @param {(listeners: Listeners) => Promise<unknown>} work
   */
  async #run(kind, work) {
    const running = new AbortController();
    const { signal } = running;
    this.#running.get(kind)?.abort();
    this.#running.set(kind, running);
    this.#errors.clear();
    this.#showProgress({ stage: "start", done: 0, total: 0 });
    const [outcome] = await Promise.allSettled([
      work({ signal, onProgress: (progress) => signal.aborted || this.#showProgress(progress) }),
    ]);
    if (this.#running.get(kind) !== running) return;
    this.#running.delete(kind);
    if (this.#running.size === 0) this.#showProgress(null);
    if (outcome.status === "fulfilled") return;
    if (kind === "check" && !this.#checked) this.#say(signal.aborted ? "Stopped." : "Not checked.");
    if (signal.aborted) return;
    this.#errors.show(outcome.reason);
  }

  /** @param {string} words In place of a verdict. */
  #say(words) {
    fill(this.#status, html("p", { class: "faint" }, words));
  }

  /** @param {Progress | null} progress */
  #showProgress(progress) {
    this.stop.disabled = !progress;
    assign(this.#progress, { hidden: !progress, "aria-busy": progress && "true" });
    if (!progress) return;
    const { stage, done, total } = progress;
    fill(this.#progress, STAGES[stage], html("progress", total ? { value: done, max: total } : {}));
  }

  /** @param {Checked} checked */
  #show(checked) {
    const { report, hints, reveal } = (this.#checked = checked);
    const { steps, repair, input, rung, calls, tiny } = report;
    const at = steps.findIndex((step) => step.reveal === reveal);
    const further = hints ? steps.slice(at + 1) : [];
    // The next step, and the last for those who want it all.
    const hasFix = repair || report.json.mistake;
    const requests = further
      .filter((step) => step === further[0] || step === further.at(-1))
      .map(({ reveal }) =>
        button(REQUESTS[reveal === "all" && hasFix ? "fix" : reveal], () => this.#reveal(reveal)),
      );
    const isAll = hints && reveal === "all";
    const hadFocus = this.#actions.contains(document.activeElement);
    const words = [report.headline, isAll && report.json.mistake].filter(Boolean).join(": ");
    // A screen reader would say it again.
    if (this.#status.textContent !== words) {
      fill(
        this.#status,
        ruling(report.slow && !rung ? "partly" : report.accepted || report.slow, words),
      );
    }
    this.#found.hidden = false;
    fill(
      this.#found,
      report.slow && rung && html("p", {}, "Your recursion is right, and that is the hard part."),
      hints && calls && repeatsView(calls, tiny),
      sectionsView((steps[at] ?? steps[0]).sections),
    );
    fill(
      this.#actions,
      hints && (rung || report.accepted) && this.#wayOn(rung),
      requests,
      isAll &&
        repair &&
        button("Make this change", () => this.#repair(repair), { class: "repair primary" }),
      hints && input && button("Watch this case", () => this.#watchCase(checked), { icon: "play" }),
    );
    if (hadFocus) this.#found.focus({ preventScroll: true });
    this.noteChange();
    this.#editor.scrollToMark();
  }

  /** @param {string | null} rung */
  #wayOn(rung) {
    const problem = this.#problem;
    return problem && rung && RUNGS.indexOf(rung) < problem.methods - 1
      ? onward("Make it better", linkTo("ladder", problem))
      : onward("See what is next", "#view=start");
  }

  /** @param {Checked} checked */
  #watchCase({ solution, report: { followed, runs, input, tiny }, reveal }) {
    if (followed && reveal === "all") return this.#play(runs, solution);
    if (followed) return this.watch({ ...solution, input });
    const note = `That run is too long to follow, so this is your code on ${tiny}.`;
    return this.watch({ ...solution, input: tiny }, note);
  }

  /** @param {string} reveal */
  #reveal(reveal) {
    if (this.#checked) this.#show({ ...this.#checked, reveal });
  }

  /** @param {{line: number, text: string}[]} changes */
  #repair(changes) {
    const lines = this.#editor.code.split("\n");
    for (const { line, text } of changes) lines[line - 1] = text;
    this.#editor.replace(lines.join("\n"));
    this.#editor.element.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {DryRun[]} runs
   * @param {Solution} solution
   * @param {string} [note]
   */
  #play(runs, { language }, note) {
    fill(this.#smaller, note);
    this.player.element.hidden = false;
    this.player.load(runs, new Address(hashOf({ lang: language, step: 1 })));
    this.player.goToStep();
  }

  #close() {
    this.player.element.hidden = true;
    this.#editor.focus();
  }
}
