// A problem's page: finding the recurrence, the ladder, anyone's problem, and pasted code.

import { readFileSync } from "node:fs";
import { check, CODE, editor, expectCode, result, verdict, WRONG } from "./coding.js";
import { bringBack, copiedLink, follow, step, visit } from "./editing.js";
import { caption, expect, MARKUP, press, settled, table, test, texts } from "./fixtures.js";

const status = (page, name) => page.getByRole("status", { name, exact: true });
const part = (page, name) => page.getByRole("region", { name });
const rungs = (page) => page.getByRole("list", { name: "Your ladder" }).locator(".done");

async function checkRule(page, rule) {
  await page.getByRole("textbox", { name: "Your rule" }).fill(rule);
  await press(page, "Check my rule");
  await settled(page);
}

const openProblem = (page, text) =>
  page
    .locator("input:visible")
    .and(page.getByLabel("Open a problem"))
    .setInputFiles({ name: "problem.toml", mimeType: "text/plain", buffer: Buffer.from(text) });

const JUMPS = `format = 1
title = ${JSON.stringify(`Jumps ${MARKUP}`)}
statement = ${JSON.stringify(`Count the ways up, by one stair or three. ${MARKUP}`)}
function = "jumps"
returns = "int"
param = [{ name = "n", type = "int", values = [1, 50] }]
example = [{ input = "n = 4", answer = 3 }]

[[table]]
name = "ways"
meaning = "The ways to each stair"
state = ["i in range(n + 1)"]
rule = "1 if i < 3 else ways(i - 1) + ways(i - 3)"
answer = "ways(n)"
`;

test("the recurrence is found in four parts, which outlast a reload @both", async ({
  page,
  serve,
}) => {
  await serve("#view=recurrence&problem=climbing-stairs");
  await expect(page.locator("main")).not.toContainText("ways(i - 1)");
  await page.getByLabel("Your answer").fill("3");
  await press(page, "Check my answer");
  await expect(status(page, "Answer")).toContainText("Not quite");
  await page.getByLabel("Your answer").fill("5");
  await page.keyboard.press("Enter");
  await expect(status(page, "Answer")).toContainText("Right");

  await page.getByLabel("each number of moves").check();
  await expect(status(page, "Meaning").getByRole("listitem")).toHaveText([
    "n = 3 gives 3",
    "n = 1 gives 1",
  ]);
  await expect(page.getByLabel("ways(0)")).toHaveCount(0);
  await page.getByLabel("reach each stair").check();

  await page.getByLabel("ways(0)").focus();
  await page.keyboard.type("1\n1\n3\n");
  await expect(status(page, "Table")).toHaveText("ways(2) is not 3.");
  await part(page, "Fill in the table").getByRole("button", { name: "Hint" }).click();
  await expect(page.locator("[data-source]")).toHaveCount(2);
  await page.getByLabel("ways(2)").fill("");
  await page.keyboard.type("2\n3\n5\n");
  await expect(status(page, "Table")).toContainText("The table is right");

  await checkRule(page, MARKUP);
  await expect(status(page, "Rule")).toHaveText("This rule cannot be read.");
  await checkRule(page, "1 if i < 2 else 2 * ways(i - 1)");
  await expect(status(page, "Rule")).toContainText("n = 3");
  await expect(texts(table(page, "Your table"))).toHaveText(["", "1", "2", "4"]);
  await expect(texts(table(page, "The right table"))).toHaveText(["1", "1", "2", "3"]);
  await checkRule(page, "i if i < 3 else dp[i - 1] + dp[i - 2]");
  await expect(status(page, "Rule")).toHaveText(/^Right/);

  await page.reload();
  await expect(page.getByRole("link", { name: "Find the recurrence (done)" })).toBeVisible();
  await expect(status(page, "Table")).toContainText("The table is right");
  await bringBack(page, "2 * ways");
  await expect(page.getByLabel("Your rule")).toHaveValue(/2 \* ways/);
});

test("a blank editor leads to the rule, and the rule to the first rung", async ({
  page,
  serve,
}) => {
  await serve("#view=code&problem=climbing-stairs&lang=python");
  await press(page, "Check");
  await expect(verdict(page)).toContainText("no code to check yet");
  await editor(page).fill("# my first try");
  await step(page, "Find the recurrence");
  await checkRule(page, "1 if i < 2 else ways(i - 1) + ways(i - 2)");
  await press(page, "Make it my Python recursion");
  await expect(editor(page)).toContainText("def ways(i):");
  await press(page, "Check");
  await expect(verdict(page)).toHaveText("Right but slow");
  await expect(rungs(page)).toHaveText(/Recursion, reached9 calls for 5 subproblems/);
  await expect(result(page).locator(".tone-again text")).toHaveText([
    "ways(1)",
    "ways(2)",
    "ways(1)",
    "ways(0)",
  ]);
  await press(page, "Watch this case");
  await expect(page.getByText("this is your code on n = 4")).toBeVisible();
  await expect(page.getByRole("group", { name: "Method" })).toHaveText("Your code");
  await bringBack(page, "my first try");
  await expectCode(page, "# my first try");
});

test("each rung is ticked by right code alone, and keeps that code", async ({ page, serve }) => {
  const loop = (first) => `function climbStairs(n) {
  const ways = [${first}, 1];
  for (let i = 2; i <= n; i++) ways[i] = ways[i - 1] + ways[i - 2];
  return ways[n];
}`;
  await serve("#view=code&problem=climbing-stairs&lang=javascript");
  await check(page, loop(0));
  await expect(rungs(page)).toHaveCount(0);
  await check(page, loop(1));
  await expect(rungs(page)).toHaveText(["Table, reachedO(n) time, O(n) memory"]);
  await check(
    page,
    `function climbStairs(n) {
  let [below, here] = [1, 1];
  for (let i = 2; i <= n; i++) [below, here] = [here, below + here];
  return here;
}`,
  );
  await expect(rungs(page).last()).toHaveText("One row, reachedO(n) time, O(1) memory");
  await page.reload();
  await follow(page, "Make it better (done)");
  await page.getByRole("button", { name: "Put it in the editor" }).first().click();
  await expectCode(page, loop(1));
});

test("a verdict and its hints outlast the lesson, and another problem", async ({ page, serve }) => {
  await serve(CODE);
  await check(page, WRONG);
  await press(page, "Give me a hint");
  for (const hash of ["#view=lessons", "#view=code&problem=triangle"]) {
    await visit(page, hash);
    await expect(page.getByText("Wrong answer").locator("visible=true")).toHaveCount(0);
    await visit(page, CODE);
    await expect(verdict(page)).toHaveText("Wrong answer");
    await expect(page.locator(".marked-line").first()).toContainText("Math.max(0,");
  }
});

test("the Dungeon Game's way in has the grid, and the methods once they are asked for", async ({
  page,
  serve,
}) => {
  await serve("#view=start");
  await page.getByRole("link", { name: "The Dungeon Game" }).click();
  await expect(page.locator(".workbench .figure strong")).toHaveText("7");
  await page.reload();
  await settled(page);
  await expect(caption(page)).toBeHidden();
  await press(page, "Watch the methods and the wrong approaches");
  await expect(caption(page)).toBeVisible();
});

test("an opened problem has the same page, and a link carries it @both", async ({
  page,
  serve,
  browser,
}, { project }) => {
  await serve("#view=start");
  await openProblem(page, JUMPS.replace("answer = 3", "answer = 4"));
  await expect(page.getByRole("alert")).toContainText(/the rule gives 3[^]*problem.toml:7/);
  await openProblem(page, `\ufeff${JUMPS.replaceAll("\n", "\r\n")}`);
  await expect(page.locator("h1:visible")).toHaveText(`Jumps ${MARKUP}`);
  await page.reload();
  await step(page, "Find the recurrence");
  await checkRule(page, "1 if i < 2 else ways(i - 1) + ways(i - 2)");
  await expect(status(page, "Rule")).toContainText("n = 2");
  await step(page, "Test yourself");
  await expect(page.getByRole("button", { name: "Start the clock" })).toBeVisible();
  await step(page, "Understand");
  await expect(page.locator(".lesson:visible")).toContainText(/the answer is 3 for:\s+n = 4/);
  const link = await copiedLink(page);
  await follow(page, "Course");
  await page.getByRole("button", { name: "Remove Jumps" }).click();
  await expect(page.getByText("0 of 21 solved")).toBeVisible();
  await page.getByText("Removed problems").first().click();
  await page.getByRole("button", { name: /^Jumps/ }).click();
  await expect(page.getByText("0 of 22 solved")).toBeVisible();

  const student = await browser.newPage();
  await student.goto(link);
  await expect(student.locator(".lesson:visible")).toContainText(
    "by one stair or three. <img src=x",
  );
  if (project.name === "site") {
    await step(student, "Write it");
    await student.getByLabel("Language").selectOption("JavaScript");
    await expect(editor(student)).toContainText("var jumps");
    await check(
      student,
      `function jumps(n) {
      const ways = [1, 1, 1];
      for (let i = 3; i <= n; i++) ways[i] = ways[i - 1] + ways[i - 3];
      return ways[n];
    }`,
    );
    await expect(verdict(student)).toHaveText("Accepted");
  }
  await student.close();
});

test("a teacher's file to begin from opens as it is", async ({ page, serve }) => {
  await serve("#view=teach");
  await page.getByLabel("Begin from").selectOption("House Robber");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Save problem.toml"),
  ]);
  await openProblem(page, readFileSync(await download.path()));
  await expect(page.locator("h1:visible")).toContainText("House Robber");
});

test("pasted code is checked if it solves a problem, and is otherwise watched", async ({
  page,
  serve,
}) => {
  await serve("#view=paste");
  await editor(page).fill("function fib(n) {\n  return n < 2 ? n : fib(n - 1) + fib(n - 2);\n}");
  await expect(page.getByRole("combobox", { name: "Language" })).toHaveValue("javascript");
  await press(page, "Find the fault");
  await page.getByLabel("Its arguments").fill("n = 5");
  await press(page, "Watch it run");
  await press(page, "Last step (End)");
  await expect(caption(page)).toContainText("returned 5");

  await editor(page).fill(WRONG);
  await press(page, "Find the fault");
  await expect(page.locator("h1:visible")).toHaveText("Dungeon Game");
  await expect(verdict(page)).toHaveText("Wrong answer");

  await follow(page, "Your code");
  await editor(page).fill("    def climbStairs(self, n):\n        return n");
  await press(page, "Find the fault");
  await expect(page.locator("h1:visible")).toHaveText("Climbing Stairs");
  await expect(verdict(page)).toHaveText("Wrong answer");
});

test("the Playground tab does not give the solution away", async ({ page, serve }) => {
  await serve("#view=start");
  await follow(page, "Playground");
  await expect(
    page.getByText("The dry runs show the solution").locator("visible=true"),
  ).toBeVisible();
  await expect(caption(page)).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, reducedMotion: "reduce" });

  test("fields are large enough, and wrapped code keeps its indentation", async ({
    page,
    serve,
  }) => {
    await serve(CODE);
    await editor(page).fill(`        ${"word ".repeat(20)}`);
    const sizes = await page
      .locator(":is(input, select, textarea, .cm-content):visible")
      .evaluateAll((all) => all.map((it) => getComputedStyle(it).fontSize));
    expect(new Set(sizes)).toEqual(new Set(["16px"]));
    const [first, second] = await page.locator(".cm-line").evaluate((line) => {
      const words = document.createRange();
      words.selectNode(line.lastChild);
      return [...words.getClientRects()].filter((it) => it.width > 20).map((it) => it.left);
    });
    expect(second).toBeGreaterThan(first);
  });

  test("the lit line is in view while stepping, and an error is clear of the bar", async ({
    page,
    serve,
  }) => {
    await serve("#view=problems&problem=coin-change&step=4");
    await press(page, "Step forward (→)");
    await expect(page.locator(".lit-line:visible")).toContainText("fewest[a]");
    await expect(page.locator(".lit-line:visible")).toBeInViewport();
    await page.evaluate(() => scrollTo(0, 0));
    await page.getByRole("textbox", { name: "Input" }).fill("coins = [1,?], amount = 3");
    const bottom = async (it) => (await it.boundingBox()).y + (await it.boundingBox()).height;
    const bar = await page.locator(".transport:visible").boundingBox();
    expect(await bottom(page.getByRole("alert"))).toBeLessThanOrEqual(bar.y);
  });

  test("a question opens at its prompt", async ({ page, serve }) => {
    await serve("#view=quiz&seed=1");
    await press(page, "Skip");
    await press(page, "Next question");
    await expect(page.getByRole("heading", { name: "Question 2" })).toBeInViewport();
  });
});
