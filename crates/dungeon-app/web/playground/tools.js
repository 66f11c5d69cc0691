// What pointing at a room, or typing in it, does to the dungeon.

import { ask, Refusal, upload } from "web/playground/api.js";
import { samePlace, withEnd, withoutWall, withRoom } from "web/playground/dungeon.js";

/** @import { Draft, Dungeon } from "web/playground/dungeon.js" */
/** @import { Place } from "web/shared/board.js" */
/** @import { Choice } from "web/shared/controls.js" */

/** @type {(Choice & {hint: string})[]} */
export const TOOLS = [
  {
    value: "type",
    label: "Type",
    icon: "pencil",
    hint: "Pick a room and type a number. Tab and the arrow keys move; Esc hands them to the player.",
  },
  {
    value: "wall",
    label: "Walls",
    icon: "wall",
    hint: "Click or drag to build and clear walls, or use the arrow keys and Space.",
  },
  {
    value: "start",
    label: "Start",
    icon: "start",
    hint: "Click the room where the knight sets out, or use the arrow keys and Space.",
  },
  {
    value: "goal",
    label: "Goal",
    icon: "goal",
    hint: "Click the room that he must reach, or use the arrow keys and Space.",
  },
  {
    value: "walk",
    label: "Walk",
    icon: "walk",
    hint: "Lead the knight with clicks or the arrow keys. Undo takes back your last change.",
  },
];

/**
 * What a tool does to each room of a stroke. One that begins on a wall clears walls, and any other
 * builds them.
 * @param {string} tool
 * @param {Dungeon} dungeon As it is when the stroke begins.
 * @param {Place} first
 * @returns {(draft: Draft, place: Place) => Draft}
 */
export function stroke(tool, { grid, start, goal }, first) {
  if (tool === "start" || tool === "goal") return (draft, place) => withEnd(draft, tool, place);
  if (tool !== "wall") return (draft) => draft;
  if (grid[first[0]][first[1]] === null) return withoutWall;
  return (draft, place) =>
    samePlace(place, start) || samePlace(place, goal) ? draft : withRoom(draft, place, null);
}

/**
 * The room that a text plainly spells, or `undefined` if only the command's reader can tell.
 * @param {string} text
 */
export function plainRoom(text) {
  if (text.trim() === "#") return null;
  return /^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}

/**
 * @param {string} text
 * @param {Place} place
 * @param {number} mostBytes
 * @returns {Promise<number | null>}
 */
export async function readRoom(text, place, mostBytes) {
  const file = await upload(`[[${text}]]`, `room ${place}`, mostBytes);
  try {
    const rooms = (await ask("read", { file })).dungeon.grid.flat();
    if (rooms.length === 1) return rooms[0];
  } catch (error) {
    // The reader's own words are about a file, and about fields that a room does not have.
    if (!(error instanceof Refusal)) throw error;
  }
  const range = /^\s*[+-]?\d+\s*$/.test(text) ? ` from ${-(2 ** 31)} to ${2 ** 31 - 1}` : "";
  throw new Error(`error: room ${place} holds one whole number${range}, not ${text}`);
}
