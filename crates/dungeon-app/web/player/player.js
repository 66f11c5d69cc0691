// The player: a tab for each dry run, and everything that shows the current frame.

import { keyEntries } from "web/player/key.js";
import { ListingView } from "web/player/listing.js";
import { panelViews } from "web/player/panels.js";
import { Playback } from "web/player/playback.js";
import { firstQuestion, Predictor } from "web/player/predict.js";
import { Transport } from "web/player/transport.js";
import { button, copyLinkButton, Switch } from "web/shared/controls.js";
import { assign, fill, html, scrollPage } from "web/shared/dom.js";
import { Address, readRecord, updateRecord } from "web/shared/store.js";

/** @import { Chapter, DryRun, View } from "web/player/playback.js" */
/** @import { Question } from "web/player/predict.js" */

/** The pixels that are kept clear around what is scrolled into view. */
const MARGIN = 8;

export class Player {
  #address = new Address("");
  /** @type {Playback | undefined} */
  #playback;
  /** @type {Chapter | undefined} */
  #chapterOnStage;
  /** @type {(View & {panel: number})[]} */
  #views = [];
  /** @type {Switch | undefined} */
  #chapters;

  #tabs = html("div");
  #chapterBar = html("div");
  #caption = html("p", { class: "caption" });
  #panels = html("div", { class: "panels" });
  #key = html("div", { class: "key row faint" });
  #predictor = new Predictor();
  #predict = button("Predict the next cell", () => this.#ask(), { icon: "guess" });
  #transport = new Transport(
    (frame) => this.#step(frame),
    this.#predict,
    copyLinkButton(() => this.#link()),
  );
  #listing = new ListingView((lang) => {
    this.#address.update({ lang });
    updateRecord("settings", { lang });
  });
  #narration = html(
    "div",
    { class: "narration" },
    this.#caption,
    this.#predictor.element,
    this.#listing.litLine,
  );
  #body = html(
    "div",
    { class: "player-body", hidden: true },
    this.#transport.element,
    this.#narration,
    html(
      "div",
      { class: "stage" },
      html("div", { class: "column" }, this.#panels, this.#key),
      this.#listing.element,
    ),
  );
  #language;

  /**
   * @param {object} options
   * @param {string} [options.language] The listing to show until another is chosen.
   * @param {Element} [options.controls] More controls, to stand before the tabs.
   * @param {Element} [options.notice] Says why there is nothing to show, when there is not.
   */
  constructor({ language, controls, notice }) {
    this.#language = language;
    this.element = html(
      "section",
      { class: "player card", "aria-label": "Dry run" },
      html(
        "div",
        { class: "row spread" },
        html("div", { class: "row choice" }, controls, this.#tabs),
        this.#chapterBar,
      ),
      notice,
      this.#body,
    );
  }

  /**
   * Shows dry runs, at the tab and the step that the address names.
   * @param {DryRun[]} runs
   * @param {Address} address It follows the player from now on.
   * @param {string} [usual] The tab to show if the address names none.
   */
  load(runs, address, usual) {
    this.#address = address;
    for (const part of [this.#tabs, this.#chapterBar, this.#body]) part.hidden = runs.length === 0;
    if (runs.length === 0) return;
    /** @param {string | null | undefined} name */
    const named = (name) => runs.find((run) => run.name === name);
    const tabs = new Switch(
      "Method",
      runs.map((run) => ({ value: run.name, label: run.title })),
      (name) => {
        this.#open(named(name) ?? runs[0], 0);
        address.update({ run: name, step: null });
      },
      "tabs",
    );
    const run = named(address.get("run")) ?? named(usual) ?? runs[0];
    tabs.press(run.name);
    fill(this.#tabs, tabs.element);
    this.#open(run, (parseInt(address.get("step") ?? "") || 1) - 1);
  }

  /** Scrolls to the step that the address names, for a reader who has come by a link. */
  goToStep() {
    if (this.#address.get("step")) this.#comeIntoView();
  }

  get language() {
    const preferred = this.#language ?? readRecord("settings").get("lang");
    return this.#address.get("lang") ?? preferred ?? "python";
  }

  /** The name of the run on show. */
  get tab() {
    return this.#playback?.run.name;
  }

  /**
   * @param {DryRun} run
   * @param {number} frame
   */
  #open(run, frame) {
    this.#transport.pause();
    this.#playback = new Playback(run);
    this.#chapterOnStage = undefined;
    this.#chapters = new Switch(
      "Part",
      run.chapters.map(({ title, first }) => ({ value: `${first}`, label: title })),
      (first) => this.#seek(Number(first)),
    );
    fill(this.#chapterBar, run.chapters.length > 1 && this.#chapters.element);
    this.#listing.load(run.listings, this.language);
    this.#predict.hidden = !firstQuestion(run, 1);
    this.#playback.seek(frame);
    this.#draw(this.#playback);
  }

  /**
   * @param {number} frame
   * @param {Question} [question]
   */
  #seek(frame, question) {
    const playback = this.#playback;
    if (!playback) return;
    playback.seek(frame);
    this.#draw(playback, question);
    this.#address.update({ run: playback.run.name, step: playback.position + 1 });
  }

  /**
   * Seeks, and scrolls to what happens.
   * @param {number} frame
   * @param {Question} [question]
   */
  #step(frame, question) {
    const chapter = this.#chapterOnStage;
    this.#seek(frame, question);
    // A run that plays leaves the reader free to scroll away, until its panels change.
    if (!this.#transport.playing || chapter !== this.#chapterOnStage) this.#comeIntoView();
  }

  /** Shows the whole player or, if that is too tall, its panels, and always the current cell. */
  async #comeIntoView() {
    // The boards fit themselves to their room in the first frame.
    for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    if (!this.#body.checkVisibility()) return;
    const [player, body, panels, narration, transport] = [
      this.element,
      this.#body,
      this.#panels,
      this.#narration,
      this.#transport.element,
    ].map((element) => element.getBoundingClientRect());
    const floor = transport.top - MARGIN;
    const down = Math.max(
      0,
      Math.min(player.bottom - floor, player.top),
      Math.min(panels.bottom - floor, body.top),
    );
    const marked = (/** @type {string} */ looks) =>
      [...this.#panels.querySelectorAll(looks)].at(-1);
    const cell = marked(".role-asked, .role-write, .call.marked") ?? marked(".role-here");
    const { top, bottom } = cell?.getBoundingClientRect() ?? {
      top: panels.top,
      bottom: panels.top,
    };
    // The caption sticks to the top of the screen.
    scrollPage(Math.min(Math.max(down, bottom - floor), top - narration.height - MARGIN));
  }

  /**
   * @param {Playback} playback
   * @param {Question} [question]
   */
  #draw(playback, question) {
    const { chapter, frame } = playback;
    if (chapter !== this.#chapterOnStage) this.#setStage(playback);
    for (const view of this.#views) view.draw(playback.scene(view.panel, question));
    // A screen reader could not keep up with a run that plays.
    assign(this.#caption, { "aria-live": this.#transport.playing ? "off" : "polite" });
    fill(this.#caption, frame.caption);
    this.#predictor.clear();
    this.#listing.light(frame.line);
    this.#transport.show(playback.position, playback.last);
  }

  /** @param {Playback} playback */
  #setStage(playback) {
    const { chapter } = playback;
    this.#chapterOnStage = chapter;
    this.#chapters?.press(`${chapter.first}`);
    this.#views = chapter.panels.flatMap((panel) =>
      panelViews(playback, panel).map((view) => ({ ...view, panel })),
    );
    fill(
      this.#panels,
      this.#views.map((view) => view.element),
    );
    fill(this.#key, keyEntries(playback));
  }

  #ask() {
    if (!this.#playback) return;
    const { run, position, chapterEnd } = this.#playback;
    const question = firstQuestion(run, position + 1, chapterEnd);
    this.#transport.pause();
    this.#step(question ? question.frame - 1 : position, question);
    if (!question) return this.#predictor.clear("Nothing more is worked out in this part.");
    fill(this.#caption);
    this.#listing.light(run.frames[question.frame].line);
    this.#predictor.ask(question, this.#playback, (frame) => {
      this.#step(frame);
      this.#predict.focus({ preventScroll: true });
    });
  }

  #link() {
    const step = (this.#playback?.position ?? 0) + 1;
    this.#address.update({ run: this.tab ?? null, step, lang: this.language });
    return this.#address.link();
  }
}
