// A hint's mark and its line numbers, while the code is edited.

import { check, CODE, editor, result, WRONG } from "./coding.js";
import { keys } from "./editing.js";
import { expect, press, test } from "./fixtures.js";

const LINES = WRONG.split("\n");
const FAULTY = LINES.findIndex((line) => line.includes("Math.max(0,"));
const marked = (page) => page.locator(".marked-line");
/** Each line that the verdict quotes, after the number that is drawn beside it. */
const quoted = (page) =>
  result(page)
    .locator(".code li")
    .evaluateAll((all) =>
      all.map((it) => `${getComputedStyle(it, "::before").content} ${it.textContent}`),
    );

test("a hint follows its line, and goes when that is cut", async ({ page, serve }) => {
  const expectAt = async (line) => {
    await expect(marked(page)).toHaveText([LINES[FAULTY]]);
    await expect(
      editor(page)
        .locator(".cm-line")
        .nth(line - 1),
    ).toHaveClass(/marked-line/);
    await expect.poll(() => quoted(page)).toEqual([`"${line}" ${LINES[FAULTY].trim()}`]);
  };
  await serve(CODE);
  await check(page, WRONG);
  await press(page, "Give me a hint");
  await expectAt(FAULTY + 1);

  await marked(page).click();
  await keys(page, "End", "Home", "Home");
  await page.keyboard.type("console.log(1);\n");
  await expectAt(FAULTY + 2);
  await press(page, "Where on the line?");
  await expectAt(FAULTY + 2);

  await marked(page).click();
  await keys(page, "Control+x");
  await expect(marked(page)).toHaveCount(0);
  expect(await quoted(page)).toEqual([`"" ${LINES[FAULTY].trim()}`]);
  await keys(page, "Control+z");
  await expectAt(FAULTY + 2);
});

test("every number in a verdict follows its line, and none in a print", async ({ page, serve }) => {
  const code = `function calculateMinimumHP(dungeon) {
    console.log("3 | line 3");
    return dungeon[99][0];
  }`;
  await serve(CODE);
  await check(page, code);
  await editor(page).fill("//\n".repeat(7) + code);
  await expect(marked(page)).toHaveText("return dungeon[99][0];");
  await expect(result(page).locator("figcaption")).toHaveText("solution.js:10");
  expect(await quoted(page)).toEqual([
    '"9" console.log("3 | line 3");',
    '"10" return dungeon[99][0];',
    '"11" }',
  ]);
  await expect(result(page).locator("[aria-current]")).toHaveText("return dungeon[99][0];");
  await expect(result(page).locator("pre:visible")).toHaveText("3 | line 3");

  await check(page, WRONG);
  await press(page, "Show the mistake and the fix");
  await expect(result(page)).toContainText(`Line ${FAULTY + 1} writes`);
  await editor(page).fill(`//\n${WRONG}`);
  await expect(result(page)).toContainText(`Line ${FAULTY + 2} writes`);
  await editor(page).fill(LINES.toSpliced(FAULTY, 1).join("\n"));
  await expect(result(page)).toContainText(`Line ${FAULTY + 1} of the checked code writes`);
});

test("a line is never taken for its twin", async ({ page, serve }) => {
  await serve(CODE);
  const places = (before, after) =>
    page.evaluate(
      async (codes) => {
        const { movedLines } = await import("web/playground/lines.js");
        const moved = movedLines(...codes.map((code) => [...code].join("\n")));
        return [...codes[0]].map((_, at) => moved(at + 1));
      },
      [before, after],
    );
  expect(await places("axbxc", "abxc")).toEqual([1, null, 2, 3, 4]);
  expect(await places("axbxc", "PxbxQ")).toEqual([null, 2, 3, 4, null]);
  expect(await places("axbxc", "PbxQ")).toEqual([null, null, 2, null, null]);
  expect(await places("abc", "bca")).toEqual([3, 1, 2]);
});
