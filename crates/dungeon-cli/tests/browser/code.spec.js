// The Code view: help a step at a time, drafts, and code that comes in a link.

import { check, CODE, editor, expectCode, result, RIGHT, verdict, WRONG } from "./coding.js";
import { copiedLink, follow, keys, step, visit } from "./editing.js";
import { caption, expect, MARKUP, press, settled, test } from "./fixtures.js";

const ownInput = (page) => page.getByLabel("Your own test input");
const buttons = (page) => result(page).getByRole("button");

test.describe("on the site", () => {
  test("help comes only as it is asked for, up to a change that passes", async ({
    page,
    serve,
  }) => {
    await serve(CODE);
    await check(page, WRONG);
    const marked = page.locator(".marked-line");
    await expect(verdict(page)).toHaveText("Wrong answer");
    await expect(result(page)).toContainText("Expected 1, but your solution returned 0");
    await expect(result(page).getByRole("heading")).toHaveText([/^Case/, /^Rung/]);
    await expect(marked).toHaveCount(0);

    await press(page, "Watch this case");
    await expect(caption(page)).toBeVisible();
    await expect(page.getByRole("group", { name: "Method" }).getByRole("button")).toHaveCount(1);

    await press(page, "Give me a hint");
    await expect(marked.first()).toContainText("Math.max(0,");
    await expect(result(page).locator("mark")).toHaveCount(0);
    await press(page, "Where on the line?");
    await expect(result(page).locator("mark")).toHaveText("0");
    await expect(result(page)).not.toContainText(/clamp-zero|try 1/);
    await press(page, "Show the mistake and the fix");
    await expect(verdict(page)).toHaveText("Wrong answer: clamp-zero");

    await press(page, "Make this change");
    await expectCode(page, RIGHT);
    await expect(page.getByText("You have changed the code since")).toBeVisible();
    await editor(page).press("Control+Enter");
    await expect(verdict(page)).toHaveText("Accepted");
    await follow(page, "Course");
    await expect(page.getByText("1 of 21 solved")).toBeVisible();
    await expect(page.locator(".next h2")).toHaveText("Next: Dungeon Game");
  });

  test("one's own input is tried first, and a loop can be stopped", async ({ page, serve }) => {
    await serve(CODE);
    await ownInput(page).fill(`[[1,${MARKUP}]]`);
    await check(page, WRONG);
    await expect(page.getByRole("alert")).toContainText("error:");
    await expect(verdict(page)).toHaveText("Not checked.");
    await ownInput(page).fill("[[41]]");
    await press(page, "Watch my run");
    await expect(page.locator(".player:visible .cell-text").first()).toHaveText("41");

    await editor(page).fill("function calculateMinimumHP(dungeon) { for (;;); }");
    // In one turn, so that the time limit cannot come between the two.
    await page.locator(".desk .primary").evaluate((check) => {
      check.click();
      check.nextElementSibling.click();
    });
    await expect(verdict(page)).toHaveText("Stopped.");
    await check(page, WRONG);
    await expect(result(page)).toContainText("Case 1, with smaller numbers");
    await check(page, RIGHT.replace("const rows", "console.log('saw', dungeon[0][0]); $&"));
    await expect(result(page)).toContainText("returned 1, which is right. It printed:saw 41");
  });

  test("Python is fetched at the first Check, with progress", async ({ page, serve }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page
      .context()
      .route("**/python_stdlib.zip", (route) => held.then(() => route.continue()));
    await serve("#view=code&problem=coin-change");
    await editor(page).fill("def coinChange(coins, amount):\n    return coins[99]\n");
    await press(page, "Check");
    await expect(page.getByRole("progressbar", { name: "Fetching Python" })).toBeVisible();
    await press(page, "Stop");
    await expect(verdict(page)).toHaveText("Stopped.");
    release();
    await press(page, "Check");
    await expect(verdict(page)).toHaveText("Runtime error");
    await expect(page.locator(".marked-line")).toHaveText("return coins[99]");
  });

  test("the editor keeps its keys from the player, and can be left", async ({ page, serve }) => {
    await serve(CODE);
    await editor(page).fill(RIGHT);
    await press(page, "Watch my run");
    await caption(page).waitFor();
    await editor(page).fill("a");
    await keys(page, "Home", "b", "Space", "Tab");
    await expect.poll(() => editor(page).textContent()).toBe("    b a");
    await keys(page, "Escape", "Tab");
    await expect(ownInput(page)).toBeFocused();
    await press(page, "Close the player");
    await expect(caption(page)).toBeHidden();
    await expect(editor(page)).toBeFocused();
  });

  test("each problem and language has its own draft, in every tab", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    await editor(page).fill("// mine");
    await ownInput(page).fill("[[3]]");
    await page.getByLabel("Language").selectOption("Python");
    await expect(editor(page)).toContainText("def calculateMinimumHP");
    await visit(page, "#view=code&problem=triangle");
    await expect(editor(page)).toContainText("def minimumTotal");
    await page.goto(url + CODE);
    await page.reload();
    await expectCode(page, "// mine");
    await expect(ownInput(page)).toHaveValue("[[3]]");

    await press(page, "Start afresh");
    await expect(editor(page)).toContainText("calculateMinimumHP");
    await press(page, "Undo");
    const other = await page.context().newPage();
    await other.goto(url + CODE);
    await expectCode(other, "// mine");
    await editor(other).fill("// newer");
    await expectCode(page, "// newer");
  });

  test("a link's code neither runs nor replaces the draft unasked", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    await editor(page).fill(RIGHT);
    const link = await copiedLink(page);
    await editor(page).fill("// mine");
    await page.goto(link);
    await expectCode(page, RIGHT);
    await settled(page);
    await expect(verdict(page)).toContainText("Press Check");
    await check(page, `${RIGHT}// edited`);
    await expect(verdict(page)).toHaveText("Accepted");
    await page.reload();
    await expectCode(page, `${RIGHT}// edited`);
    await press(page, "Back to my draft");
    await expectCode(page, "// mine");
    await page.goto(`${url}#view=start`);
    await expect(page.getByText("0 of 21 solved")).toBeVisible();

    await page.goto(link);
    await press(page, "Replace my draft with it");
    await page.goto(url + CODE);
    await page.reload();
    await expectCode(page, RIGHT);
    await expect(page.getByText("came in a link")).toBeHidden();
  });

  test("an interview's checks get no hints, and its code is its own", async ({ page, serve }) => {
    await serve(CODE);
    await editor(page).fill("// mine");
    await step(page, "Test yourself");
    await follow(page, "Interview");
    await press(page, "Start the clock");
    await expect(editor(page)).toContainText("calculateMinimumHP");
    await check(page, WRONG);
    await expect(verdict(page)).toHaveText("Wrong answer");
    await expect(buttons(page)).toHaveCount(0);
    await page.reload();
    await expectCode(page, WRONG);
    await check(page, RIGHT);
    await press(page, "Finish");
    for (let count = 0; count < 2; count++) {
      await press(page, "Show an answer");
      await press(page, "I had that");
    }
    await expect(page.locator(".interview")).toContainText(/Accepted at \d:\d\d, with 2 checks/);
    await step(page, "Write it");
    await expectCode(page, "// mine");
  });
});

test("what does not run here is sent to the command @both", async ({ page, serve }, {
  project,
}) => {
  const [lang, file] = project.name === "site" ? ["java", "java"] : ["python", "py"];
  await serve(`#view=code&problem=322&lang=${lang}&code=${encodeURIComponent(MARKUP)}`);
  await expect(page.locator(".statement")).toContainText("fewest coins");
  await expect(page.getByRole("button", { name: `Save solution.${file}` })).toBeVisible();
  await expect(page.locator(".writing pre")).toHaveText([
    `dungeon check solution.${file} --hint`,
    MARKUP,
  ]);
  await page.getByLabel("My solution is accepted").check();
  await follow(page, "Course");
  await expect(page.getByText("1 of 21 solved")).toBeVisible();
});

test("the interview's clock follows the plan, through a reload", async ({ page, serve }) => {
  const start = Date.now();
  const at = (minutes) => page.clock.setFixedTime(start + minutes * 60_000);
  const expectStage = async (name, left) => {
    await expect(page.locator(".stages [aria-current]")).toHaveText(name);
    await expect(page.getByRole("timer")).toHaveText(left);
  };
  await at(0);
  await serve("#view=code&mode=interview");
  await expect(page.locator(".statement")).toBeHidden();
  await press(page, "Start the clock");
  await expectStage("Clarify", "2:00");
  await at(0.5);
  await press(page, "Next: Approach");
  await expectStage("Approach", "6:30");
  await expect(page.locator(".coding:visible")).not.toContainText("backward");
  await at(8);
  await expectStage("Code", "9:00");
  await page.reload();
  await expectStage("Code", "9:00");

  await at(24 * 60);
  await expect(page.locator(".prompt")).toContainText("Can you use less memory?");
  await expect(page.getByText("Keep one row.")).toBeHidden();
  await press(page, "Show an answer");
  await expect(page.getByText("Keep one row.")).toBeVisible();
  await press(page, "I had that");
  await press(page, "Show an answer");
  await press(page, "I missed it");
  const times = ["0:30", "6:30, ran out", "10:00, ran out", "3:00, ran out"];
  await expect(page.locator(".interview td:nth-child(3)")).toHaveText(times);
  await expect(page.locator(".interview")).toContainText(/I go backward[^]*1 of 2 follow-ups/);
  await press(page, "Rehearse again");
  await expectStage("Clarify", "2:00");
});
