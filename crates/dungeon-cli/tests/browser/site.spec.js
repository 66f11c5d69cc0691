// What only the site does: it confines code, and runs in other browsers.

import { once } from "node:events";
import { createServer } from "node:http";
import puppeteer from "puppeteer-core";
import { expect, settled, test } from "./fixtures.js";
import { judge, judgeTable } from "./judging.js";
import { installed, site } from "./launch.js";

/** Runs in a worker: the ways out that are open to it. */
async function waysOut(url) {
  const opened = (it) =>
    new Promise((yes, no) => Object.assign(it, { onopen: yes, onsuccess: yes, onerror: no }));
  const ways = {
    fetch: () => fetch(url, { mode: "no-cors" }),
    import: () => import(url),
    importScripts: () => self.importScripts(url),
    events: () => opened(new EventSource(`${url}events`)),
    indexedDB: () => opened(indexedDB.open("work")),
    caches: () => caches.keys(),
  };
  const open = [];
  for (const [name, way] of Object.entries(ways)) {
    await (async () => way())().then(
      () => open.push(name),
      () => {},
    );
  }
  return open;
}

test("code reaches neither the page, nor its storage, nor a host", async ({ context }) => {
  const asked = [];
  const other = createServer(({ url }, response) => {
    asked.push(url);
    const type = { "/page": "text/html", "/events": "text/event-stream" }[url] ?? "text/javascript";
    response.writeHead(200, { "Content-Type": type, "Access-Control-Allow-Origin": "*" }).end();
  });
  await once(other.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${other.address().port}/`;
  const server = await site.serve();
  // Not the usual page, which fails a test for each refusal that the browser logs.
  const page = await context.newPage();
  try {
    await page.goto(`${server.url}#view=editor`);
    await settled(page);
    const attempts = {
      javascript: `function calculateMinimumHP(dungeon) {
        console.log(origin, typeof document, typeof parent, typeof localStorage);
        const request = new XMLHttpRequest();
        request.open("GET", "${url}", false);
        request.send();
      }`,
      python: `def calculateMinimumHP(dungeon):
        import js
        print(js.origin, js.eval("[typeof document, typeof parent, typeof localStorage].join(' ')"))
        js.eval("(r => { r.open('GET', '${url}', false); r.send(); })(new XMLHttpRequest())")`,
    };
    const { json } = await judge(page, {
      language: "javascript",
      code: attempts.javascript,
      search: false,
    });
    expect(json.printed.trim()).toBe("null undefined undefined undefined");
    expect(json.message).toContain("NetworkError");

    // A call cannot wait for these, so they are tried in the worker that awaits the next solution.
    const waiting = () => page.workers().findLast((it) => it.url().startsWith("blob:null"));
    await expect.poll(() => waiting()?.evaluate(waysOut, url).catch(String)).toEqual([]);

    const python = await judge(page, { language: "python", code: attempts.python, search: false });
    expect(python.json.printed.trim()).toBe(json.printed.trim());
    expect(python.json.message).toContain("NetworkError");
    expect(asked).toEqual([]);

    // An ordinary worker has every one of them.
    await page.goto(`${url}page`);
    const started = page.waitForEvent("worker");
    await page.evaluate(() => void (window.worker = new Worker("worker.js")));
    expect(await (await started).evaluate(waysOut, url)).toHaveLength(6);
  } finally {
    other.close().closeAllConnections();
    await server.stop();
  }
});

test("the page leads to the licences of what it ships", async ({ page, serve }) => {
  const { url } = await serve();
  const href = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const text = await (await page.request.get(url + href)).text();
  for (const part of ["pyodide", "CPython", "acorn", "serde", "Bitstream Vera", "Mozilla Public"]) {
    expect(text).toContain(part);
  }
});

test("Firefox solves a grid, and judges both languages", async () => {
  const server = await site.serve();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: installed("FIREFOX", "firefox-esr"),
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.url}#grid=-41`);
    const shown = () =>
      page.evaluate(() => document.querySelector(".workbench .figure strong")?.textContent);
    await expect.poll(shown).toBe("42");
    expect(await judgeTable(page, "js")).toBe("accepted");
    expect(await judgeTable(page, "py")).toBe("accepted");
  } finally {
    await browser.close();
    await server.stop();
  }
});
