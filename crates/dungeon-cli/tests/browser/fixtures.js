// Every test fails on a console error, an uncaught exception or a request to anywhere else.

import { test as base, expect } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { dungeon, site } from "./launch.js";

export { dungeon, expect };

/** If this were ever read as markup, it would add an element and fail to load it. */
export const MARKUP = `<img src=x id=injected>&amp;"'`;

export const test = base.extend({
  /** The beginnings of the URLs that the page may ask for. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
  allowed: ({}, use) => use(["data:", "blob:"]),

  page: async ({ page, allowed }, use) => {
    const faults = [];
    page.on("console", (message) => {
      // The browser itself reports a request that a test has cut off.
      if (!message.text().includes("net::ERR_FAILED")) faults.push(`console: ${message.text()}`);
    });
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      if (!allowed.some((start) => request.url().startsWith(start))) faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
    await expect(page.locator("#injected")).toHaveCount(0);
  },

  /** Opens a file that is on disk. */
  openFile: ({ page, allowed }, use) =>
    use(async (file, hash = "") => {
      allowed.push(pathToFileURL(file).href);
      await page.goto(pathToFileURL(file).href + hash);
      await page.locator("main").waitFor();
    }),

  /** Opens the page that `dungeon explain` saves for these arguments. */
  explain: ({ openFile }, use, testInfo) =>
    use(async (args = [], { hash, input } = {}) => {
      const file = testInfo.outputPath("page.html");
      dungeon.run(["explain", "--html", file, ...args], input);
      await openFile(file, hash);
      return file;
    }),

  /** Opens the playground: on the site, or from `dungeon serve` with these arguments. */
  serve: async ({ page, allowed }, use, testInfo) => {
    const isSite = testInfo.project.name !== "serve";
    let server;
    await use(async (hash = "", args = []) => {
      if (isSite) expect(args, "tag this test @serve").toEqual([]);
      server = await (isSite ? site.serve() : dungeon.serve(args));
      allowed.push(server.url);
      await page.goto(server.url + (hash || (isSite ? "#view=editor" : "")));
      await settled(page);
      return server;
    });
    server?.stop();
  },
});

/** Waits until the page has every reply that it has asked for. */
export async function settled(page) {
  await page.locator("main").waitFor();
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const table = (page, name) => page.getByRole("table", { name, exact: true });
export const cell = (table, place) => table.locator(`[data-place="${place}"]`);
export const texts = (table) => table.locator(".cell-text");
export const caption = (page) => page.locator(".caption:visible");

export async function expectNoSidewaysScroll(page) {
  const overflow = () => document.documentElement.scrollWidth - innerWidth;
  await expect.poll(() => page.evaluate(overflow)).toBe(0);
}
