// Asking the command, which does all the reading and solving. The routes are in src/playground/.

import { button } from "web/shared/controls.js";
import { fill, html, save } from "web/shared/dom.js";
import { declarationOf } from "web/shared/store.js";

/** @import { Listeners } from "web/playground/judge.js" */

/**
 * An error or a note.
 * @typedef {object} Message
 * @property {string} text
 * @property {boolean} namesField Whether its advice is to use one of the fields for reading.
 */

/** How long the host gets to say which release it has. */
const PATIENCE_MS = 5000;

/** The command's own error, as opposed to no reply. */
export class Refusal extends Error {
  /** @param {Message} message */
  constructor({ text, namesField }) {
    super(text);
    this.namesField = namesField;
  }
}

/** The host has a newer release than this tab, and no longer this one's files. */
class Outdated extends Error {}

/** The site's import map, which names its release. */
const release = document.getElementById("site")?.textContent;

/** The site's stand-in for the command, or null under `dungeon serve`. */
export const site = release ? import("web/site/main.js").catch(() => null) : null;

/**
 * Fails with the reason why one of the site's files did not come.
 * @param {string} what
 * @param {string} [wayOut] If it is the connection.
 * @returns {Promise<never>}
 */
export async function missing(what, wayOut = "reload the page") {
  const newest = await fetch(location.href, {
    cache: "no-cache",
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((page) => (page.ok ? page.text() : null))
    .catch(() => null);
  if (release && newest && !newest.includes(release)) {
    throw new Outdated(
      `The site has a new release, so this tab can no longer fetch ${what}. ` +
        "The new one opens in another tab, with your saved work.",
    );
  }
  throw new Error(`error: cannot fetch ${what}; check the connection, and ${wayOut}`);
}

/**
 * @param {string} route
 * @param {object} question
 */
function askCommand(route, question) {
  return fetch(`/api/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(question),
  }).catch(() => {
    throw new Error("error: no reply; is `dungeon serve` still running?");
  });
}

/**
 * The one way in which a question travels. It takes along a problem that only this browser has.
 * @param {string} route
 * @param {object} asked
 * @param {Listeners} [listeners] For a question that runs code.
 */
async function post(route, asked, listeners) {
  const toml = "problem" in asked && declarationOf(asked.problem);
  const question = toml ? { ...asked, problem: { toml } } : asked;
  const response = await (site
    ? ((await site) ?? (await missing("a part of the page"))).ask(route, question, listeners)
    : askCommand(route, question));
  if (!response.ok) throw new Refusal({ text: await response.text(), namesField: false });
  const isError = response.headers.get("Content-Type") === "application/x-error+json";
  if (isError) throw new Refusal(await response.json());
  return response;
}

/**
 * @param {string} route
 * @param {object} question
 * @param {Listeners} [listeners]
 * @returns {Promise<any>}
 */
export async function ask(route, question, listeners) {
  return (await post(route, question, listeners)).json();
}

/**
 * Saves the reply as a file.
 * @param {string} route
 * @param {object} question
 * @param {string} name
 */
export async function download(route, question, name) {
  save(await (await post(route, question)).blob(), name);
}

/**
 * A file or a text in base 64, which is how bytes travel in JSON.
 * @param {Blob | string} content
 * @param {string} name
 * @param {number} mostBytes
 */
export async function upload(content, name, mostBytes) {
  const blob = new Blob([content]);
  if (blob.size > mostBytes) {
    throw new Error(
      `error: ${name} is over the playground's limit of ${mostBytes / 2 ** 20} MiB; ` +
        "use a smaller input",
    );
  }
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return { name, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** Where errors appear, in the words that the terminal would use. */
export class Errors {
  element = html("pre", { class: "error", role: "alert" });

  /** @param {unknown} error */
  show(error) {
    // A reload would drop whatever storage has not taken, so this tab stays as it is.
    const wayOut = error instanceof Outdated && [
      "\n\n",
      button("Open the new release", () => open(location.href), { class: "primary" }),
    ];
    fill(this.element, error instanceof Error ? error.message : `${error}`, wayOut);
    // Clear of the player's bar. But a page that is being dragged on must stay where it is.
    if (!document.querySelector(":active")) this.element.scrollIntoView({ block: "nearest" });
  }

  clear() {
    fill(this.element);
  }

  /**
   * Does something, and shows its error if it fails, in place of any earlier one.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<boolean>} Whether it worked.
   */
  async attempt(action) {
    this.clear();
    try {
      await action();
      return true;
    } catch (error) {
      this.show(error);
      return false;
    }
  }
}

/**
 * Follows something that keeps changing: one question is out at a time, and only the reply to the
 * newest is shown.
 * @template Reply
 */
export class Latest {
  /** @type {(() => Promise<Reply>) | null} */
  #waiting = null;
  /** @type {Promise<void> | null} */
  #asking = null;
  #show;
  #fail;

  /**
   * @param {(reply: Reply) => void} show
   * @param {(error: unknown) => void} fail
   */
  constructor(show, fail) {
    this.#show = show;
    this.#fail = fail;
  }

  /**
   * @param {() => Promise<Reply>} question
   * @returns {Promise<void>} Ends when its reply, or a newer one, is on show.
   */
  ask(question) {
    this.#waiting = question;
    return (this.#asking ??= this.#askInTurn());
  }

  async #askInTurn() {
    while (this.#waiting) {
      const next = this.#waiting;
      this.#waiting = null;
      const [outcome] = await Promise.allSettled([next()]);
      if (this.#waiting) continue;
      this.#asking = null;
      if (outcome.status === "fulfilled") return this.#show(outcome.value);
      return this.#fail(outcome.reason);
    }
  }
}

/** A seed that is short enough to type into the command. */
export function freshSeed() {
  return Math.floor(Math.random() * 1_000_000);
}
