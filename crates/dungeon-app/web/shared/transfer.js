// The reader's work as a file, and the joining of such a file with the work that is here.

import * as store from "web/shared/store.js";
import { EARLIER, Piece, VERSION } from "web/shared/store.js";

/** @typedef {{piece: Piece, text: string}} Difference A piece, and the file's version of it. */

/** More than storage holds: a longer file is no export. */
const MOST_BYTES = 32 * 2 ** 20;

/** The records whose fields stand alone. Half of one rehearsal would not fit half of another. */
const FIELD_BY_FIELD = /^(draft\/|practice\/|progress\/|settings$)/;

/** The entries that hold no work: the settings, and the problem that each view had open. */
const NO_WORK = /^(settings|start|problems|lessons|recurrence|ladder|quiz|code)$/;

/** Everything that is kept, as the text of a file. */
export function exportWork() {
  const work = Object.fromEntries(store.allEntries());
  return JSON.stringify({ dungeon: VERSION, work }, null, 2);
}

/**
 * Adds the work in an exported file, and replaces nothing: where the two differ, the file's becomes
 * an earlier version. A file with any fault changes nothing.
 * @param {File} file
 * @returns {Promise<Difference[]>}
 */
export async function importWork(file) {
  const differences = [];
  for (const [name, entry] of await entriesOf(file)) {
    if (name.startsWith(EARLIER)) {
      pieceListedAs(name).keepAll(store.versionsIn(entry));
      continue;
    }
    for (const { piece, text } of piecesOf(name, carryOver(name, entry))) {
      const both = joined(piece, text);
      if (both === null && !NO_WORK.test(name)) {
        piece.keepAll([{ time: Date.now(), text }]);
        differences.push({ piece, text });
      } else if (both !== null && both !== piece.text) {
        piece.update(both);
      }
    }
  }
  return differences;
}

/**
 * @param {File} file
 * @returns {Promise<[name: string, text: string][]>}
 */
async function entriesOf(file) {
  const content = new Response(file.slice(0, MOST_BYTES));
  const { dungeon: version, work } = (await content.json().catch(() => null)) ?? {};
  if (Number.isInteger(version) && version > VERSION) {
    throw new Error(
      `error: ${file.name} is in version ${version} of the format, and this page reads ` +
        `version ${VERSION}; import it where there is a newer release`,
    );
  }
  const entries = work?.constructor === Object ? Object.entries(work) : null;
  if (version !== VERSION || !entries?.every(([, text]) => typeof text === "string")) {
    throw new Error(
      `error: ${file.name} is not exported work, or is damaged; choose a file that “Export” saved`,
    );
  }
  return entries;
}

/** @param {string} list The name of a list of earlier versions. */
function pieceListedAs(list) {
  const name = list.slice(EARLIER.length);
  const [, record, field] =
    /^((?:draft|interview|practice|progress)\/[^/]+)\/(.+)$/.exec(name) ?? [];
  return new Piece(record ?? name, field);
}

/**
 * @param {string} name
 * @param {string} entry
 * @returns {Difference[]}
 */
function piecesOf(name, entry) {
  if (!FIELD_BY_FIELD.test(name)) return entry ? [{ piece: new Piece(name), text: entry }] : [];
  const fields = [...new URLSearchParams(entry)].filter(([field]) => field);
  return fields.map(([field, text]) => ({ piece: new Piece(name, field), text }));
}

/**
 * A piece and another version of it as one text, or `null` if they disagree.
 * @param {Piece} piece
 * @param {string} theirs
 */
function joined(piece, theirs) {
  const ours = piece.text;
  if (!ours) return theirs;
  if (!piece.differsFrom(theirs)) return ours;
  if (piece.field) return null;
  if (store.isAddress(theirs)) return store.workIn(theirs) ? null : ours;
  // One may be the other, taken further.
  const [fields, added] = [ours, theirs].map((text) => new URLSearchParams(text));
  const agree = [...added].every(([name, value]) => (fields.get(name) ?? value) === value);
  return agree ? store.readable(store.changed(fields, Object.fromEntries(added))) : null;
}

/** Puts the stored work of the first release in its present form. */
export function carryOverStored() {
  for (const [name, entry] of store.allEntries()) {
    const rest = carryOver(name, entry);
    // If the new lists were refused, the old ones are all that will outlast the page.
    if (rest !== entry && !store.hasFailed()) new Piece(name).update(rest);
  }
}

/**
 * The first release had earlier drafts in fields such as `python1`, the latest first, and earlier
 * grids as the fields' names in `replaced`, the latest last. This adds them to their pieces' lists.
 * @param {string} name
 * @param {string} entry
 * @returns {string} The rest of the entry.
 */
function carryOver(name, entry) {
  const fields = new URLSearchParams(entry);
  /** @param {string} text */
  const undated = (text) => ({ time: 0, text });
  if (name === "replaced") {
    new Piece("editor").keepAll([...fields.keys()].reverse().map(undated));
    return "";
  }
  if (!/^(draft|interview)\//.test(name)) return entry;
  for (const language of ["python", "javascript"]) {
    const numbered = Array.from({ length: 10 }, (_, at) => `${language}${at + 1}`);
    const drafts = numbered.flatMap((field) => fields.get(field) ?? []);
    if (drafts.length > 0) new Piece(name, language).keepAll(drafts.map(undated));
    for (const field of numbered) fields.delete(field);
  }
  return store.readable(fields);
}
