// The key to the looks that a chapter uses.

import { html } from "web/shared/dom.js";

/** @import { Playback } from "web/player/playback.js" */

/** The words for a look that the chapter has none of its own for. */
const USUAL = {
  "role-write": "written",
  "role-chosen": "chosen",
  "role-read": "read",
  "tone-new": "new",
  "tone-old": "old",
  "tone-cached": "from the memo",
  "tone-good": "solution",
  "tone-bad": "fails",
};

/** @param {Playback} playback */
export function keyEntries(playback) {
  const { run, chapter, chapterEnd } = playback;
  // An earlier chapter may have left its tones on a panel.
  const shown = chapter.panels.flatMap((panel) => playback.scene(panel).cells);
  const used = new Set(shown.map(([, tone]) => `tone-${tone}`));
  for (const { marks = [], changes = [] } of run.frames.slice(chapter.first, chapterEnd)) {
    for (const [, , role] of marks) used.add(`role-${role}`);
    for (const [, , , tone] of changes) used.add(`tone-${tone}`);
  }
  const own = (chapter.meanings ?? []).map(([tone, words]) => [`tone-${tone}`, words]);
  return Object.entries({ ...USUAL, ...Object.fromEntries(own) })
    .filter(([look]) => used.has(look))
    .map(([look, words]) => keyEntry(look, `${words}`));
}

/**
 * @param {string} look Style classes.
 * @param {string} words
 */
export function keyEntry(look, words) {
  return html("span", {}, html("i", { class: `token ${look}` }), words);
}
