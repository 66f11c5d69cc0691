// The fields that say how to read an input. src/playground/advice.rs names them by their labels.

import { field, menu } from "web/shared/controls.js";
import { html } from "web/shared/dom.js";

/**
 * How to read an input. `null` leaves it to the content.
 * @typedef {object} Reading
 * @property {string | null} legend
 * @property {string | null} wall
 * @property {string | null} sheet
 * @property {boolean | null} header
 * @property {boolean | null} index
 */

const HEADER = [
  { value: "", label: "Tell from the content" },
  { value: "yes", label: "A header" },
  { value: "no", label: "Part of the grid" },
];
const INDEX = HEADER.with(1, { value: "yes", label: "Row labels" });

export class ReadingOptions {
  #all = [
    { name: "legend", label: "Legend", control: html("input", { size: 26 }) },
    { name: "wall", label: "Also a wall", control: html("input", { placeholder: -9999, size: 8 }) },
    { name: "sheet", label: "Sheet", control: html("input", { size: 8 }) },
    { name: "header", label: "First line", control: menu("First line", HEADER, () => {}) },
    { name: "index", label: "First column", control: menu("First column", INDEX, () => {}) },
  ];

  /** @param {{walls: boolean}} grid Whether it may have walls. */
  constructor({ walls }) {
    this.#all[0].control.setAttribute("placeholder", walls ? "m=-10 p=10 E=start X=goal" : "#=1");
    this.#all = this.#all.filter(({ name }) => walls || name !== "wall");
    const fields = this.#all.map(({ label, control }) => field(label, control));
    this.element = html("div", { class: "options row" }, fields);
  }

  /** As fields of an address. */
  get fields() {
    return Object.fromEntries(this.#all.map(({ name, control }) => [name, control.value || null]));
  }

  get isEmpty() {
    return this.#all.every(({ control }) => !control.value);
  }

  /** @returns {Reading} */
  get reading() {
    const { legend, wall, sheet, header, index } = this.fields;
    /** @param {string | null} choice */
    const isYes = (choice) => (choice ? choice === "yes" : null);
    // An empty field is not set, so `''` stands for an empty cell.
    const spelling = wall === "''" ? "" : wall;
    return { legend, wall: spelling, sheet, header: isYes(header), index: isYes(index) };
  }

  /** @param {{get(name: string): string | null}} [fields] Without any, all are emptied. */
  show(fields) {
    for (const { name, control } of this.#all) control.value = fields?.get(name) ?? "";
  }
}
