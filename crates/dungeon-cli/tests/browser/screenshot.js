// Retakes docs/playground.png, and the README's docs/code.png from the site.

import { chromium } from "@playwright/test";
import path from "node:path";
import { dungeon, launchOptions, ROOT, site } from "./launch.js";

/** It adds a room to the need, where it should take it off. */
const SOLUTION = `class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        rows, cols = len(dungeon), len(dungeon[0])
        need = [[inf] * (cols + 1) for _ in range(rows + 1)]
        need[rows][cols - 1] = 1
        for r in reversed(range(rows)):
            for c in reversed(range(cols)):
                after = min(need[r + 1][c], need[r][c + 1])
                need[r][c] = max(1, after + dungeon[r][c])
        return need[0][0]
`;

const [server, host] = await Promise.all([dungeon.serve(), site.serve()]);
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 1080 } });
  await page.goto(`${server.url}#run=table&step=10`);
  await page.locator(".cell.role-write").waitFor();
  await page.locator(".chart").waitFor();
  await page.screenshot({ path: path.join(ROOT, "docs/playground.png") });

  await page.setViewportSize({ width: 1280, height: 1090 });
  await page.addInitScript(() => (navigator.storage.persist = async () => true));
  await page.goto(`${host.url}#view=code&lang=python`);
  await page.getByRole("textbox", { name: "Your code" }).fill(SOLUTION);
  page.setDefaultTimeout(120_000);
  for (const name of ["Check", "Show the mistake and the fix"]) {
    await page.getByRole("button", { name, exact: true }).click();
  }
  await page.getByRole("button", { name: "Make this change" }).waitFor();
  await page.locator(".working").waitFor({ state: "hidden" });
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: path.join(ROOT, "docs/code.png") });
} finally {
  await browser.close();
  server.stop();
  host.stop();
}
