// The tiny table that the learner fills in, checked a cell at a time.

import { isSame } from "web/player/predict.js";
import { gridsView } from "web/player/verdict.js";
import { Hints } from "web/playground/hints.js";
import { ruling } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";

/** @import { Entry, Task } from "web/playground/recurrence.js" */

/** An infinite entry stands for no way at all, and may be written as a dash, as on a worksheet. */
const DASH = /^\s*[-–—−]\s*$/;
/** @param {Entry} entry */
const isNoWay = ({ value }) => value.includes("∞");

/** @param {Task} task */
export function sheetView({ exercise, saved, save }) {
  const { input, figures, meaning, directions, rows, cols, entries, call, result, answer } =
    exercise;
  const typed = new URLSearchParams(saved("table") ?? "");
  const status = html("div", { role: "status", "aria-label": "Table" });
  const hints = new Hints("Show this entry");
  const isPlain = entries.every((entry) => !entry || /^\d+$/.test(entry.value));
  const cells = entries.map((entry) => {
    if (!entry) return null;
    const box = html("input", {
      value: typed.get(entry.name),
      autocomplete: "off",
      autocapitalize: "none",
      inputmode: isPlain && "numeric",
      "aria-label": entry.name,
    });
    return { ...entry, box };
  });
  const all = cells.filter((cell) => cell !== null);
  /** @typedef {(typeof all)[number]} Cell */

  /** @param {Cell | null} cell */
  const isRight = (cell) =>
    !cell || isSame(cell.box.value, cell.value) || (isNoWay(cell) && DASH.test(cell.box.value));
  /** One that is still to do, and whose sources are done. */
  const nextCell = () =>
    all.find((cell) => !isRight(cell) && cell.sources.every((at) => isRight(cells[at])));

  /** @param {Cell} cell */
  function mark(cell) {
    const isWrong = cell.box.value.trim() !== "" && !isRight(cell);
    assign(cell.box, { class: isRight(cell) && "right", "aria-invalid": isWrong && "true" });
    const left = all.filter((it) => !isRight(it)).length;
    fill(
      status,
      isWrong
        ? ruling(false, `${cell.name} is not ${cell.box.value}.`)
        : left === 0
          ? ruling(true, `The table is right. The answer, ${answer}, comes from ${result}.`)
          : left < all.length && html("p", { class: "faint" }, `${left} to go.`),
    );
  }

  /** @type {Cell | undefined} */
  let helped;
  /** @param {Cell | undefined} cell The one that hints are to be about. */
  function help(cell) {
    if (cell && cell === helped) return;
    helped = cell;
    const sources = [...new Set(cell?.sources)].flatMap((at) => cells[at] ?? []);
    const from = sources.map(({ name }) => name).join(", ");
    const words = cell && [
      from ? `${cell.name} is made from ${from}.` : `${cell.name} needs no other entry.`,
      cell.why,
      `${cell.name} is ${cell.value}.`,
    ];
    /** @param {Cell[]} lit */
    const light = (lit) => all.forEach((it) => assign(it.box, { "data-source": lit.includes(it) }));
    light([]);
    hints.load(words?.filter(Boolean) ?? [], 0, () => light(sources));
  }

  for (const cell of all) {
    assign(cell.box, {
      onfocus: () => isRight(cell) || help(cell),
      onchange() {
        typed.set(cell.name, cell.box.value);
        save({ table: `${typed}` });
        mark(cell);
        if (isRight(cell)) help(nextCell());
      },
      /** @param {KeyboardEvent} event */
      onkeydown: ({ key }) => key === "Enter" && isRight(cell) && nextCell()?.box.focus(),
    });
    mark(cell);
  }
  help(nextCell());

  const body = rows.map((label, row) =>
    html(
      "tr",
      {},
      label && html("th", { scope: "row" }, label),
      cols.map((_, col) => html("td", {}, cells[row * cols.length + col]?.box)),
    ),
  );
  const headings = cols.map((label) => html("th", { scope: "col" }, label));
  return [
    html(
      "p",
      {},
      ...[
        html("code", {}, call),
        `: ${meaning}. ${directions} Fill it in for `,
        html("code", {}, input),
      ],
      ". Begin with the entries that need no other.",
      all.some(isNoWay) && !directions.includes("–") && " Where there is no way, write a dash.",
    ),
    html(
      "div",
      { class: "beside-input" },
      figures.length > 0 && gridsView(figures),
      html(
        "div",
        { class: "scrolls" },
        html("table", { class: "sheet" }, html("tr", {}, rows[0] && html("td"), headings), body),
      ),
    ),
    html("div", { class: "row" }, hints.button),
    hints.element,
    status,
  ];
}
