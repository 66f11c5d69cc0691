// The playground: the Dungeon Game's editor, the answer and the rules, above the player.

import { AnswerBox, answerView, walkView } from "web/playground/answer.js";
import { ask, download, Errors, freshSeed, Latest, upload } from "web/playground/api.js";
import * as drafts from "web/playground/dungeon.js";
import { Editor } from "web/playground/editor.js";
import { Importer } from "web/playground/importer.js";
import { rulesForm, unusualRules } from "web/playground/rules.js";
import { Spoiler } from "web/playground/steps.js";
import { plainRoom, readRoom, stroke, TOOLS } from "web/playground/tools.js";
import { Walk } from "web/playground/walk.js";
import { Watch } from "web/playground/watch.js";
import { actionMenu, button, iconButton, Switch } from "web/shared/controls.js";
import { fill, html } from "web/shared/dom.js";
import { earlierMenu, followLink, offersOf } from "web/shared/earlier.js";
import { Address, Piece, workIn } from "web/shared/store.js";

/** @import { Solved } from "web/playground/answer.js" */
/** @import { Message } from "web/playground/api.js" */
/** @import { Draft } from "web/playground/dungeon.js" */
/** @import { Example, InitialState, Visit } from "web/playground/main.js" */
/** @import { Reading } from "web/playground/options.js" */
/** @import { Place } from "web/shared/board.js" */
/** @import { Version } from "web/shared/store.js" */

/** @typedef {{draft: Draft, steps: string | null}} State What Undo goes back to. */

const MOST_UNDOS = 100;
const SAVED = new Piece("editor");

export class Workbench {
  #address = new Address("");
  /** @type {Visit | undefined} */
  #visit;
  /** @type {State[]} */
  #undos = [];
  /** What was replaced before the page was loaded, for Undo to go on to. @type {Version[] | undefined} */
  #older;
  /** Whether the last change was an Undo. */
  #undoing = false;
  /** What a room falls back to while its text is no number. @type {State | null} */
  #beforeTyping = null;
  /** Goes on with the last press. @type {(places: Place[]) => void} */
  #drag = () => {};
  /** @type {Solved | null} */
  #best = null;
  /** @type {Walk | null} */
  #walk = null;
  /** The learner's walk as they made it, even if another tool or rule hides some of it for now. */
  #steps = "";
  #tool = "type";
  #tools = new Switch("Tool", TOOLS, (tool) => this.#chooseTool(tool));
  #errors = new Errors();
  #answer = new AnswerBox(() => this.#editor.showTrails([], []));
  #hint = html("p", { class: "faint" });
  #notes = html("p", { class: "notes row", role: "status" });
  /** @type {Latest<{best: Solved, walked: Solved | null}>} */
  #solving = new Latest(
    ({ best, walked }) => this.#showSolved(best, walked),
    (error) => {
      this.#errors.show(error);
      this.#showSolved(null, null);
    },
  );
  /** What the command was started with. */
  #initial;
  #draft;
  #dungeon;
  #limits;
  #editor;
  #rules;
  #watch;
  #spoiler;

  /** @param {InitialState} initial */
  constructor({ dungeon, name, examples, mistakes, limits }) {
    this.#draft = drafts.toDraft(dungeon);
    this.#initial = { draft: this.#draft, name };
    this.#dungeon = dungeon;
    this.#limits = limits;
    this.#editor = new Editor(dungeon, {
      type: (place, text, done) => this.#type(place, text, done),
      press: (place) => this.#press(place),
      drag: (places) => this.#drag(places),
      arrow: (place) => (this.#walk ? this.#step(this.#walk, [place]) : place),
    });
    this.#rules = rulesForm(
      limits.side,
      (change) => this.#edit(change(this.#draft)),
      (error) => this.#errors.show(error),
    );
    this.#watch = new Watch(dungeon, mistakes, (other) => this.#open(drafts.toDraft(other)));
    this.#spoiler = new Spoiler(this.#watch.element, "Watch the methods and the wrong approaches");
    const importer = new Importer((file, reading) => this.#read(file, reading));

    this.element = html(
      "div",
      { class: "column" },
      html(
        "section",
        { class: "card workbench", "aria-label": "Editor" },
        html(
          "div",
          { class: "row spread" },
          html(
            "div",
            { class: "row" },
            this.#tools.element,
            iconButton("undo", "Undo", () => this.#undo()),
            earlierMenu(() => offersOf(SAVED, "Grid", sampleOf, followLink)),
          ),
          html(
            "div",
            { class: "row" },
            this.#examples(examples),
            button("Random", () => this.#randomise(), { icon: "dice" }),
            importer.toggle,
            this.#saveMenu(),
          ),
        ),
        importer.element,
        html(
          "div",
          { class: "bench" },
          this.#editor.element,
          // Above the grid, a message that came or went would move it under the pointer.
          html(
            "div",
            { class: "beside" },
            this.#errors.element,
            this.#notes,
            this.#answer.element,
            this.#rules.element,
          ),
        ),
        this.#hint,
      ),
      this.#spoiler.element,
    );
  }

  /**
   * A link with a slip stays in the bar to be mended, and the saved work stays on show.
   * @param {Visit} visit
   */
  async enter(visit) {
    const saved = SAVED.text;
    this.#visit = visit;
    this.#spoiler.follow(visit.problem, visit.address);
    const [linked] = await Promise.allSettled([this.#draftAt(visit.address)]);
    const address =
      linked.status === "fulfilled" ? visit.address : new Address(saved ?? "", [SAVED.name]);
    const draft =
      linked.status === "fulfilled"
        ? linked.value
        : await this.#draftAt(address).catch(() => this.#draft);
    if (visit !== this.#visit) return;

    const [before, steps] = [this.#state, address.get("walk")];
    const isOther = !drafts.sameDraft(draft, before.draft) || steps !== before.steps;
    if (isOther && this.#older) this.#remember(before);
    if (isOther) this.#steps = steps ?? "";
    this.#address = address;
    this.#useTool(steps !== null ? "walk" : this.#tool === "walk" ? "type" : this.#tool);
    const shown = this.#show(draft);
    this.#older ??= SAVED.earlier;
    const displaced = saved && visit.linked && workIn(saved) !== workIn(address.hash);
    if (linked.status === "rejected") this.#errors.show(linked.reason);
    const name = drafts.sameDraft(draft, this.#initial.draft) && this.#initial.name;
    const notes = [name && `Read from ${name}`, displaced && "Undo brings back your last grid"];
    fill(this.#notes, notes.filter(Boolean).join(". "));
    await shown;
    if (visit.linked && linked.status === "fulfilled") this.#watch.player.goToStep();
  }

  /** @returns {State} */
  get #state() {
    return { draft: this.#draft, steps: this.#walk?.steps ?? null };
  }

  /** @param {Address} address */
  async #draftAt(address) {
    const fields = Object.entries(drafts.toAddress(this.#draft));
    if (fields.every(([name, value]) => address.get(name) === value)) return this.#draft;
    return drafts.fromAddress(address, this.#initial.draft, this.#limits.bytes);
  }

  /** @param {Example[]} examples */
  #examples(examples) {
    return actionMenu("Examples", () =>
      examples.map(({ title, dungeon }) => ({
        label: title,
        act: () => this.#open(drafts.toDraft(dungeon)),
      })),
    );
  }

  #saveMenu() {
    const formats = { html: "Page (HTML)", png: "Picture (PNG)", svg: "Picture (SVG)" };
    /** @param {string} format */
    const save = (format) =>
      this.#errors.attempt(() => download(format, this.#watch.question(), `dungeon.${format}`));
    return actionMenu("Save", () =>
      Object.entries(formats).map(([format, label]) => ({ label, act: () => save(format) })),
    );
  }

  #randomise() {
    this.#errors.attempt(async () => {
      const { grid } = await ask("random", { ...drafts.sizeOf(this.#dungeon), seed: freshSeed() });
      this.#open(drafts.toDraft({ ...this.#dungeon, grid, symbols: undefined }));
    });
  }

  /**
   * @param {File} file
   * @param {Reading} reading
   */
  async #read(file, reading) {
    fill(this.#notes);
    this.#errors.clear();
    const question = { file: await upload(file, file.name, this.#limits.bytes), reading };
    const { dungeon, notes } = await ask("read", question);
    const classic = drafts.toDraft(dungeon);
    const kept = unusualRules(this.#draft.rules).join(", ");
    /** @param {Message} note It may name a field of the form, which has closed by now. */
    const placed = ({ text, namesField }) =>
      namesField ? `${text} (under “Paste or open”)` : text;
    const rules = kept ? [`the rules still apply (${kept})`] : [];
    this.#open({ ...classic, rules: this.#draft.rules });
    fill(
      this.#notes,
      [`Read from ${file.name}`, ...notes.map(placed), ...rules].join(": "),
      kept && button("Use the classic rules", () => this.#edit(classic)),
    );
  }

  /**
   * @param {Place} place
   * @param {string} text
   * @param {boolean} done
   */
  #type(place, text, done) {
    const before = this.#beforeTyping ?? this.#state;
    const room = plainRoom(text);
    this.#beforeTyping = done ? null : before;
    // The last key has already had its effect.
    if (!done)
      this.#edit(
        room === undefined ? before.draft : drafts.withRoom(before.draft, place, room),
        before,
      );
    if (!done || room !== undefined || !text.trim()) return;
    this.#errors.attempt(async () => {
      const read = await readRoom(text, place, this.#limits.bytes);
      this.#edit(drafts.withRoom(this.#draft, place, read));
    });
  }

  /** @param {Place} first */
  #press(first) {
    const [before, paint] = [this.#state, stroke(this.#tool, this.#dungeon, first)];
    this.#drag = (places) => {
      if (this.#walk) return this.#editor.moveTo(this.#step(this.#walk, places));
      // An end that is dragged knocks down no wall on its way.
      const from = this.#tool === "wall" ? this.#draft : before.draft;
      this.#edit((this.#tool === "wall" ? places : places.slice(-1)).reduce(paint, from), before);
    };
    this.#drag([first]);
  }

  /**
   * @param {Walk} walk
   * @param {Place[]} places
   */
  #step(walk, places) {
    for (const place of places) {
      const before = this.#state;
      walk.go(place);
      if (walk.steps === before.steps) continue;
      this.#remember(before);
      this.#steps = walk.steps;
    }
    this.#solve();
    return walk.here;
  }

  /** @param {string} tool */
  #useTool(tool) {
    this.#tool = tool;
    this.#tools.press(tool);
    this.#editor.setTool(tool);
    fill(this.#hint, TOOLS.find(({ value }) => value === tool)?.hint);
  }

  /** @param {string} tool */
  #chooseTool(tool) {
    this.#useTool(tool);
    this.#errors.clear();
    this.#walk = tool === "walk" ? new Walk(this.#dungeon, this.#steps) : null;
    if (this.#walk) this.#editor.moveTo(this.#walk.here);
    this.#solve();
  }

  /** Takes back this visit's changes, and then whole grids. */
  async #undo() {
    const present = this.#state;
    /** @param {State} state */
    const differs = ({ draft, steps }) => draft !== present.draft || steps !== present.steps;
    // Typing or dragging may have ended where it began.
    this.#undos.length = this.#undos.findLastIndex(differs) + 1;
    const state = this.#undos.pop() ?? (await this.#olderState());
    if (!state) return;
    // There is no Redo, so the grid and walk on which Undo begins are kept.
    if (!this.#undoing) this.#address.keep();
    this.#undoing = true;
    this.#steps = state.steps ?? (this.#walk ? "" : this.#steps);
    if (state.steps !== null) this.#useTool("walk");
    this.#show(state.draft);
    if (this.#walk) this.#editor.moveTo(this.#walk.here);
  }

  async #olderState() {
    const hash = this.#older?.shift()?.text;
    if (!hash) return null;
    const address = new Address(hash);
    const draft = await this.#draftAt(address).catch((error) => this.#errors.show(error));
    return draft ? { draft, steps: address.get("walk") } : null;
  }

  /**
   * Turns to another dungeon altogether.
   * @param {Draft} draft
   */
  #open(draft) {
    this.#editor.finishTyping();
    this.#address.keep();
    this.#steps = "";
    this.#address.update({ step: null });
    this.#edit(draft);
  }

  /**
   * @param {Draft} draft
   * @param {State} [before] What Undo goes back to: one stroke, or one number typed, is one change.
   */
  #edit(draft, before = this.#state) {
    if (draft === this.#draft) return;
    this.#remember(before);
    // No address holds the rooms that are cut off.
    if (draft.rows < this.#draft.rows || draft.cols < this.#draft.cols) this.#address.keep();
    // The address may be that of a link with a slip, which is now given up.
    if (!this.element.hidden) this.#address.show();
    this.#show(draft);
  }

  /** @param {State} state */
  #remember(state) {
    this.#undoing = false;
    if (state === this.#undos.at(-1)) return;
    this.#undos = [...this.#undos.slice(1 - MOST_UNDOS), state];
  }

  /** @param {Draft} draft */
  #show(draft) {
    const dungeon = drafts.toDungeon(draft);
    [this.#draft, this.#dungeon, this.#best] = [draft, dungeon, null];
    this.#walk = this.#tool === "walk" ? new Walk(dungeon, this.#steps) : null;
    this.#errors.clear();
    fill(this.#notes);
    this.#editor.show(dungeon);
    this.#rules.show(draft);
    return Promise.all([
      this.#solve({ view: null, problem: null, ...drafts.toAddress(draft) }),
      this.#watch.follow(dungeon, this.#address),
    ]);
  }

  /** @param {Record<string, string | null>} [changes] To the address. */
  #solve(changes) {
    const [dungeon, best, places] = [this.#dungeon, this.#best, this.#walk?.places];
    const walk = this.#walk?.steps ?? null;
    // The address is about to lose the steps that another tool or rule hides.
    const hidesSteps = (walk ?? "") !== this.#steps && this.#address.get("walk") === this.#steps;
    if (hidesSteps) this.#address.keep();
    if (hidesSteps && this.#walk) fill(this.#notes, "Only part of your walk is allowed now");
    this.#address.update({ ...changes, walk });
    this.#answer.wait();
    return this.#solving.ask(async () => ({
      best: best ?? (await ask("solve", dungeon)),
      walked: places ? await ask("walk", { dungeon, places }) : null,
    }));
  }

  /**
   * @param {Solved | null} best
   * @param {Solved | null} walked
   */
  #showSolved(best, walked) {
    this.#best = best;
    const route = best?.route ?? [];
    if (this.#walk && walked) {
      const { places, arrived } = this.#walk;
      const own = { places, look: "route" };
      const trails = arrived ? [{ places: route, look: "rival" }, own] : [own];
      this.#answer.show(walkView(walked, best, arrived));
      this.#editor.showTrails(trails, walked.health?.slice(1) ?? []);
    } else {
      const allowFour = () =>
        this.#edit({ ...this.#draft, rules: { ...this.#draft.rules, moves: "four" } });
      this.#answer.show(best && answerView(best, allowFour));
      this.#editor.showTrails([{ places: route, look: "route" }], best?.health?.slice(1) ?? []);
    }
  }
}

/**
 * A grid's size, any rules and walk, and its first rooms.
 * @param {string} hash
 */
function sampleOf(hash) {
  const address = new Address(hash);
  const rows = (address.get("grid") ?? "").split(";");
  const size = `${rows.length} × ${rows[0].split(",").length}`;
  const rules = ["moves", "rooms", "start", "goal", "min-health", "max-health"]
    .filter((name) => address.get(name))
    .map((name) => `, ${name} ${address.get(name)}`);
  const steps = address.get("walk")?.match(/,/g)?.length;
  return `${size}${rules.join("")}${steps ? `, ${steps}-step walk` : ""}: ${rows.join("; ")}`;
}
