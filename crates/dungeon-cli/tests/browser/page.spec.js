import { statSync, writeFileSync } from "node:fs";
import {
  caption,
  cell,
  dungeon,
  expect,
  expectNoSidewaysScroll,
  MARKUP,
  press,
  table,
  test,
  texts,
} from "./fixtures.js";

const framesOf = (args) =>
  dungeon
    .run(["explain", "--json", ...args])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

for (const method of ["recursive", "memo", "table", "rolling"]) {
  test(`${method}: the arrow keys show the command's frames, and back undoes forward`, async ({
    page,
    explain,
  }) => {
    const args = ["[[1,-3],[0,-2]]", "--method", method];
    await explain(args);
    const picture = () => page.locator(".panels").evaluate((panels) => panels.textContent);
    const pictures = [];
    for (const frame of framesOf(args)) {
      await expect(caption(page)).toHaveText(frame.caption);
      pictures.push(await picture());
      await page.keyboard.press("ArrowRight");
    }
    for (const forward of pictures.reverse()) {
      expect(await picture()).toBe(forward);
      await page.keyboard.press("ArrowLeft");
    }
  });
}

test("a step shows the cells read, the cell written and the line, in every language", async ({
  page,
  explain,
}) => {
  await explain(["--method", "table", "--lang", "java"], { hash: "#step=8" });
  const need = table(page, "need");
  await expect(need.locator(".role-write")).toHaveText("6");
  await expect(need.locator(".role-chosen")).toHaveText("1");
  await expect(need.locator(".role-read")).toHaveText("11");
  await expect(page.getByRole("button", { name: "Java", exact: true })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  const lit = new Set();
  for (const language of ["Python", "Java", "C++", "JavaScript", "Rust"]) {
    await press(page, language);
    await expect(page.locator(".listing .code [aria-current]").last()).toContainText("max");
    await expect(page.locator(".note")).not.toBeEmpty();
    lit.add(await page.locator(".listing .code").textContent());
  }
  expect(lit.size).toBe(5);
});

test("play, pause, speed and the scrubber", async ({ page, explain }) => {
  await page.clock.install();
  await explain(["--method", "table"]);
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const scrubber = page.getByRole("slider");
  await page.keyboard.press("Space");
  await page.clock.runFor(3500);
  await expect(scrubber).toHaveValue("5");
  await press(page, "Pause (Space)");
  await page.clock.runFor(3000);
  await expect(scrubber).toHaveValue("5");

  await page.getByLabel("Speed").selectOption("200");
  await press(page, "Play (Space)");
  await page.clock.runFor(1000);
  await expect(caption(page)).toContainText("the answer is 7");
  await expect(page.getByRole("button", { name: "Play (Space)" })).toBeVisible();
  await scrubber.fill("8");
  await expect(caption(page)).toContainText("Room 1,0");
});

test("a link names the tab, the step and the language", async ({ page, explain }) => {
  await explain();
  await press(page, "Memoised recursion");
  await press(page, "Rust");
  for (let step = 1; step < 4; step++) await page.keyboard.press("ArrowRight");
  const shown = await caption(page).textContent();
  await press(page, "Copy link");
  await page.reload();
  await expect(caption(page)).toHaveText(shown);
  await expect(page.locator(".listing .code")).toContainText("impl Solution");
  await expect(page.locator(".stack li")).toHaveText(["need(2,0)", "need(1,0)", "need(0,0)"]);
  await expect(page.locator(".call")).toHaveCount(3);

  await page.goto(page.url().replace(/#.*/, "#run=nonsense&step=99999&lang=cobol"));
  await expect(caption(page)).toContainText("the answer is 7");
});

test("predicting a cell hides it until it is guessed", async ({ page, explain }) => {
  await explain(["--method", "table"], { hash: "#step=7" });
  await press(page, "Predict the next cell");
  await expect(cell(table(page, "need"), "1,0")).toHaveText("?");
  await expect(page.locator(".cell.role-chosen")).toHaveCount(0);
  await page.keyboard.type("6\n");
  await expect(page.locator(".ruling")).toHaveText("Yes, 6. 1 of 1 right so far.");
  await page.keyboard.type("\n9\n");
  await expect(page.locator(".ruling")).toHaveText("It is 2, not 9. 1 of 2 right so far.");

  await press(page, "Rolling row");
  await page.getByRole("slider").fill("8");
  await press(page, "Predict the next cell");
  await expect(page.locator(".predictor")).toContainText("over the old 1?");
});

test("a mistake runs beside the right way", async ({ page, explain }) => {
  await explain(["--mistake", "forward-dp"]);
  await page.keyboard.press("End");
  await expect(caption(page)).toHaveText(framesOf(["--mistake", "forward-dp"]).at(-1).caption);
  expect(await page.getByRole("table").count()).toBeGreaterThan(1);
});

test("200 x 200 is small, and the view follows the action", async ({ page, explain }) => {
  const input = dungeon.run(["generate", "--size", "200x200", "--seed", "1"]);
  const file = await explain(["--method", "table"], { input, hash: "#step=20102" });
  expect(statSync(file).size).toBeLessThan(3 * 2 ** 20);
  await expect(table(page, "need").locator(".role-write")).toBeInViewport();
  expect(await texts(table(page, "need")).count()).toBeLessThan(500);

  const answer = dungeon.run(["solve", "-q"], input).trim();
  for (const tab of ["Plain recursion", "Memoised recursion", "Rolling row"]) {
    await press(page, tab);
    await page.getByRole("slider").fill("1000");
    await expect(page.locator(".call.marked, .cell.role-write").first()).toBeInViewport();
    await page.keyboard.press("End");
    await expect(caption(page)).toContainText(`the answer is ${answer}`);
  }
});

test("markup in a file's name stays text", async ({ page, explain }, testInfo) => {
  const file = testInfo.outputPath(`${MARKUP}.json`);
  writeFileSync(file, "[[-1]]");
  await explain([file]);
  await expect(page.locator("h1")).toContainText(MARKUP);
  expect(await page.title()).toContain(MARKUP);
});

test("a verdict stands above the dry run, and what a solution printed stays text", async ({
  page,
  openFile,
}, testInfo) => {
  const [solution, report] = ["wrong.js", "report.html"].map((name) => testInfo.outputPath(name));
  const printed = `</script></pre>${MARKUP}`;
  writeFileSync(
    solution,
    `var calculateMinimumHP = (d) => { console.log(${JSON.stringify(printed)}); return 1; };`,
  );
  expect(() => dungeon.run(["check", solution, "--html", report])).toThrow();
  await openFile(report);
  await expect(page.locator(".verdict .ruling")).toContainText(/wrong answer/i);
  await expect(page.locator(".verdict")).toContainText(printed);
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("slider")).toHaveValue("2");
});

test("it fits a phone, and follows the theme and reduced motion", async ({ page, explain }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await explain();
  for (const tab of ["Plain recursion", "Memoised recursion", "Bottom-up table", "Rolling row"]) {
    await press(page, tab);
    await expectNoSidewaysScroll(page);
  }
  await press(page, "Walk with 7");
  await expect(page.locator(".bar-level")).toHaveCSS("transition-duration", "0s");
  await expect(page.locator(".player")).toHaveCSS("background-color", "rgb(27, 30, 40)");
  await press(page, "Switch between light and dark");
  await expect(page.locator(".player")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});
