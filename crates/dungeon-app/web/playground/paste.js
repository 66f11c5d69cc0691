// "I have code that fails": a solution goes on to its problem's page, and any other function is watched.

import { LANGUAGES } from "web/player/listing.js";
import { Player } from "web/player/player.js";
import { ask, Errors, missing } from "web/playground/api.js";
import { bringToEditor } from "web/playground/desk.js";
import { canJudge, runsHere, watch } from "web/playground/judge.js";
import { button, field, menu } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";
import { earlierMenu, offersOf } from "web/shared/earlier.js";
import { Address, hashOf, Piece, readRecord, updateRecord, wipesOut } from "web/shared/store.js";

/** @import { Catalogue } from "web/playground/catalogue.js" */
/** @import { CodeEditor } from "web/site/editor.js" */

export const PASTED = "draft/pasted";
const CODE = new Piece(PASTED, "code");

/** A paste sets the menu to the first language whose sign it has. @type {[string, RegExp][]} */
const SIGNS = [
  ["python", /^\s*def \w+\(/m],
  ["cpp", /vector<|public:|#include/],
  ["rust", /\bfn \w+\(/],
  ["go", /^func /m],
  ["java", /\b(public|static) [\w<>[\]]+ \w+\(/],
  ["typescript", /\w: (number|string)\b/],
  ["javascript", /\bfunction\b|=>/],
];

export class Paste {
  #errors = new Errors();
  #status = html("p", { role: "status" });
  #player = new Player({});
  #languages = menu(
    "Language",
    Object.entries(LANGUAGES).map(([value, { title }]) => ({ value, label: title })),
    () => this.#open(),
  );
  #problems = menu("Problem", [], () => {});
  #input = html("textarea", {
    ...{ rows: 1, spellcheck: "false", autocapitalize: "none" },
    oninput: () => updateRecord(PASTED, { input: this.#input.value }),
  });
  #arguments = html(
    "div",
    { class: "column", hidden: true },
    field("Its arguments", this.#input),
    html(
      "div",
      {},
      button("Watch it run", () => this.#find(true), { icon: "play" }),
    ),
  );
  #card = html("section", { class: "paste desk card column" });
  element = html(
    "div",
    { class: "coding column" },
    html("h1", { class: "spoken" }, "Your code"),
    this.#card,
    this.#player.element,
  );
  /** @type {CodeEditor | undefined} */
  #editor;
  #running = new AbortController();
  #catalogue;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#catalogue = catalogue;
    this.#player.element.hidden = true;
  }

  async enter() {
    if (!canJudge) return void fill(this.#card, commandAdvice("solution.py"));
    fill(
      this.#problems,
      html("option", { value: "" }, "Tell from the function's name"),
      this.#catalogue.all.map(({ slug, title }) => html("option", { value: slug }, title)),
    );
    if (this.#editor) return;
    fill(this.#card, this.#errors.element);
    await this.#errors.attempt(async () => {
      const { CodeEditor } = await import("web/site/editor.js").catch(() => missing("the editor"));
      this.#editor ??= this.#furnish(CodeEditor);
      this.#languages.value = readRecord(PASTED).get("lang") ?? "python";
      this.#input.value = readRecord(PASTED).get("input") ?? "";
      this.#editor.open(CODE.text ?? "", this.#languages.value);
    });
  }

  /** @param {typeof CodeEditor} Editor */
  #furnish(Editor) {
    const editor = new Editor(
      { "aria-label": "Your code" },
      (code) => this.#save(code),
      () => this.#find(false),
    );
    /** @param {string} code */
    const sample = (code) => code.trim().replace(/\s+/g, " ") || null;
    fill(
      this.#card,
      html("h2", {}, "Paste your code"),
      html(
        "p",
        {},
        "A solution to one of the problems here is checked, and gets the smallest input that breaks ",
        "it. Any other function can be watched, with its calls and its tables.",
      ),
      editor.element,
      html(
        "div",
        { class: "row ends" },
        button("Find the fault", () => this.#find(false), { class: "primary" }),
        field("Language", this.#languages),
        field("Problem", this.#problems),
        earlierMenu(() => offersOf(CODE, "Code", sample, (code) => editor.replace(code))),
      ),
      this.#status,
      this.#arguments,
      this.#errors.element,
    );
    return editor;
  }

  #open() {
    updateRecord(PASTED, { lang: this.#languages.value });
    this.#editor?.open(this.#editor.code, this.#languages.value);
  }

  /** @param {string} code */
  #save(code) {
    const before = CODE.text ?? "";
    if (wipesOut(before, code)) CODE.replace(code);
    else CODE.update(code);
    const [language] = (wipesOut(code, before) && SIGNS.find(([, it]) => it.test(code))) || [];
    if (!language || language === this.#languages.value) return;
    this.#languages.value = language;
    // The editor is still in the middle of this change.
    setTimeout(() => this.#open());
  }

  /** @param {boolean} run Whether a function of no problem is to be run, or first asked about. */
  async #find(run) {
    const [language, code] = [this.#languages.value, unindented(this.#editor?.code ?? "")];
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    this.#player.element.hidden = true;
    if (!code.trim()) return void fill(this.#status, "Paste a function first.");
    assign(fill(this.#status, "Reading it…"), { "aria-busy": "true" });
    try {
      this.#errors.clear();
      const slug = this.#problems.value;
      const found = slug ? { problem: slug } : await ask("identify", { language, code });
      const problem = found.problem && this.#catalogue.named(found.problem);
      this.#arguments.hidden = problem || !runsHere(language);
      if (problem) {
        fill(this.#status);
        return bringToEditor(problem, language, code, { check: true });
      }
      if (!runsHere(language)) {
        return void fill(this.#status, commandAdvice(`solution.${LANGUAGES[language].extension}`));
      }
      const words = `${found.name} is not the function of any problem here, so there are no answers to hold it against. If it solves one, choose that above. Or give it arguments, and watch it run.`;
      this.#input.placeholder = found.form;
      const input = this.#input.value.trim();
      if (run && input) {
        fill(this.#status, language === "python" ? "Starting Python, and running it…" : "Running…");
        const played = await watch({ problem: null, language, code, input }, { signal });
        this.#player.element.hidden = false;
        this.#player.load([played], new Address(hashOf({ lang: language, step: 1 })));
        this.#player.goToStep();
      } else {
        this.#input.focus();
      }
      fill(this.#status, words);
    } catch (error) {
      if (signal.aborted) return;
      fill(this.#status);
      this.#errors.show(error);
    } finally {
      if (!signal.aborted) assign(this.#status, { "aria-busy": null });
    }
  }
}

/**
 * A method that was copied out of its class keeps an indentation that Python refuses.
 * @param {string} code
 */
function unindented(code) {
  const margin = code.match(/^[ \t]*(?=\S)/m)?.[0];
  return code.replace(new RegExp(`^${margin ?? ""}`, "gm"), "");
}

/** @param {string} file */
function commandAdvice(file) {
  const here = canJudge ? "This page runs Python and JavaScript." : "This server runs no code.";
  return html(
    "span",
    {},
    `${here} On your own computer, `,
    ...[html("code", {}, `dungeon check ${file}`), " checks a solution, and "],
    ...[html("code", {}, `dungeon explain --code ${file} INPUT`), " plays any function."],
  );
}
