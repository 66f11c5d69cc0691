// Everything that the pages remember. It is all fields of text, as in a link, so whatever is read
// back gets the same checks whether it comes from the address or from storage.
//
// An `Address` is where a view stands: what a link to it holds. Each tab has its own, and a new tab
// begins with the latest of any. A record is what no link holds, such as the marks of a quiz. All
// tabs share it, and each changes only the fields that it names.
//
// The one rule: whatever is replaced can be got back, also after a reload. A `Piece` of work, such
// as a draft or a grid, has a list of its earlier versions, and what gives way goes on that list.

/** @typedef {Record<string, string | number | null>} Changes `null` removes a field. */
/** @typedef {"sessionStorage" | "localStorage"} Area */
/** @typedef {{time: number, text: string}} Version `time` is when it gave way, or 0 if unknown. */

/** The format in docs/playground.md. If a field changes its meaning, raise this and copy work over. */
export const VERSION = 1;

/** An address is kept in both, and a record in the last. @type {Area[]} */
const AREAS = ["sessionStorage", "localStorage"];

/** The start of the name of a list of earlier versions. */
export const EARLIER = "earlier/";

/** The start of the name of a problem that the reader has opened. */
export const OWN = "own/";

/** Storage is small. Past the newest few, the versions on a list share this length. */
const KEPT = { newest: 3, characters: 200_000 };

/** The fields of an address that say where the reader is, and hold none of their work. */
const PLACE = [
  "view",
  "problem",
  "mode",
  "lang",
  "mistake",
  "run",
  "step",
  "topic",
  "past",
  "solution",
];

/** Safari refuses more than 100 changes of address in 10 seconds. Past a burst, they wait. */
const PACE = { burst: 40, periodMs: 10_000, delayMs: 250 };

/** What storage would not take, which then lasts as long as the page. @type {Map<string, string>} */
const unsaved = new Map();
let failed = false;

/** @param {string} name */
const keyOf = (name) => `dungeon/${VERSION}/${name}`;

/**
 * @param {Area} area
 * @param {string} name
 */
function read(area, name) {
  try {
    return unsaved.get(area + name) ?? window[area].getItem(keyOf(name));
  } catch {
    return null;
  }
}

/**
 * The window gets an `unsaved` event when storage first turns out to be full or forbidden.
 * @param {Area} area
 * @param {string} name
 * @param {string} text An empty one removes the entry.
 */
function write(area, name, text) {
  if (isOnlyCopy(name)) return void unsaved.set(area + name, text);
  try {
    if (text) window[area].setItem(keyOf(name), text);
    else window[area].removeItem(keyOf(name));
    unsaved.delete(area + name);
  } catch {
    unsaved.set(area + name, text);
    if (failed) return;
    failed = true;
    dispatchEvent(new Event("unsaved"));
  }
}

/**
 * Whether storage has refused an entry's earlier versions. What it has of the entry must then stay.
 * @param {string} name
 */
function isOnlyCopy(name) {
  const lists = `localStorage${EARLIER}${name}/`;
  return [...unsaved.keys()].some((key) => `${key}/`.startsWith(lists));
}

/** Whether storage has refused anything since the page was loaded. */
export const hasFailed = () => failed;

/**
 * @param {URLSearchParams} fields
 * @param {Changes} changes
 */
export function changed(fields, changes) {
  const result = new URLSearchParams(fields);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) result.delete(name);
    else result.set(name, `${value}`);
  }
  return result;
}

/** @param {URLSearchParams} fields */
export const readable = (fields) => `${fields}`.replaceAll("%2C", ",").replaceAll("%3B", ";");

/** @param {string} name */
export function readRecord(name) {
  return new URLSearchParams(read("localStorage", name) ?? "");
}

/**
 * @param {string} name
 * @param {Changes} changes
 */
export function updateRecord(name, changes) {
  write("localStorage", name, readable(changed(readRecord(name), changes)));
}

/**
 * The `problem.toml` of a problem that the reader has opened. No record can replace one of ours.
 * @param {unknown} slug
 */
export function declarationOf(slug) {
  return /^own-[\da-f]{8}$/.test(`${slug}`) ? readRecord(OWN + slug).get("toml") : null;
}

/** @param {() => void} listener Called when another tab has changed something. */
export function onOtherTab(listener) {
  addEventListener("storage", listener);
}

/** Every entry that is kept, as its name and its text. */
export function allEntries() {
  Address.flush();
  /** @type {(keys: Iterable<string>, start: string) => string[]} */
  const under = (keys, start) =>
    [...keys].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  const names = under(unsaved.keys(), "localStorage");
  try {
    names.push(...under(Object.keys(localStorage), keyOf("")));
  } catch {
    // Storage is forbidden, so all the work is unsaved.
  }
  return new Map(names.sort().map((name) => [name, read("localStorage", name) ?? ""]));
}

/** @param {string} text */
export const isAddress = (text) => text.startsWith("#");

/**
 * What an entry holds of the reader's work, in a form that can be compared.
 * @param {string} text
 */
export function workIn(text) {
  const fields = new URLSearchParams(text.replace(/^#/, ""));
  if (isAddress(text)) for (const name of PLACE) fields.delete(name);
  fields.sort();
  return `${fields}`;
}

/**
 * @param {string} list The text of a list of earlier versions.
 * @returns {Version[]}
 */
export function versionsIn(list) {
  return [...new URLSearchParams(list)]
    .map(([time, text]) => ({ time: Number(time), text }))
    .filter(({ time }) => Number.isInteger(time));
}

/** Work that is replaced as a whole: an entry, or one field of a record. */
export class Piece {
  #list;

  /**
   * @param {string} name
   * @param {string} [field]
   */
  constructor(name, field) {
    this.name = name;
    this.field = field;
    this.#list = EARLIER + (field ? `${name}/${field}` : name);
  }

  get text() {
    return this.field ? readRecord(this.name).get(this.field) : Address.saved(this.name);
  }

  /** Those that differ from the present version, the latest first. */
  get earlier() {
    const present = this.#workIn(this.text ?? "");
    return this.#versions.filter(({ text }) => this.#workIn(text) !== present);
  }

  /** @param {string} text */
  differsFrom(text) {
    return this.#workIn(text) !== this.#workIn(this.text ?? "");
  }

  /**
   * Changes the text and keeps no copy, which suits a key that was typed.
   * @param {string | null} text
   */
  update(text) {
    if (this.field) return updateRecord(this.name, { [this.field]: text });
    for (const area of text && isAddress(text) ? AREAS : AREAS.slice(1)) {
      write(area, this.name, text ?? "");
    }
  }

  /**
   * Changes the text, and keeps what gives way.
   * @param {string | null} text
   */
  replace(text) {
    // This tab's address may not be the latest of any.
    const old = this.field ? [this.text] : [read("localStorage", this.name), this.text];
    for (const each of new Set(old)) if (each !== text) this.keep(each);
    this.update(text);
  }

  /** @param {string | null} text It becomes the latest of the earlier versions. */
  keep(text) {
    if (text && this.#workIn(text)) this.#save(thinned(this.#with([{ time: Date.now(), text }])));
  }

  /** @param {Version[]} versions From elsewhere. They push none out. */
  keepAll(versions) {
    this.#save(this.#with(versions));
  }

  /** @param {Version[]} added */
  #with(added) {
    const seen = new Set();
    return [...added, ...this.#versions]
      .sort((a, b) => b.time - a.time)
      .filter(({ text }) => !seen.has(this.#workIn(text)) && seen.add(this.#workIn(text)));
  }

  /** @param {Version[]} versions */
  #save(versions) {
    const list = new URLSearchParams(versions.map(({ time, text }) => [`${time}`, text]));
    write("localStorage", this.#list, readable(list));
  }

  get #versions() {
    return versionsIn(read("localStorage", this.#list) ?? "").filter(({ text }) => text);
  }

  /** @param {string} text */
  #workIn(text) {
    return this.field ? text : workIn(text);
  }
}

/**
 * The versions that fit. The large and old go first: what was typed by hand is small, and must not
 * be pushed out by random grids.
 * @param {Version[]} versions The latest first.
 */
function thinned(versions) {
  const older = versions.slice(KEPT.newest);
  while (older.reduce((sum, { text }) => sum + text.length, 0) > KEPT.characters) {
    const burdens = older.map(({ text }, age) => text.length * (KEPT.newest + age));
    older.splice(burdens.indexOf(Math.max(...burdens)), 1);
  }
  return [...versions.slice(0, KEPT.newest), ...older];
}

/**
 * Whether one edit took out more than typing does, as a paste over the whole text would.
 * @param {string} before
 * @param {string} after
 */
export function wipesOut(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const lost = before.slice(head, before.length - tail).trim().length;
  return lost > 1 && lost >= Math.min(before.length / 4, 40);
}

/** @param {Changes} fields */
export function hashOf(fields) {
  return `#${readable(changed(new URLSearchParams(), fields))}`;
}

/** The address that the browser's bar follows, until a link takes the bar from its `hash`. */
let shown = /** @type {{address: Address, hash: string} | null} */ (null);
/** The addresses whose changes are yet to be written. @type {Set<Address>} */
const waiting = new Set();
let recentWrites = 0;

export class Address {
  #fields;
  #names;
  /** What it last saved. Anything else that it saves over is other work, and so is kept. */
  #written = "";

  /**
   * @param {string} hash
   * @param {string[]} [names] What it is saved as, from its first update on. The first is its own
   *   name, which has the earlier versions.
   */
  constructor(hash, names = []) {
    this.#fields = new URLSearchParams(hash.replace(/^#/, ""));
    this.#names = names;
  }

  /**
   * The hash that was last saved under a name.
   * @param {string} name
   */
  static saved(name) {
    Address.flush();
    return read("sessionStorage", name) ?? read("localStorage", name);
  }

  /** Writes every change that is waiting. */
  static flush() {
    for (const address of waiting) address.#write();
    waiting.clear();
  }

  /** @param {string} name */
  get(name) {
    return this.#fields.get(name);
  }

  get hash() {
    return `#${readable(this.#fields)}`;
  }

  /** Makes the browser's bar follow this address. */
  show() {
    shown = { address: this, hash: location.hash };
    return this;
  }

  /**
   * Changes some fields and saves the address, without adding to the history. A view that has been
   * left may still do so.
   * @param {Changes} [changes]
   */
  update(changes = {}) {
    this.#fields = changed(this.#fields, changes);
    if (recentWrites < PACE.burst) return this.#write();
    if (waiting.size === 0) setTimeout(Address.flush, PACE.delayMs);
    waiting.add(this);
  }

  /** Keeps the work that it holds now as an earlier version, before that is replaced. */
  keep() {
    Address.flush();
    new Piece(this.#names[0]).keep(this.hash);
  }

  /**
   * The whole URL. It carries its problem, unless every page has that.
   * @param {Changes} [changes] For the link alone.
   */
  link(changes = {}) {
    Address.flush();
    const toml = declarationOf(this.get("problem"));
    return new URL(`#${readable(changed(this.#fields, { ...changes, toml }))}`, location.href).href;
  }

  #write() {
    recentWrites++;
    setTimeout(() => recentWrites--, PACE.periodMs);
    const { hash } = this;
    // A tab that is only reloaded must not put its old work over another tab's new.
    for (const name of this.#names.filter((name) => read("sessionStorage", name) !== hash)) {
      if (name === this.#names[0]) this.#keepDisplaced(name);
      for (const area of AREAS) write(area, name, hash);
    }
    this.#written = hash;
    if (shown?.address !== this || shown.hash !== location.hash) return;
    history.replaceState(null, "", hash);
    shown.hash = location.hash;
  }

  /**
   * Keeps what was there before a link was opened, and what another tab has saved since.
   * @param {string} name
   */
  #keepDisplaced(name) {
    for (const old of new Set([read("localStorage", name), read("sessionStorage", name)])) {
      const isOther = old && old !== this.#written && workIn(old) !== workIn(this.hash);
      if (isOther && isAddress(old)) new Piece(name).keep(old);
    }
  }
}

// Each of these may be the last moment at which the bar is still this address's.
for (const leaving of ["click", "change", "pagehide"]) {
  addEventListener(leaving, Address.flush, { capture: true });
}
