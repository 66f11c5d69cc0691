// Every view fits a phone, and passes axe's accessibility checks in both themes.

import AxeBuilder from "@axe-core/playwright";
import { writeFileSync } from "node:fs";
import {
  cell,
  dungeon,
  expect,
  expectNoSidewaysScroll,
  press,
  settled,
  table,
  test,
} from "./fixtures.js";
import { check, CODE, WRONG } from "./coding.js";
import { follow, paste, step } from "./editing.js";

test.use({ reducedMotion: "reduce" });

/** Axe sees the light theme on a projector, and the dark one on a phone. */
async function expectSound(page) {
  for (const [colorScheme, viewport] of [
    ["light", { width: 1280, height: 720 }],
    ["dark", { width: 390, height: 664 }],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await expectNoSidewaysScroll(page);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${colorScheme}: ${id}: ${node.target}: ${node.failureSummary}`),
    );
    expect.soft(faults).toEqual([]);
  }
}

const cutOff = (locator) =>
  locator.evaluateAll((all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent),
  );

const large = Array(24).fill(Array(24).fill("-1").join()).join(";");
const VIEWS = {
  "the editor, with a question": ["#step=7", (page) => press(page, "Predict the next cell")],
  "a walk, and a call tree": ["#walk=1,0;2,0;2,1;2,2&run=recursive&step=30"],
  "a paste that fails, above a mistake": [
    "#mistake=forward-dp&step=8",
    (page) => paste(page, "1,2\n3,?").then(() => page.getByRole("alert").waitFor()),
  ],
  "a large grid": [`#grid=${large}&run=rolling&step=30`],
  "a problem": ["#view=problems&problem=zuma-game&step=3"],
  "an answer of 600 digits": ["#view=problems&problem=unique-paths&input=m=1000,n=1000"],
  "a lesson, with a dry run in it": ["#view=lessons&topic=wrong", (page) => follow(page, "greedy")],
  "a statement": ["#view=lessons"],
  "a grid whose dry runs wait": ["#view=editor&solution=hidden"],
  "the recurrence, with each part wrong": [
    "#view=recurrence",
    async (page) => {
      await page.getByLabel("Your answer").fill("6");
      await press(page, "Check my answer");
      await page.getByLabel("on entering each room").check();
      await page.getByLabel("The most health").check();
      await page.getByLabel("need(1, 2)").fill("9");
      await page.getByLabel("Your rule").fill("1 - dungeon[r][c]");
      await press(page, "Check my rule");
    },
  ],
  "a right recursion, and its ladder": [
    "#view=code&problem=70&lang=javascript",
    async (page) => {
      await check(
        page,
        "const climbStairs = (n) => n < 2 ? 1 : climbStairs(n - 1) + climbStairs(n - 2);",
      );
      await expectSound(page);
      await step(page, "Make it better");
    },
  ],
  "pasted code": ["#view=paste"],
  "the teachers' page": ["#view=teach"],
  "a quiz": [
    "#view=quiz&problem=strange-printer&seed=1",
    async (page) => {
      await press(page, "Skip");
      await press(page, "Next question");
      await press(page, "Skip");
      await page.locator(".quiz .ruling").waitFor();
    },
  ],
  "the start": ["#view=start"],
  "a language for the command @both": ["#view=code&lang=go"],
  "an interview's debrief": [
    "#view=code&mode=interview",
    async (page) => {
      const followUp = ["Show an answer", "I missed it"];
      for (const name of ["Start the clock", "Finish", ...followUp, ...followUp]) {
        await press(page, name);
      }
    },
  ],
  "a link's code, with all the help": [
    `${CODE}&code=${encodeURIComponent(WRONG)}`,
    async (page) => {
      for (const name of ["Check", "Show the mistake and the fix", "Watch this case"]) {
        await press(page, name);
      }
    },
  ],
  "an interview's clock": ["#view=code&mode=interview", (page) => press(page, "Start the clock")],
  "a link with a slip": ["#view=nothing"],
};

for (const [name, [hash, prepare]] of Object.entries(VIEWS)) {
  test(name, async ({ page, serve }) => {
    await serve(hash);
    await prepare?.(page);
    await settled(page);
    await expectSound(page);
    expect(await cutOff(page.locator(".lesson pre"))).toEqual([]);
  });
}

test("a saved verdict, above the learner's own code and table", async ({
  page,
  openFile,
}, info) => {
  const [solution, report] = ["wrong.py", "report.html"].map((name) => info.outputPath(name));
  writeFileSync(
    solution,
    `def calculateMinimumHP(dungeon):
    rows, cols = len(dungeon), len(dungeon[0])
    dp = [[500_000] * (cols + 1) for _ in range(rows + 1)]
    dp[rows][cols - 1] = 1
    for r in reversed(range(rows)):
        for c in reversed(range(cols)):
            dp[r][c] = max(1, min(dp[r + 1][c], dp[r][c + 1]) - dungeon[r][c])
            dp[r][c] += 1000 * min(r, c // 3)  #a slip
    return dp[0][0]
`,
  );
  expect(() => dungeon.run(["check", solution, "--html", report])).toThrow();
  await page.setViewportSize({ width: 1280, height: 720 });
  await openFile(report, "#step=4");
  await expect(page.locator(".listing .code-comment")).toHaveText("#a slip");
  await expect(page.locator("[data-tone=bad]").first()).toHaveText(/^returned \d+$/);
  await expect(page.locator(".cell.role-write")).toHaveCSS("color", "rgb(176, 47, 35)");
  await expect(cell(table(page.locator(".player"), "dp"), "1,3")).toBeInViewport();
  await expect(page.locator(".cell[data-cut]")).toHaveCount(0);

  // The verdict's grids are boards, with the route and the first wrong entry, and its code a listing.
  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict.getByRole("table", { name: /^Why/ }).locator(".on-route")).toHaveCount(5);
  await expect(table(verdict, "Your dp").locator(".tone-bad.role-here")).toHaveCount(1);
  await expect(table(verdict, "The right table").locator(".tone-good")).toHaveCount(1);
  await expect(verdict.locator(".code [aria-current]")).toContainText("#a slip");

  await expectSound(page);
  await expect(verdict.locator(".cell[data-cut]")).toHaveCount(0);
  expect(await cutOff(verdict.locator("pre, .code, .board-viewport"))).toEqual([]);
});
