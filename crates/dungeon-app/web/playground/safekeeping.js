// The notice above every view, for work that the browser does not save, or may erase.

import { button } from "web/shared/controls.js";
import { fill, html, save } from "web/shared/dom.js";
import { allEntries, hasFailed, readRecord, updateRecord } from "web/shared/store.js";
import { exportWork } from "web/shared/transfer.js";

/** Code, rehearsals, opened problems, results and a quiz's marks. A mere visit stores none of these. */
const WORTH_KEEPING = /^((draft|interview|own|progress)\/|(ladder|quiz)\/.+\/)/;

/** How long an offer that has been answered stays away. */
const QUIET_MS = 7 * 24 * 60 * 60_000;

export const notice = html("div", { class: "notice row spread", role: "status" });

/** It is asked for once, and only when there is work, since Firefox asks the reader in turn. */
let persistent = /** @type {Promise<boolean> | undefined} */ (undefined);

export function saveWork() {
  save(new Blob([exportWork()]), "dungeon-work.json");
  dismissOffer();
}

function dismissOffer() {
  updateRecord("settings", { offered: Date.now() });
  if (!hasFailed()) fill(notice);
}

/**
 * Asks the browser to keep the work for good, and offers Export if it will not. The offer moves
 * the page, so this is for moments when nobody is typing or pointing.
 */
export async function protectWork() {
  if (![...allEntries().keys()].some((name) => WORTH_KEEPING.test(name))) return;
  if (await (persistent ??= navigator.storage?.persist())) return;
  const isQuiet = Date.now() - Number(readRecord("settings").get("offered")) < QUIET_MS;
  if (isQuiet || notice.hasChildNodes()) return;
  show(
    "This browser may erase your work if space runs low, or if you stay away for a week.",
    button("Not now", dismissOffer),
  );
}

/**
 * @param {string} words
 * @param {Element} [otherChoice]
 */
function show(words, otherChoice) {
  const choices = [button("Export my work", saveWork, { icon: "save" }), otherChoice];
  fill(notice, html("p", {}, words), html("div", { class: "row" }, choices));
}

addEventListener("unsaved", () =>
  show(
    "This browser is not saving your work. Export it, " +
      "or copy the address to keep the grid, input or code on show.",
  ),
);
document.addEventListener("visibilitychange", protectWork);
