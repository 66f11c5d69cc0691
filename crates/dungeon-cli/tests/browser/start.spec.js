// The first view: what is next, and work as a file.

import { readFileSync } from "node:fs";
import { answer, follow, importFile, skipQuestion, step, stored, visit } from "./editing.js";
import { expect, MARKUP, press, settled, test } from "./fixtures.js";
import { judge } from "./judging.js";

test("a bare address opens the course on the site, and the grid under serve @both", async ({
  page,
  serve,
}, { project }) => {
  const { url } = await serve();
  await page.goto(url);
  await expect(page).toHaveTitle(project.name === "site" ? /^Course/ : /^Playground/);
});

test("the bug on the first view is told as the judge finds it", async ({ page, serve }) => {
  await serve("#view=start");
  const bug = await page.evaluate(async () => (await import("web/playground/bug.js")).BUG);
  const { problem, code, input, expected, got, repair } = bug;
  const report = await judge(page, { problem, code, language: "python" });
  expect(report).toMatchObject({
    headline: "Wrong answer",
    input,
    repair: [repair],
    json: { expected, got },
  });
});

test("Next follows what was last worked on @both", async ({ page, serve }) => {
  await serve("#view=start");
  await expect(page.locator(".next")).toBeHidden();
  await page.getByRole("link", { name: "I am new to this" }).click();
  await step(page, "Find the recurrence");
  await page.getByRole("textbox", { name: "Your rule" }).fill("1");
  await follow(page, "Course");
  await expect(page.locator(".next")).toHaveText("Next: Climbing StairsFind the recurrence");

  // A look at another problem is no work on it.
  await page.getByRole("link", { name: "Triangle" }).click();
  await follow(page, "Course");
  await expect(page.locator(".next h2")).toHaveText("Next: Climbing Stairs");

  await visit(page, "#view=quiz&problem=triangle");
  await page.locator(".quiz form").waitFor();
  const asked = await page.locator(".progress i").count();
  for (let count = 0; count < asked; count++) await skipQuestion(page);
  await page.locator(".quiz .figure").waitFor();
  await follow(page, "Course");
  await page.reload();
  await expect(page.locator(".next")).toHaveText("Next: TriangleTest yourself");
  const triangle = page.getByRole("link", { name: "Triangle" });
  await expect(triangle).toHaveAccessibleName(new RegExp(`Quiz 0 of ${asked}.* 1 of 5 steps done`));
});

test("exported work comes back, and replaces other work only if asked", async ({ page, serve }) => {
  const { url } = await serve("#grid=-4,1");
  await page.goto(`${url}#view=quiz&problem=triangle&seed=5`);
  await skipQuestion(page);
  await follow(page, "Course");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  const file = readFileSync(await download.path());
  const savedGrid = async () => (await stored(page))["dungeon/1/editor"];

  await page.evaluate(() => [localStorage, sessionStorage].forEach((area) => area.clear()));
  await page.goto(`${url}#grid=-8`);
  await expect(answer(page)).toHaveText("9");
  await follow(page, "Course");
  await importFile(page, file);
  await expect(page.locator(".imported li")).toHaveText("the playground's grid");
  expect(await savedGrid()).toBe("#grid=-8");
  await press(page, "Use the file's instead");
  await expect.poll(savedGrid).toBe("#grid=-4,1");
  await press(page, "Undo");
  await expect.poll(savedGrid).toBe("#grid=-8");
  await importFile(page, file);
  await press(page, "Use the file's instead");
  await page.getByText("The file's work is in place").waitFor();
  await follow(page, "Playground");
  await expect(answer(page)).toHaveText("5");
  await visit(page, "#view=quiz");
  await expect(page.locator(".quiz form h2")).toContainText("Question 2");
});

test("work from two browsers is joined where it agrees", async ({ page, serve }) => {
  await serve("#view=start");
  const draft = async () => (await stored(page))["dungeon/1/draft/triangle"];
  const bring = (fields) =>
    importFile(page, JSON.stringify({ dungeon: 1, work: { "draft/triangle": fields } }));
  await bring("python=a");
  await expect.poll(draft).toBe("python=a");
  await bring("javascript=b");
  await expect.poll(draft).toBe("python=a&javascript=b");
  await bring("python=c");
  await expect(page.locator(".imported li")).toHaveText("the Python code for Triangle");
  expect(await draft()).toBe("python=a&javascript=b");
});

test("a bad or newer file is refused whole", async ({ page, serve }) => {
  await serve("#grid=-4,1");
  await follow(page, "Course");
  await settled(page);
  const before = await stored(page);
  const bad = ["", "null", "[1]", '{"dungeon":1,"work":{"a":"b"', '{"dungeon":1,"work":["a"]}'];
  for (const [index, text] of [...bad, '{"dungeon":1,"work":{"a":"b","c":3}}'].entries()) {
    await importFile(page, text, `${index}${MARKUP}`);
    await expect(page.getByRole("alert")).toContainText(`${index}${MARKUP} is not exported work`);
  }
  await importFile(page, '{"dungeon":2,"work":{"a":"b"}}');
  await expect(page.getByRole("alert")).toContainText("version 2 of the format");
  expect(await stored(page)).toEqual(before);
});
