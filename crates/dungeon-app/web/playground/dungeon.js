// The grid and rules being edited. A draft is never changed in place, which makes undo a list.

import { ask, upload } from "web/playground/api.js";

/** @import { Place } from "web/shared/board.js" */
/** @import { Address } from "web/shared/store.js" */

/** @typedef {{moves: string, rooms: string, minHealth: number, maxHealth: number | null}} Rules */

/**
 * What the command takes and gives. `null` is a wall, and only a map has symbols.
 * @typedef {Rules & {grid: (number | null)[][], symbols?: string[][], start: Place, goal: Place}} Dungeon
 */

/** @typedef {{value: number | null, symbol?: string, under?: Room}} Room A wall stands on a room. */

/**
 * A dungeon, and what it hides for now.
 * @typedef {object} Draft
 * @property {Room[][]} whole The grid, and any rooms that a smaller size has cut off.
 * @property {number} rows
 * @property {number} cols
 * @property {Place} start
 * @property {Place | null} goal `null` stays in the last room.
 * @property {Rules} rules
 */

/** @type {Rules} */
export const CLASSIC = { moves: "right-down", rooms: "repeat", minHealth: 1, maxHealth: null };

export const HEALTH = { min: -(2 ** 31), max: 2 ** 31 - 1 };

/** @type {(one: Place, other: Place) => boolean} */
export const samePlace = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @param {Pick<Dungeon, "grid">} dungeon */
export function sizeOf({ grid }) {
  return { rows: grid.length, cols: grid[0].length };
}

/**
 * @param {Dungeon} dungeon
 * @param {number[]} [under] What lies under each wall, row by row.
 * @returns {Draft}
 */
export function toDraft({ grid, symbols, start, goal, ...rules }, under = []) {
  const { rows, cols } = sizeOf({ grid });
  let walls = 0;
  const whole = grid.map((values, row) =>
    values.map((value, col) => ({
      value,
      symbol: symbols?.[row]?.[col],
      under: value === null ? { value: under[walls++] ?? 0 } : undefined,
    })),
  );
  // A map's goal stays on its symbol as the grid grows.
  const last = samePlace(goal, [rows - 1, cols - 1]) && !whole[goal[0]][goal[1]].symbol;
  return { whole, rows, cols, start, goal: last ? null : goal, rules };
}

/**
 * What a draft shows. An end that is cut off moves inside, through any wall that is there.
 * @param {Draft} draft
 */
function visible({ whole, rows, cols, start, goal }) {
  const rooms = whole.slice(0, rows).map((row) => row.slice(0, cols));
  const ends = [start, goal ?? [whole.length - 1, whole[0].length - 1]].map((end) => {
    /** @type {Place} */
    const [row, col] = [Math.min(end[0], rows - 1), Math.min(end[1], cols - 1)];
    if (row !== end[0] || col !== end[1]) rooms[row][col] = cleared(rooms[row][col]);
    return /** @type {Place} */ ([row, col]);
  });
  return { rooms, start: ends[0], goal: ends[1] };
}

/** @type {(room: Room) => Room} */
const cleared = (room) => room.under ?? room;

/**
 * @param {Draft} draft
 * @returns {Dungeon}
 */
export function toDungeon(draft) {
  const { rooms, start, goal } = visible(draft);
  const isMap = rooms.some((row) => row.some((room) => room.symbol));
  return {
    ...draft.rules,
    grid: rooms.map((row) => row.map((room) => room.value)),
    symbols: isMap ? rooms.map((row) => row.map((room) => room.symbol ?? "")) : undefined,
    start,
    goal,
  };
}

/**
 * @param {Draft} draft
 * @param {Place} place
 * @param {(room: Room) => Room} change
 * @returns {Draft}
 */
function withChange(draft, [row, col], change) {
  const room = change(draft.whole[row][col]);
  if (room === draft.whole[row][col]) return draft;
  return { ...draft, whole: draft.whole.with(row, draft.whole[row].with(col, room)) };
}

/** @type {(draft: Draft, place: Place, value: number | null) => Draft} */
export const withRoom = (draft, place, value) =>
  withChange(draft, place, (room) =>
    room.value === value ? room : { value, under: value === null ? room : undefined },
  );

/** @type {(draft: Draft, place: Place) => Draft} */
export const withoutWall = (draft, place) => withChange(draft, place, cleared);

/**
 * Moves the start or the goal, knocking down a wall that is in its way.
 * @param {Draft} draft
 * @param {"start" | "goal"} end
 * @param {Place} place
 * @returns {Draft}
 */
export function withEnd(draft, end, place) {
  const from = visible(draft)[end];
  if (samePlace(from, place)) return draft;
  // A map's symbol for that end would now mislead.
  const left = withChange(draft, from, (room) => ({ ...room, symbol: undefined }));
  const last = end === "goal" && samePlace(place, [draft.rows - 1, draft.cols - 1]);
  return { ...withoutWall(left, place), [end]: last ? null : place };
}

/**
 * Rooms that were cut off come back, and new ones hold 0.
 * @param {Draft} draft
 * @param {{rows?: number, cols?: number}} size
 * @returns {Draft}
 */
export function resized(draft, { rows = draft.rows, cols = draft.cols }) {
  const old = draft.whole;
  const whole = Array.from({ length: Math.max(rows, old.length) }, (_, row) =>
    Array.from({ length: Math.max(cols, old[0].length) }, (_, col) => {
      return old[row]?.[col] ?? { value: 0 };
    }),
  );
  return { ...draft, whole, rows, cols };
}

/**
 * The fields of the address, with the rules named like the flags; `null` for what is usual.
 * @param {Draft} draft
 */
export function toAddress(draft) {
  const { grid, symbols, start, goal, moves, rooms, minHealth, maxHealth } = toDungeon(draft);
  const under = visible(draft).rooms.flatMap((row) => row.flatMap((it) => it.under?.value ?? []));
  /** @param {string[]} row */
  const line = (row) => row.join(row.every((symbol) => [...symbol].length === 1) ? "" : "\t");
  return {
    grid: grid.map((row) => row.map((room) => room ?? "x").join(",")).join(";"),
    start: samePlace(start, [0, 0]) ? null : start.join(","),
    goal: samePlace(goal, [draft.rows - 1, draft.cols - 1]) ? null : goal.join(","),
    moves: moves === CLASSIC.moves ? null : moves,
    rooms: rooms === CLASSIC.rooms ? null : rooms,
    "min-health": minHealth === CLASSIC.minHealth ? null : `${minHealth}`,
    "max-health": maxHealth === null ? null : `${maxHealth}`,
    under: under.some(Boolean) ? under.join(",") : null,
    map: symbols?.map(line).join("\n") ?? null,
  };
}

/**
 * The draft in an address. The command reads its grid, so a damaged one gets the usual errors.
 * @param {Address} address
 * @param {Draft} usual Fills in an address that has no grid.
 * @param {number} mostBytes
 */
export async function fromAddress(address, usual, mostBytes) {
  /** @type {Record<string, string | null>} */
  const fallback = address.get("grid") === null ? toAddress(usual) : {};
  /** @param {string} name */
  const field = (name) => address.get(name) ?? fallback[name] ?? null;
  const rows = (field("grid") ?? "").replaceAll("x", "null").replaceAll(";", "],[");
  const file = await upload(`[[${rows}]]`, "the link", mostBytes);
  /** @type {{dungeon: Dungeon}} */
  const { dungeon } = await ask("read", { file, link: true });
  /** @param {string} line */
  const split = (line) =>
    [...line].length === sizeOf(dungeon).cols ? [...line] : line.split("\t");
  const symbols = field("map")?.split("\n").map(split);
  const under = field("under")?.split(",");
  return toDraft(
    { ...dungeon, ...rulesIn(field, dungeon), symbols },
    under?.map((value) => Number(value) | 0),
  );
}

/**
 * The rules and the ends in an address, or an error that names the field at fault.
 * @param {(name: string) => string | null} field
 * @param {Dungeon} classic The address's grid, under the rules that hold where it gives none.
 */
function rulesIn(field, classic) {
  const { rows, cols } = sizeOf(classic);
  /** @type {(name: string, wanted: string) => never} */
  const refuse = (name, wanted) => {
    throw new Error(`error: the link's ${name} is ${field(name) || "empty"}; write ${wanted}`);
  };
  /** @type {(name: "moves" | "rooms", other: string) => string} */
  const choice = (name, other) => {
    const [word, words] = [field(name) ?? classic[name], [classic[name], other]];
    return words.includes(word) ? word : refuse(name, words.join(" or "));
  };
  /** @type {(name: "start" | "goal") => Place} */
  const room = (name) => {
    const text = field(name);
    if (text === null) return classic[name];
    const [, row, col] = /^\s*\+?(\d+)\s*,\s*\+?(\d+)\s*$/.exec(text)?.map(Number) ?? [];
    const wanted = `ROW,COL counted from 0, within the ${rows} x ${cols} grid`;
    return row < rows && col < cols ? [row, col] : refuse(name, wanted);
  };
  /** @param {string} name */
  const health = (name) => {
    const [text, { min, max }] = [field(name), HEALTH];
    if (text === null) return null;
    const fits = /^[+-]?\d+$/.test(text) && Number(text) >= min && Number(text) <= max;
    return fits ? Number(text) : refuse(name, `a whole number from ${min} to ${max}`);
  };
  return {
    start: room("start"),
    goal: room("goal"),
    moves: choice("moves", "four"),
    rooms: choice("rooms", "once"),
    minHealth: health("min-health") ?? classic.minHealth,
    maxHealth: health("max-health"),
  };
}

/** @type {(one: Draft, other: Draft) => boolean} */
export const sameDraft = (one, other) =>
  JSON.stringify(toAddress(one)) === JSON.stringify(toAddress(other));
