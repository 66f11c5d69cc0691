// The site and its host: no connection, a download that stalls, and a new release.

import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { check, CODE, editor, expectCode, result, RIGHT, verdict } from "./coding.js";
import { answer, choose, visit } from "./editing.js";
import { expect, press, settled, test } from "./fixtures.js";
import { judgeTable, listing } from "./judging.js";
import { site } from "./launch.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** A host with a copy of the site, which a test can change. */
async function startHost(allowed) {
  const folder = test.info().outputPath("copy");
  cpSync(site.folder, folder, { recursive: true });
  const server = createServer(({ url }, response) => {
    if (!host.isUp) return response.destroy();
    const file = path.join(folder, url === "/" ? "index.html" : url);
    let content;
    try {
      content = readFileSync(file);
    } catch {
      return response.writeHead(404).end();
    }
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain" });
    if (host.stalls && url.includes(host.stalls)) response.write(content.subarray(0, 9999));
    else response.end(content);
  });
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  const host = {
    url: `http://127.0.0.1:${server.address().port}/`,
    isUp: true,
    /** Part of the name of a file that never comes to its end. */
    stalls: null,
    /** Makes the copy pass for another release. */
    release(name) {
      const old = readdirSync(folder).find((it) => it.startsWith("release-"));
      renameSync(path.join(folder, old), path.join(folder, name));
      for (const file of ["index.html", "offline.js"].map((it) => path.join(folder, it))) {
        writeFileSync(file, readFileSync(file, "utf8").replaceAll(old, name));
      }
    },
  };
  allowed.push(host.url);
  return host;
}

const kept = async (page, { url }) =>
  (await page.evaluate(() => caches.keys())).map((it) => it.slice(url.length));

test("it works offline, and a new release keeps the work and Python", async ({
  context,
  allowed,
}) => {
  // Not the usual page, which fails a test for each request that goes wrong.
  const [page, host] = [await context.newPage(), await startHost(allowed)];
  const comeBack = async () => {
    await page.goto("about:blank");
    await page.goto(`${host.url}#view=editor`);
    await expect(answer(page)).toHaveText("42");
  };
  await page.goto(`${host.url}#grid=-41`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(await kept(page, host)).toEqual([expect.stringMatching(/^release-/)]);

  host.isUp = false;
  await comeBack();
  expect(await judgeTable(page, "js")).toBe("accepted");
  await expect(judgeTable(page, "py")).rejects.toThrow("check the connection");

  host.isUp = true;
  expect(await judgeTable(page, "py")).toBe("accepted");
  for (const name of ["release-2", "release-3"]) await takeRelease(page, host, name);
  expect(await kept(page, host)).toEqual([
    expect.stringMatching(/^python-/),
    "release-2",
    "release-3",
  ]);

  host.isUp = false;
  await comeBack();
  expect(await page.content()).toContain("release-3");
  expect(await judgeTable(page, "py")).toBe("accepted");
});

/** Publishes a release, and waits until its service worker is in charge of this page. */
async function takeRelease(page, host, name) {
  host.release(name);
  await page.evaluate(async () => {
    const { serviceWorker } = navigator;
    const changed = new Promise((resolve) => (serviceWorker.oncontrollerchange = resolve));
    await (await serviceWorker.ready).update();
    await changed;
  });
  await page.waitForFunction(() => navigator.serviceWorker.controller.state === "activated");
}

test("a tab goes on working after a new release", async ({ page, allowed }) => {
  const host = await startHost(allowed);
  await page.goto(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await takeRelease(page, host, "release-2");
  await page.goto(host.url + CODE);
  await check(page, RIGHT);
  await expect(verdict(page)).toHaveText("Accepted");
});

test.describe("where the browser keeps no release", () => {
  test.use({ serviceWorkers: "block" });

  /** Gives the new tab. */
  async function openNewRelease(page) {
    await expect(page.getByRole("alert")).toContainText("The site has a new release");
    const opened = page.waitForEvent("popup");
    await press(page, "Open the new release");
    return opened;
  }

  test("an old tab that lacks its judge leads to the new release, with the draft", async ({
    context,
    allowed,
  }) => {
    const [page, host] = [await context.newPage(), await startHost(allowed)];
    await page.goto(host.url + CODE);
    await editor(page).waitFor();
    host.release("release-2");
    await check(page, RIGHT);
    const next = await openNewRelease(page);
    await expectCode(next, RIGHT);
    await press(next, "Check");
    await expect(verdict(next)).toHaveText("Accepted");
    await expectCode(page, RIGHT);
  });

  test("so does one that lacks its editor, or what draws a picture", async ({
    context,
    allowed,
  }) => {
    const [page, host] = [await context.newPage(), await startHost(allowed)];
    await page.goto(`${host.url}#grid=-41`);
    await settled(page);
    host.release("release-2");
    await choose(page, "Save", "Picture (PNG)");
    await expect(answer(await openNewRelease(page))).toHaveText("42");
    await visit(page, "#view=code");
    await expect(editor(await openNewRelease(page))).toBeVisible();
  });
});

test("a stalled download of Python says so, and Check tries it again", async ({
  context,
  allowed,
}) => {
  const [page, host] = [await context.newPage(), await startHost(allowed)];
  const fetching = page.getByRole("progressbar", { name: "Fetching Python" });
  const checkAndStall = async () => {
    const begun = page.waitForResponse(/python_stdlib/);
    await press(page, "Check");
    await begun;
    await expect(fetching).toBeVisible();
  };
  host.stalls = "python-";
  await page.clock.install();
  await page.goto(`${host.url}#view=code&lang=python`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await editor(page).fill(listing("dungeon-game/listings/table.py"));
  await checkAndStall();
  await expect(async () => {
    await page.clock.fastForward("01:00");
    expect(await result(page).textContent()).toContain("cannot fetch Python");
  }).toPass();

  await checkAndStall();
  await expect(fetching).toHaveAttribute("value", `${2 * 9999}`);
  host.stalls = null;
  await page.clock.fastForward("00:03");
  await press(page, "Check");
  await expect(verdict(page)).toHaveText("Accepted");
});

test("Python is fetched when it is first needed, with progress", async ({ page, serve }) => {
  const asked = [];
  page.on("request", (request) => request.url().includes("python") && asked.push(request.url()));
  await serve();
  await judgeTable(page, "js");
  expect(asked).toEqual([]);
  const shares = await page.evaluate(async () => {
    const { check } = await import("web/playground/judge.js");
    const [shares, stopper] = [[], new AbortController()];
    const onProgress = ({ stage, done, total }) =>
      stage === "download" ? shares.push(done / total) : stopper.abort();
    await check({ language: "python" }, { onProgress, signal: stopper.signal }).catch(() => {});
    return shares;
  });
  expect(shares[0]).toBe(0);
  expect(shares.at(-1)).toBeGreaterThan(0);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});
