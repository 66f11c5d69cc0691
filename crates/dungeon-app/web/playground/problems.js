// Any problem but the Dungeon Game: an input, its answer and witness, and the dry runs.

import { Player } from "web/player/player.js";
import { AnswerBox } from "web/playground/answer.js";
import { ask, Errors, freshSeed, Latest, Refusal, upload } from "web/playground/api.js";
import { fileButton, onFileDropped } from "web/playground/importer.js";
import { ReadingOptions } from "web/playground/options.js";
import { Spoiler } from "web/playground/steps.js";
import { button, iconButton } from "web/shared/controls.js";
import { assign, fill, grouped, html } from "web/shared/dom.js";
import { earlierMenu, offersOf } from "web/shared/earlier.js";
import { Address, Piece, wipesOut } from "web/shared/store.js";

/** @import { DryRun } from "web/player/playback.js" */
/** @import { InitialState, Visit } from "web/playground/main.js" */
/** @import { Version } from "web/shared/store.js" */

/**
 * @typedef {object} Solution
 * @property {string} input As LeetCode would show it.
 * @property {string} answer A string, since it may have any number of digits.
 * @property {string} headline
 * @property {string[]} steps
 * @property {string[]} notes
 * @property {boolean} namesField Whether a note advises one of the fields for reading.
 * @property {DryRun[]} runs One for each method.
 * @property {string | null} noRun Why there are none.
 */

/** Half-typed input is seldom worth an error. */
const TYPING_PAUSE_MS = 350;

export class Problems {
  #errors = new Errors();
  #heading = html("div", { class: "column" });
  #answer = new AnswerBox(() => (this.#player.element.inert = true));
  #noRun = html("p", { class: "faint" });
  #player = new Player({ notice: this.#noRun });
  #spoiler = new Spoiler(this.#player.element, "Watch it being solved");
  #typing = 0;
  #address = new Address("");
  /** Where the input came from, until it is changed. @type {File | undefined} */
  #file;
  /** What a run of Undos has yet to go back through. @type {Version[] | undefined} */
  #undos;
  #options = new ReadingOptions({ walls: false });
  #input = html("textarea", {
    rows: 3,
    spellcheck: "false",
    "aria-label": "Input",
    oninput: () => {
      if (this.#file) this.#options.show();
      this.#file = undefined;
      if (wipesOut(this.#address.get("input") ?? "", this.#input.value)) this.#address.keep();
      this.#change(TYPING_PAUSE_MS);
    },
  });
  #size = html("input", {
    type: "number",
    min: 1,
    placeholder: "Size",
    "aria-label": "Size of a random input",
  });
  /** @type {Latest<Solution>} */
  #solving = new Latest(
    (solution) => this.#show(solution),
    (error) => {
      this.#errors.show(error);
      this.#answer.show();
      this.#player.element.inert = true;
      this.#offerOptions(error instanceof Refusal && error.namesField);
    },
  );
  #problem;
  #limits;

  /** @param {InitialState} initial */
  constructor({ problems, limits }) {
    this.#problem = problems[1];
    this.#limits = limits;
    const controls = html(
      "div",
      { class: "row" },
      button("Example", () => this.#replace(this.#problem.input)),
      button("Random", () => this.#generate(), { icon: "dice" }),
      this.#size,
      fileButton((file) => this.#open(file)),
      iconButton("undo", "Undo", () => this.#undo()),
      earlierMenu(() =>
        offersOf(
          this.#piece,
          "Input",
          (hash) => new Address(hash).get("input") || null,
          (hash) => this.#restore(hash),
        ),
      ),
    );
    assign(this.#options.element, { onchange: () => this.#change() });
    const card = html(
      "section",
      { class: "card column" },
      this.#heading,
      html(
        "div",
        { class: "problem" },
        html("div", { class: "column" }, this.#input, controls, this.#options.element),
        this.#answer.element,
      ),
      this.#errors.element,
    );
    this.element = html("div", { class: "column" }, card, this.#spoiler.element);
    onFileDropped(this.element, (file) => this.#open(file));
  }

  /** @param {Visit} visit */
  async enter({ address, problem, linked }) {
    this.#undos = undefined;
    [this.#address, this.#problem, this.#file] = [address, problem, undefined];
    this.#spoiler.follow(problem, address);
    clearTimeout(this.#typing);
    const whose = problem.number ? "On LeetCode" : "Constraints";
    fill(
      this.#heading,
      html(
        "p",
        {},
        problem.summary && sentence(problem.summary),
        " ",
        html("span", { class: "faint" }, `${whose}: ${problem.constraints}.`),
      ),
    );
    this.#answer.show();
    fill(this.#noRun);
    this.#errors.clear();
    this.#player.load([], address);
    this.#showInput(address.get("input") ?? problem.input, address);
    address.update({ input: this.#input.value });
    await this.#solve();
    if (linked) this.#player.goToStep();
  }

  #generate() {
    if (!this.#size.reportValidity()) return;
    const problem = this.#problem;
    const size = this.#size.valueAsNumber || null;
    this.#errors.attempt(async () => {
      const text = await ask("generate", { problem: problem.slug, size, seed: freshSeed() });
      if (problem === this.#problem) this.#replace(text);
    });
  }

  get #piece() {
    return new Piece(`problems/${this.#problem.slug}`);
  }

  /**
   * @param {string} text
   * @param {Address} [options] How to read it.
   */
  #showInput(text, options) {
    [this.#input.value, this.#file] = [text, undefined];
    this.#options.show(options);
    this.#options.element.hidden = this.#options.isEmpty;
  }

  /**
   * @param {string} text
   * @param {Address} [options]
   */
  #replace(text, options) {
    this.#address.keep();
    this.#showInput(text, options);
    this.#change();
  }

  /** @param {string} hash */
  #restore(hash) {
    const earlier = new Address(hash);
    this.#replace(earlier.get("input") ?? "", earlier);
  }

  #undo() {
    const [latest, ...others] = this.#undos ?? this.#piece.earlier;
    if (latest) this.#restore(latest.text);
    this.#undos = others;
  }

  /** @param {File} file */
  #open(file) {
    this.#address.keep();
    this.#file = file;
    this.#change();
  }

  /** @param {number} [delay] Before it is solved. */
  #change(delay = 0) {
    const typed = { input: this.#input.value, ...this.#options.fields, step: null };
    if (!this.#file) this.#address.update(typed);
    this.#undos = undefined;
    this.#answer.wait();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#solve(), delay);
  }

  #solve() {
    const [problem, reading] = [this.#problem.slug, this.#options.reading];
    const source = this.#file ?? new File([this.#input.value], "input");
    this.#answer.wait();
    return this.#solving.ask(async () => {
      const file = await upload(source, source.name, this.#limits.bytes);
      return ask("problem", { problem, file, reading });
    });
  }

  /**
   * Few inputs need the options, so they appear once an error or a note names one.
   * @param {boolean} namesField
   */
  #offerOptions(namesField) {
    if (namesField) this.#options.element.hidden = false;
  }

  /** @param {Solution} solution */
  #show({ input, answer, headline, steps, notes, namesField, runs, noRun }) {
    if (this.#file) {
      this.#input.value = input;
      // It is in LeetCode's form now, which needs no options.
      const options = Object.keys(this.#options.fields).map((name) => [name, null]);
      this.#address.update({ input, step: null, ...Object.fromEntries(options) });
    }
    this.#errors.clear();
    this.#player.element.inert = false;
    this.#offerOptions(namesField);
    // The headline has every digit.
    const figure = answer.length > 40 ? `${grouped(answer.length)} digits` : answer;
    this.#answer.show(
      html(
        "div",
        { class: "figure" },
        html("strong", { class: answer.length > 12 && "words" }, figure),
        html("span", {}, headline),
      ),
      ...notes.map((note) => html("p", { class: "faint" }, note)),
      steps.length > 0 &&
        html("pre", { class: "witness", tabindex: 0, "aria-label": "Witness" }, steps.join("\n")),
    );
    fill(this.#noRun, noRun && `There is nothing to play: ${noRun}.`);
    this.#player.load(runs, this.#address, "table");
  }
}

/** @param {string} words */
function sentence(words) {
  return `${words[0].toUpperCase()}${words.slice(1)}.`;
}
