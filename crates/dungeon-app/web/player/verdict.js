// The sections of a verdict, on a saved page and in the Code view. src/verdict/section.rs and the
// files beside it describe the data.

import { keyEntry } from "web/player/key.js";
import { codeLine } from "web/player/listing.js";
import { Board } from "web/shared/board.js";
import { highlight } from "web/shared/code.js";
import { assign, fill, html } from "web/shared/dom.js";

/** @import { Place } from "web/shared/board.js" */

/** @typedef {{text: string, tone: string, line: number | null}} Span */
/** @typedef {{part: string, after: string, advice: string | null}} Mark */
/** @typedef {{number: number | null, role: string, text: string, mark: Mark | null}} CodeLine */
/** @typedef {{title: Span | null, language: string, lines: CodeLine[]}} Code */

/**
 * @typedef {object} Grid
 * @property {string} title
 * @property {string[]} rows
 * @property {string[]} cols
 * @property {[text: string, look: string][]} cells
 * @property {Place[]} route
 * @property {number | null} focus
 */

/** @typedef {{printed: Span[], grids: Grid[], key: [look: string, words: string][]}} Grids */

/**
 * @typedef {{kind: "text", content: Span[][]} | {kind: "printed", content: Span[]}
 *   | {kind: "commands", content: string[]} | {kind: "table", content: string[][]}
 *   | {kind: "code", content: Code} | {kind: "grids", content: Grids}} Block
 */

/** @typedef {{heading: string, blocks: Block[]}} Section */

/** The style classes of each look that a cell can have. @type {Record<string, string[]>} */
const LOOKS = {
  blank: ["blank"],
  gain: ["gain"],
  loss: ["loss"],
  dead: ["tone-bad"],
  "first-wrong": ["tone-bad", "role-here"],
  right: ["tone-good"],
  read: ["role-read"],
  wrong: ["tone-bad"],
};

/** @type {Grids["key"]} */
const KEY = [
  ["first-wrong", "first wrong"],
  ["read", "read"],
  ["wrong", "also wrong"],
  ["blank", "not needed"],
];

/** How strongly the overview of a large grid shows a look. @type {Record<string, number>} */
const SHADES = { absent: 0, blank: 0, loss: -0.4, dead: -1.6, "first-wrong": -1.6, wrong: -1.6 };

/** @param {Section[]} sections */
export function sectionsView(sections) {
  const views = sections.map(({ heading, blocks }) =>
    html(
      "section",
      {},
      heading && html("h2", { class: "eyebrow" }, heading),
      blocks.map((block) => blockView(block, heading)),
    ),
  );
  return html("div", { class: "verdict-sections" }, views);
}

/**
 * Gives each line that the sections name the number that it has now.
 * @param {Element} view
 * @param {(line: number) => number | null} moved `null` for a line that is gone.
 */
export function renumber(view, moved) {
  for (const element of view.querySelectorAll("[data-line]")) {
    const line = Number(element.getAttribute("data-line"));
    if (element instanceof HTMLLIElement) assign(element, { "data-number": moved(line) });
    else fill(element, moved(line) ?? `${line} of the checked code`);
  }
}

/**
 * @param {Block} block
 * @param {string} heading
 */
function blockView({ kind, content }, heading) {
  switch (kind) {
    case "text":
      return html(
        "div",
        {},
        content.map((spans) =>
          html(
            "p",
            {},
            spans.map((span) => spanView(span, span.tone === "plain")),
          ),
        ),
      );
    case "printed":
      return printedView(content);
    case "commands":
      return html("pre", { "data-tone": "command" }, content.join("\n"));
    case "table":
      return tableView(content);
    case "code":
      return codeView(content);
    case "grids":
      return comparisonView(content, heading);
  }
}

/**
 * @param {Span} span
 * @param {boolean} [isProse] Whether backticks mark code. In what a solution prints, they do not.
 */
function spanView({ text, tone, line }, isProse = false) {
  const number = line !== null && html("span", { "data-line": line }, line);
  const parts = isProse ? text.split(/`([^`]+)`/) : [text];
  const views = parts.flatMap((part, at) => (at % 2 ? html("code", {}, part) : wordViews(part)));
  return html("span", { "data-tone": tone }, views, number);
}

/**
 * A browser would break the line between the two indexes of `dp[0][1]`, or within `2 s`.
 * @param {string} text
 */
function wordViews(text) {
  return text
    .split(/( (?!s\b))/)
    .map((word) => (/]\[|\d s/.test(word) ? html("span", { class: "word" }, word) : word));
}

/** @param {Span[]} lines */
function printedView(lines) {
  return html("pre", {}, lines.flatMap((line) => ["\n", spanView(line)]).slice(1));
}

/** @param {string[][]} rows */
function tableView(rows) {
  /** @type {(row: string[], at: number) => Element} */
  const rowView = (row, at) =>
    html(
      "tr",
      {},
      row.map((text) => html(at === 0 ? "th" : "td", {}, text)),
    );
  return html("table", {}, rows.map(rowView));
}

/**
 * @param {Node | string | null} title
 * @param {Element} content
 * @param {string} [style]
 */
function figure(title, content, style) {
  return html("figure", { style }, title && html("figcaption", { class: "faint" }, title), content);
}

/** @param {Code} code */
function codeView({ title, language, lines }) {
  /** @param {string} text */
  const coloured = (text) => highlight(text, language === "python");
  /** @param {CodeLine} line */
  const lineView = ({ number, role, text, mark }) => {
    const marked = mark ? [html("mark", {}, mark.part), ...coloured(mark.after)] : [];
    const advice = mark?.advice && html("strong", { "data-tone": "good" }, mark.advice);
    return assign(codeLine({ number, text }, language, [...marked, advice]), {
      class: role,
      "data-line": number,
      "aria-current": role === "blamed" && "true",
    });
  };
  return figure(title && spanView(title), html("ol", { class: "code" }, lines.map(lineView)));
}

/**
 * Grids outside a verdict, with a key to the looks that they have.
 * @param {Grid[]} grids
 */
export function gridsView(grids) {
  const looks = grids.flatMap(({ cells }) => cells.map(([, look]) => look));
  const key = KEY.filter(([look]) => looks.includes(look));
  return html("div", { class: "verdict" }, comparisonView({ printed: [], grids, key }, ""));
}

/**
 * @param {Grids} content
 * @param {string} heading
 */
function comparisonView({ printed, grids, key }, heading) {
  const entries = key.map(([look, words]) => keyEntry(LOOKS[look].join(" "), words));
  return html(
    "div",
    { class: "grids" },
    printed.length > 0 && figure("Your code printed", printedView(printed)),
    grids.map((grid) => gridView(grid, heading)),
    key.length > 0 && html("p", { class: "key row faint" }, entries),
  );
}

/**
 * @param {Grid} grid
 * @param {string} heading It names a grid that has no title.
 */
function gridView({ title, rows, cols, cells, route, focus }, heading) {
  const onRoute = new Set(route.map(([row, col]) => row * cols.length + col));
  const texts = cells.map(([text, look]) => (look === "dead" ? `(${text})` : text));
  const board = new Board(title || heading, {
    cell(row, col) {
      const at = row * cols.length + col;
      const looks = [...(LOOKS[cells[at][1]] ?? []), ...(onRoute.has(at) ? ["on-route"] : [])];
      return cells[at][1] === "absent" ? null : { text: texts[at], looks };
    },
    shade: (row, col) => SHADES[cells[row * cols.length + col][1]] ?? 0.4,
  });
  const characters = longest(texts);
  board.reshape({
    rows: rows.length,
    cols: cols.length,
    characters,
    rowLabel: (row) => rows[row],
    colLabel: (col) => cols[col],
  });
  if (focus !== null) board.follow([Math.floor(focus / cols.length), focus % cols.length]);
  board.draw(route.length > 1 ? [{ places: route, look: "route" }] : []);
  const size = `--rows:${rows.length};--cols:${cols.length};--characters:${characters};--label:${longest(rows)}`;
  return figure(title, board.element, size);
}

/** @param {string[]} texts */
function longest(texts) {
  return texts.reduce((most, text) => Math.max(most, text.length), 1);
}
