// The Code view: a problem's statement beside the reader's own solution, as practice or an interview.

import { LANGUAGES } from "web/player/listing.js";
import { ask, Errors, Latest, missing } from "web/playground/api.js";
import { Desk } from "web/playground/desk.js";
import { Interview } from "web/playground/interview.js";
import { canJudge, runsHere } from "web/playground/judge.js";
import { ladderItems } from "web/playground/ladder.js";
import { achieve, isSolved } from "web/playground/progress.js";
import { prose } from "web/playground/prose.js";
import { button, menu } from "web/shared/controls.js";
import { fill, html, save } from "web/shared/dom.js";
import { earlierMenu } from "web/shared/earlier.js";
import { Address, declarationOf, hashOf, readRecord, updateRecord } from "web/shared/store.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Task } from "web/playground/desk.js" */
/** @import { Visit } from "web/playground/main.js" */
/** @import { CodeEditor } from "web/site/editor.js" */

/**
 * @typedef {object} Brief
 * @property {string} statement HTML.
 * @property {{minutes: number, name: string, prompt: string, model: string | null}[]} stages An
 *   interview's. `model` is what a good candidate says about this problem.
 * @property {{question: string, answer: string}[]} followUps Each answer is HTML.
 */

const MODES = ["practice", "interview"];
const TICK_MS = 250;

export class Code {
  /** @type {Visit | undefined} */
  #visit;
  /** @type {Interview | null} */
  #interview = null;
  /** It is made once the editor has been fetched. @type {Desk | undefined} */
  #desk;
  /** @type {Latest<() => void>} */
  #loading = new Latest(
    (show) => show(),
    (error) => {
      this.#errors.show(error);
      this.#body.hidden = true;
    },
  );

  #errors = new Errors();
  #ladder = html("ol", { class: "ladder card", "aria-label": "Your ladder" });
  #languages = menu(
    "Language",
    Object.entries(LANGUAGES).map(([value, { title }]) => ({ value, label: title })),
    (lang) => {
      updateRecord("settings", { lang });
      this.#go({ lang, mode: this.#visit?.address.get("mode") ?? null });
    },
  );
  #rehearsal = html("div", { class: "rehearsal" });
  #statement = html("details", { class: "statement card" });
  #tools = html(
    "div",
    { class: "row" },
    earlierMenu(() => [
      ...(this.#desk?.earlier() ?? []),
      ...(this.#interview?.earlier(() => this.#reopen()) ?? []),
    ]),
  );
  #toolbar = html("div", { class: "row spread" }, this.#languages, this.#tools);
  #command = html("div", { class: "column" });
  #writing = html("section", { class: "writing card column" }, this.#toolbar, this.#command);
  #work = html("div", { class: "work" }, this.#ladder, this.#statement, this.#writing);
  #body = html("div", { class: "column", hidden: true }, this.#rehearsal, this.#work);
  element = html("div", { class: "coding column" }, this.#errors.element, this.#body);

  constructor() {
    addEventListener("advance", () => this.#showLadder());
    setInterval(() => this.#interview?.tick(), TICK_MS);
  }

  /** @param {Visit} visit */
  enter(visit) {
    const { address, problem } = (this.#visit = visit);
    const mode = modeOf(visit);
    const wanted = address.get("lang") ?? "";
    const language = Object.hasOwn(LANGUAGES, wanted) ? wanted : usualLanguage(problem, mode);
    this.#languages.value = language;
    this.#errors.clear();
    return this.#loading.ask(async () => {
      if (!MODES.includes(mode)) {
        throw new Error(`error: the link's mode is ${mode}; write practice or interview`);
      }
      const [brief, written] = await Promise.all([
        ask("brief", { problem: problem.slug }),
        runsHere(language) ? fetchEditor(problem, language) : null,
      ]);
      return () => {
        address.update({ lang: language, mode: address.get("mode") && mode });
        this.#show(visit, brief, written);
      };
    });
  }

  /**
   * A new entry in the history, so that Back finds any code that a link had brought.
   * @param {{lang?: string, mode: string | null}} fields
   */
  #go(fields) {
    location.hash = hashOf({ view: "code", problem: this.#visit?.problem.slug ?? null, ...fields });
  }

  #showLadder() {
    const isClimbing = this.#visit && !this.#interview && runsHere(this.#languages.value);
    const items = isClimbing && this.#visit ? ladderItems(this.#visit.problem) : [];
    fill(this.#ladder, items).hidden = items.length === 0;
  }

  /** Shows a rehearsal that has been brought back, in its own language. */
  #reopen() {
    if (!this.#visit) return;
    this.#visit.address.update({ lang: null, code: null });
    this.enter(this.#visit);
  }

  /**
   * @param {Visit} visit
   * @param {Brief} brief
   * @param {Awaited<ReturnType<typeof fetchEditor>> | null} written `null` for the command's languages.
   */
  #show({ address, problem }, brief, written) {
    const setOut = () => {
      this.#work.hidden = interview?.started === false;
      this.#statement.open = true;
      this.#desk?.close();
      if (!written) return;
      const task = { problem, address, interview, ...written.task };
      this.#desk ??= this.#furnish(written.Editor, task);
      this.#desk.open(task);
      if (this.#desk.feedback.hasVerdict) this.#statement.open = false;
    };
    const isInterview = address.get("mode") === "interview";
    const interview = (this.#interview = isInterview
      ? new Interview(problem, brief, setOut)
      : null);
    fill(this.#rehearsal, interview?.element).hidden = !interview;
    fill(
      this.#statement,
      html("summary", {}, "The problem"),
      prose(brief.statement),
      html("p", { class: "faint" }, `Constraints: ${problem.constraints}.`),
    );
    const advice = !written && commandAdvice(problem, this.#languages.value, address.get("code"));
    fill(this.#command, advice).hidden = !advice;
    this.#tools.hidden = !written && !interview;
    this.#body.hidden = false;
    this.#showLadder();
    setOut();
  }

  /**
   * @param {typeof CodeEditor} Editor
   * @param {Task} task
   */
  #furnish(Editor, task) {
    // The verdict takes the statement's place beside the editor.
    const desk = new Desk(Editor, task, () => (this.#statement.open = false));
    this.#tools.append(desk.tools);
    this.#writing.append(desk.element);
    this.#work.append(desk.feedback.element);
    this.#body.append(desk.feedback.player.element);
    return desk;
  }
}

/**
 * Code in the address that is not the rehearsal's own is a link's, which only practice can show.
 * @param {Visit} visit
 */
function modeOf({ address, problem }) {
  const [mode, code] = [address.get("mode") ?? "practice", address.get("code")];
  const own = readRecord(`interview/${problem.slug}`).get(address.get("lang") ?? "");
  return mode === "interview" && code !== null && code !== own ? "practice" : mode;
}

/**
 * One in which this mode has code, or else the one last used.
 * @param {Problem} problem
 * @param {string} mode
 */
function usualLanguage({ slug }, mode) {
  const left = new Address(Address.saved(`code/${slug}`) ?? "").get("lang") ?? "";
  // Code in the command's languages is on the reader's own computer.
  if (Object.hasOwn(LANGUAGES, left) && !runsHere(left)) return left;
  const drafts = readRecord(`${mode === "interview" ? "interview" : "draft"}/${slug}`);
  const languages = [left, readRecord("settings").get("lang"), "python", "javascript"].filter(
    runsHere,
  );
  return languages.find((it) => drafts.has(it)) ?? languages[0] ?? "python";
}

/**
 * @param {Problem} problem
 * @param {Task["language"]} language
 */
async function fetchEditor({ slug }, language) {
  const [{ CodeEditor }, starter] = await Promise.all([
    import("web/site/editor.js").catch(() => missing("the editor")),
    ask("starter", { problem: slug, language }),
  ]);
  return { Editor: CodeEditor, task: { language, starter: `${starter}` } };
}

/**
 * @param {Problem} problem
 * @param {string} language
 * @param {string | null} linked Code that came in the link.
 */
function commandAdvice(problem, language, linked) {
  const { title, extension } = LANGUAGES[language];
  const file = `solution.${extension}`;
  const flag = problem.folder ? ` --problem ${problem.folder}` : "";
  const code = linked ?? readRecord(`draft/${problem.slug}`).get(language);
  const toml = declarationOf(problem.slug);
  const solved = html("input", {
    type: "checkbox",
    checked: isSolved(problem),
    onchange: () => achieve(problem, "solved", solved.checked ? language : null),
  });
  return [
    html(
      "p",
      {},
      canJudge ? "This page runs Python and JavaScript." : "This server runs no code.",
      ` The dungeon command checks ${title} on your own computer.`,
    ),
    toml &&
      html(
        "div",
        { class: "row" },
        button("Save problem.toml", () => save(new Blob([toml]), "problem.toml"), { icon: "save" }),
        `in a new folder, ${problem.folder}`,
      ),
    code
      ? html(
          "div",
          { class: "row" },
          button(`Save ${file}`, () => save(new Blob([code]), file), { icon: "save" }),
        )
      : [
          html("p", {}, "Make a starter, and fill it in:"),
          html("pre", {}, `dungeon new ${file} --problem ${problem.folder ?? problem.slug}`),
        ],
    html("p", {}, "Then look for a small input that breaks it, with hints a step at a time:"),
    html("pre", {}, `dungeon check ${file}${flag} --hint`),
    code && html("p", {}, linked ? "The link brought this code:" : "Your draft:"),
    code && html("pre", {}, code),
    html("label", { class: "row" }, solved, "My solution is accepted"),
  ].flat();
}
