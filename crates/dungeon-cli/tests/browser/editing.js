// Using the playground as a reader does.

import { cell, press, settled, table } from "./fixtures.js";

export const CLASSIC = ["-2", "-3", "3", "-5", "-10", "1", "10", "30", "-5"];

export const grid = (page) => table(page, "The dungeon");
export const answer = (page) => page.locator(".workbench .figure strong");
export const error = (page) => page.locator(".workbench .error:not(:empty)").last();

export const clickRoom = (page, place) => cell(grid(page), place).click();

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

export async function setNumber(page, label, value) {
  await page.getByLabel(label).fill(value);
  await page.keyboard.press("Enter");
}

export async function choose(page, menu, item) {
  await page.locator("summary", { hasText: menu }).click();
  await press(page, item);
}

export function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.activeElement.dispatchEvent(
      new ClipboardEvent("paste", { clipboardData, bubbles: true }),
    );
  }, text);
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export const follow = (page, name) => page.getByRole("link", { name, exact: true }).first().click();

/** Goes to a step of the problem on show, whether or not it is done. */
export const step = (page, name) =>
  page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();

/** Follows a link that is not on the page, such as one to where a view was left. */
export const visit = (page, hash) => page.evaluate((hash) => (location.hash = hash), hash);

export async function typeRoom(page, place, text) {
  await clickRoom(page, place);
  await page.keyboard.type(`${text}\n`);
}

export async function skipQuestion(page) {
  await press(page, "Skip");
  await page.getByRole("button", { name: /Next question|See the score/ }).click();
}

/** What “Copy link” puts on the clipboard. */
export async function copiedLink(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await page.getByText("Link copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function newTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await settled(tab);
  return tab;
}

/** Chooses what was replaced from the menu of the view on show. */
export async function bringBack(page, words) {
  await page.locator(".earlier summary:visible").click();
  await page.locator(".earlier[open] button").filter({ hasText: words }).click();
}

export const stored = (page) => page.evaluate(() => ({ ...localStorage }));

export const importFile = (page, text, name = "work.json") =>
  page
    .locator(".start input[type=file][hidden]")
    .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
