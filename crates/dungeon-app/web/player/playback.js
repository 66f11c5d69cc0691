// A dry run as Rust describes it (dungeon_learn::frames), and its state at any frame.

/** @import { Question } from "web/player/predict.js" */

/** @typedef {[text: string, tone: string]} Content */
/** @typedef {[panel: number, cell: number, text: string, tone: string]} Change */
/** @typedef {[panel: number, cell: number, role: string]} Mark */
/** @typedef {{caption: string, line?: string, changes?: Change[], marks?: Mark[]}} Frame */
/** @typedef {{title: string, first: number, panels: number[], meanings?: [tone: string, words: string][]}} Chapter */
/** @typedef {{language: string, lines: {text: string, number: number | null, key?: string, note?: string}[]}} Listing */

/** @typedef {{layout: "grid", rows: string[], cols: string[], badges: [number, string][]}} GridLayout */
/** @typedef {{layout: "tree", depths: number[]}} TreeLayout */
/** @typedef {{layout: "bar", low: number, high: number}} BarLayout */
/** @typedef {{title: string, cells: Content[]} & (GridLayout | TreeLayout | BarLayout | {layout: "tokens"})} Panel */

/**
 * @typedef {object} DryRun
 * @property {string} name
 * @property {string} title
 * @property {Panel[]} panels
 * @property {Chapter[]} chapters
 * @property {Frame[]} frames
 * @property {Listing[]} listings
 */

/**
 * What one panel shows at one frame.
 * @typedef {object} Scene
 * @property {Content[]} cells
 * @property {Map<number, string>} roles The role of each marked cell.
 * @property {number | undefined} focus The cell to keep in sight.
 */

/** @typedef {{element: Element, draw(scene: Scene): void}} View */

/** @type {Content} */
const BLANK = ["", "plain"];

export class Playback {
  /** What each change so far replaced. @type {Content[]} */
  #undo = [];
  #cells;
  position = -1;

  /** @param {DryRun} run */
  constructor(run) {
    this.run = run;
    this.last = run.frames.length - 1;
    this.#cells = run.panels.map((panel) => [...panel.cells]);
    this.seek(0);
  }

  get frame() {
    return this.run.frames[this.position];
  }

  get chapter() {
    const { chapters } = this.run;
    return chapters.findLast((chapter) => chapter.first <= this.position) ?? chapters[0];
  }

  /** The first frame that is past the chapter. */
  get chapterEnd() {
    return this.run.chapters.find(({ first }) => first > this.position)?.first ?? this.last + 1;
  }

  /**
   * Goes to a frame, or as near to it as there is one.
   * @param {number} frame
   */
  seek(frame) {
    const wanted = Math.max(0, Math.min(frame, this.last));
    while (this.position < wanted) {
      this.position++;
      for (const [panel, index, text, tone] of this.frame.changes ?? []) {
        const cells = this.#cells[panel];
        while (cells.length <= index) cells.push(BLANK);
        this.#undo.push(cells[index]);
        cells[index] = [text, tone];
      }
    }
    while (this.position > wanted) {
      for (const [panel, index] of this.frame.changes?.toReversed() ?? []) {
        this.#cells[panel][index] = this.#undo.pop() ?? BLANK;
      }
      this.position--;
    }
  }

  /**
   * @param {number} panel
   * @param {Question} [question] Shown in place of the frame's own marks.
   * @returns {Scene}
   */
  scene(panel, question) {
    const own = ((question ?? this.frame).marks ?? []).filter((mark) => mark[0] === panel);
    const cells = question?.panel === panel ? [...this.#cells[panel]] : this.#cells[panel];
    if (question?.panel === panel) cells[question.cell] = [question.text, "open"];
    return {
      cells,
      roles: new Map(own.map(([, cell, role]) => [cell, role])),
      focus: own.at(-1)?.[1] ?? this.#nearestMarked(panel),
    };
  }

  /**
   * The length of the longest text that a panel ever holds, so that its layout need never change.
   * @param {number} panel
   */
  longestText(panel) {
    let longest = 1;
    for (const [text] of this.run.panels[panel].cells) longest = Math.max(longest, text.length);
    for (const frame of this.run.frames) {
      for (const change of frame.changes ?? []) {
        if (change[0] === panel) longest = Math.max(longest, change[2].length);
      }
    }
    return longest;
  }

  /**
   * The cell that was marked last or, before any was, the one that will be marked first.
   * @param {number} panel
   */
  #nearestMarked(panel) {
    const { frames } = this.run;
    /** @param {Frame} frame */
    const markIn = (frame) => frame.marks?.findLast((mark) => mark[0] === panel);
    const frame =
      frames.findLast((each, index) => index <= this.position && markIn(each)) ??
      frames.find(markIn);
    return frame && markIn(frame)?.[1];
  }
}
