// The problems: ours, and those that the reader has opened, which are kept with their work.

import { ask, upload } from "web/playground/api.js";
import { html } from "web/shared/dom.js";
import { allEntries, declarationOf, hashOf, OWN, Piece } from "web/shared/store.js";

/**
 * @typedef {object} Problem
 * @property {string} slug
 * @property {string | null} folder What names it in a command, if it is not built in.
 * @property {number | null} number
 * @property {string} title
 * @property {string | null} difficulty
 * @property {string | null} family
 * @property {string} summary
 * @property {string} constraints
 * @property {string} input The input that it opens with.
 * @property {number} methods How many of recursion, memo, table and one row it has.
 * @property {boolean} hasQuiz
 */

/** In the order of the course. */
const FAMILIES = [
  { name: "line", title: "A line", about: "Stairs, houses and texts, taken from end to end." },
  { name: "grid", title: "A grid", about: "Paths and shapes among rows and columns." },
  { name: "knapsack", title: "A knapsack", about: "Choices that must add up to an amount." },
  { name: "strings", title: "Two strings", about: "How alike are two texts?" },
  { name: "intervals", title: "Intervals", about: "Games and puzzles that cut a row into pieces." },
];
const DIFFICULTIES = ["easy", "medium", "hard"];

/** What stands in for an opened problem's details, until it is visited. */
const UNREAD = {
  ...{ folder: null, number: null, family: null, difficulty: null },
  ...{ methods: 4, hasQuiz: false, summary: "", constraints: "", input: "" },
};

export class Catalogue {
  #given;
  #mostBytes;
  /** The opened problems that have been visited. @type {Map<string, Problem>} */
  #read = new Map();

  /**
   * @param {Problem[]} given Those that the page came with, the Dungeon Game first.
   * @param {number} mostBytes
   */
  constructor(given, mostBytes) {
    this.#given = given;
    this.#mostBytes = mostBytes;
    this.dungeonGame = given[0];
  }

  /** Ours in their families, each from easy to hard. */
  get families() {
    /** @param {Problem} problem */
    const rank = ({ difficulty }) => DIFFICULTIES.indexOf(difficulty ?? "");
    const ours = this.#given.filter(({ folder }) => !folder).sort((a, b) => rank(a) - rank(b));
    return FAMILIES.map((it) => ({
      ...it,
      problems: ours.filter(({ family }) => family === it.name),
    }));
  }

  /** @returns {Problem[]} Those that `dungeon serve` was given, and those opened here. */
  get own() {
    const kept = [...allEntries()].flatMap(([name, text]) => {
      const slug = name.slice(OWN.length);
      if (!name.startsWith(OWN) || !declarationOf(slug)) return [];
      const title = new URLSearchParams(text).get("title") ?? slug;
      return this.#read.get(slug) ?? { ...UNREAD, slug, title };
    });
    // Versions of one problem are told apart by the start of their checksums.
    const named = kept.map((it) => {
      const hasTwin = kept.some((other) => other !== it && other.title === it.title);
      return hasTwin ? { ...it, title: `${it.title} (version ${it.slug.slice(4, 8)})` } : it;
    });
    return [...this.#given.filter(({ folder }) => folder), ...named];
  }

  /** In the order of the course. */
  get all() {
    return [...this.families.flatMap(({ problems }) => problems), ...this.own];
  }

  /** @param {string} name A slug, or LeetCode's number. */
  named(name) {
    return this.all.find((it) => [it.slug, `${it.number}`].includes(name.toLowerCase()));
  }

  /**
   * An opened problem with all its details, which include an `input`.
   * @param {Problem} problem
   */
  async complete(problem) {
    const { slug } = problem;
    /** @type {Problem} */
    const whole = { ...(await ask("summary", { problem: slug })), slug };
    this.#read.set(slug, whole);
    return whole;
  }

  /**
   * Checks a `problem.toml`, and keeps it.
   * @param {File} file
   * @returns {Promise<string>} Its slug.
   */
  async open(file) {
    const question = await upload(file, file.name, this.#mostBytes);
    const { slug, title, toml } = await ask("open", question);
    new Piece(OWN + slug).replace(`${new URLSearchParams({ title, toml })}`);
    return slug;
  }
}

/**
 * Without more fields, it leads back to wherever that view of the problem was left.
 * @param {string} view
 * @param {{slug: string}} problem
 * @param {Record<string, string | null>} [fields]
 */
export function linkTo(view, { slug }, fields = {}) {
  const isEditor = view === "problems" && slug === "dungeon-game";
  return hashOf(isEditor ? { view: "editor", ...fields } : { view, problem: slug, ...fields });
}

/** @param {string | null} word */
export function chip(word) {
  return word && html("span", { class: "chip", "data-word": word }, word);
}
