// Whatever is replaced can be got back, also after a reload.

import { readFileSync } from "node:fs";
import { check, CODE, editor, expectCode, RIGHT, verdict, WRONG } from "./coding.js";
import {
  answer,
  bringBack,
  choose,
  CLASSIC,
  clickRoom,
  copiedLink,
  drop,
  follow,
  grid,
  keys,
  newTab,
  paste,
  setNumber,
  skipQuestion,
  step,
  visit,
} from "./editing.js";
import { expect, MARKUP, press, settled, test, texts } from "./fixtures.js";

const input = (page) => page.getByRole("textbox", { name: "Input" });
const ownInput = (page) => page.getByLabel("Your own test input");
const question = (page) => page.locator(".quiz form h2");
const stage = (page) => page.locator(".stages [aria-current]");
const twice = (page, name) => page.getByRole("button", { name }).dblclick();

async function reload(page) {
  await settled(page);
  await page.reload();
  await settled(page);
}

async function finishQuiz(page) {
  await question(page).waitFor();
  const asked = await page.locator(".progress i").count();
  for (let count = 0; count < asked; count++) await skipQuestion(page);
  await page.locator(".quiz .figure").waitFor();
  return asked;
}

async function finishRehearsal(page) {
  const followUp = ["Show an answer", "I had that"];
  for (const name of ["Finish", ...followUp, ...followUp]) await press(page, name);
}

const fillStorage = (page) =>
  page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(count, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });

test("a grid comes back, whatever replaced it", async ({ page, serve }) => {
  const { url } = await serve("#grid=-4,1;2,3");
  for (const replace of [
    () => page.goto(`${url}#grid=-7`),
    () => choose(page, "Examples", "One corridor"),
    () => press(page, "Random"),
    () => paste(page, "[[5,6]]"),
    () => setNumber(page, "Rows", "1"),
    () => press(page, "Undo"),
  ]) {
    await replace();
    await expect(texts(grid(page))).not.toHaveText(["-4", "1", "2", "3"]);
    await reload(page);
    await bringBack(page, "2 × 2: -4,1; 2,3");
    await expect(texts(grid(page))).toHaveText(["-4", "1", "2", "3"]);
  }
});

test("a grid outlasts its tab, though another tab saves over it", async ({ page, serve }) => {
  const { url } = await serve("#grid=-4");
  const other = await newTab(page, `${url}#grid=-8`);
  await other.close();
  await keys(page, "End");
  await bringBack(page, "1 × 1: -8");
  await expect(answer(page)).toHaveText("9");
});

test("a walk outlasts a change of rule, and Undo takes back the rule", async ({ page, serve }) => {
  await serve("#moves=four&walk=1,0;1,1;0,1");
  await setNumber(page, "Minimum health", "2");
  await expect(answer(page)).toHaveText("22");
  await page.getByLabel("Moves").selectOption("right-down");
  await expect(answer(page)).toHaveText("19");
  for (const needed of ["22", "21"]) {
    await press(page, "Undo");
    await expect(answer(page)).toHaveText(needed);
  }
  await press(page, "Type");
  await reload(page);
  await press(page, "Undo");
  await expect(page).toHaveURL(/walk=1,0;1,1;0,1/);
  await expect(texts(grid(page))).toHaveText(CLASSIC);
});

test("a walk comes back after Undo, and after a rule and a reload", async ({ page, serve }) => {
  await serve("#moves=four&walk=1,0;1,1");
  await page.locator(".cursor").focus();
  await clickRoom(page, "0,1");
  await press(page, "Undo");
  await reload(page);
  await bringBack(page, "moves four, 3-step walk");
  await page.getByLabel("Moves").selectOption("right-down");
  await expect(page.getByText("Only part of your walk")).toBeVisible();
  await reload(page);
  await press(page, "Undo");
  await expect(page).toHaveURL(/walk=1,0;1,1;0,1/);
});

test("with storage full, the saved grid is not saved over", async ({ page, serve }) => {
  const { url } = await serve("#grid=11,12,13;14,15,-19");
  await fillStorage(page);
  await page.goto(`${url}#grid=-1`);
  await reload(page);
  await expect(page.locator(".notice")).toContainText("not saving your work");
  await bringBack(page, "11,12,13");
  await expect(texts(grid(page))).toHaveCount(6);
});

test("a problem's input comes back, whatever replaced it", async ({ page, serve }) => {
  const { url } = await serve("#view=problems&problem=stone-game");
  for (const [index, replace] of [
    () => page.goto(`${url}#view=problems&problem=stone-game&input=[1,2]`),
    () => page.goto(`${url}#view=problems&problem=stone-game&step=2`),
    () => press(page, "Example"),
    () => press(page, "Random"),
    () => drop(page, "piles.json", "[1,2]"),
    () => input(page).fill("[1,2]"),
  ].entries()) {
    const own = `[31,2,3,4${index}]`;
    await input(page).fill(own);
    await replace();
    await expect(input(page)).not.toHaveValue(own);
    await reload(page);
    await (index % 2 ? bringBack(page, own) : press(page, "Undo"));
    await expect(input(page)).toHaveValue(own);
  }
  await input(page).fill(MARKUP);
  await press(page, "Example");
  await bringBack(page, MARKUP);
  await expect(input(page)).toHaveValue(MARKUP);
});

test("a half-done round comes back after a class's link", async ({ page, serve }) => {
  const { url } = await serve("#view=quiz&problem=triangle&seed=5");
  for (let count = 0; count < 2; count++) await skipQuestion(page);
  const tab = await newTab(page, `${url}#view=quiz&problem=triangle&seed=6`);
  await reload(tab);
  await bringBack(tab, "2 answered, 0 right");
  await expect(question(tab)).toContainText("Question 3");
});

test("an old score page leaves the newest score on the path", async ({ page, serve }) => {
  const { url } = await serve("#view=quiz&problem=triangle&seed=5");
  const asked = await finishQuiz(page);
  await page.goto(`${url}#view=quiz&problem=triangle&seed=6`);
  await question(page).waitFor();
  await page.evaluate((asked) => {
    const marks = Array.from({ length: asked - 1 }, (_, at) => `${at + 1}=right`);
    localStorage.setItem("dungeon/1/quiz/triangle/6", marks.join("&"));
  }, asked);
  await skipQuestion(page);
  await expect(page.locator(".quiz .figure")).toContainText(`${asked - 1} of ${asked}`);
  await page.goBack();
  await expect(page.locator(".quiz .figure")).toContainText(`0 of ${asked}`);

  await press(page, "Try these questions again");
  await reload(page);
  await follow(page, "Course");
  await expect(page.locator(".stop small:not(:empty)")).toHaveText(`Quiz ${asked - 1} of ${asked}`);
  await visit(page, "#view=quiz");
  await question(page).waitFor();
  await bringBack(page, "These questions");
  await expect(page.locator(".quiz .figure")).toContainText(`0 of ${asked}`);
});

test("a double click is one step, but a button that stays takes both", async ({ page, serve }) => {
  await serve("#view=code&mode=interview");
  await twice(page, "Start the clock");
  await twice(page, "Next: Approach");
  await expect(stage(page)).toHaveText("Approach");
  await press(page, "Finish");
  for (const count of [1, 2]) {
    await twice(page, "Show an answer");
    await expect(page.locator(".interview h2")).toHaveText(`Follow-up ${count} of 2`);
    await twice(page, "I had that");
  }
  await twice(page, "Rehearse again");
  await expect(stage(page)).toHaveText("Clarify");

  await follow(page, "Playground");
  await press(page, "Watch the methods and the wrong approaches");
  await twice(page, "Step forward");
  await expect(page.getByRole("slider")).toHaveValue("3");
});

test.describe("code", () => {
  test("a draft comes back, whatever replaced it", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    for (const [index, replace] of [
      () => press(page, "Start afresh"),
      () => editor(page).fill("// pasted over it"),
      async () => {
        await page.goto(`${url}${CODE}&code=theirs`);
        await press(page, "Replace my draft with it");
      },
    ].entries()) {
      await editor(page).fill(`// draft ${index}`);
      await replace();
      await reload(page);
      await expect(editor(page)).not.toContainText("draft");
      await bringBack(page, `// draft ${index}`);
      await expectCode(page, `// draft ${index}`);
    }

    await check(page, WRONG);
    await press(page, "Show the mistake and the fix");
    await press(page, "Make this change");
    await reload(page);
    await bringBack(page, "Math.max(0,");
    await expectCode(page, WRONG);
  });

  test("a test input comes back after a link's", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    await ownInput(page).fill("[[3]]");
    await page.goto(`${url}${CODE}&input=[[4]]`);
    await expect(ownInput(page)).toHaveValue("[[4]]");
    await ownInput(page).press("Space");
    await reload(page);
    await bringBack(page, "[[3]]");
    await expect(ownInput(page)).toHaveValue("[[3]]");
  });

  test("a link's code that becomes the draft brings its test input", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    await ownInput(page).fill("[[3]]");
    await page.goto(`${url}${CODE}&code=theirs&input=[[4]]`);
    await expectCode(page, "theirs");
    await ownInput(page).fill("[[4,5]]");
    await press(page, "Replace my draft with it");
    await reload(page);
    await expect(ownInput(page)).toHaveValue("[[4,5]]");
    await bringBack(page, "[[3]]");
    await expect(ownInput(page)).toHaveValue("[[3]]");
  });

  test("with storage full, the saved draft is not saved over", async ({ page, serve }) => {
    await serve(CODE);
    const draft = `// ${"longer than the starter ".repeat(20)}`.trim();
    await editor(page).fill(draft);
    await fillStorage(page);
    await press(page, "Start afresh");
    await reload(page);
    await expectCode(page, draft);
  });

  test("earlier drafts that begin alike can be told apart", async ({ page, serve }) => {
    await serve(CODE);
    for (const last of ["one", "two"]) {
      await editor(page).fill(`// the same first line\n// ${last}`);
      await press(page, "Start afresh");
    }
    await bringBack(page, "// one");
    await expectCode(page, "// the same first line\n// one");
  });

  test("copying a link leaves the draft one's own, in both tabs", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    await editor(page).fill("// one");
    expect(await copiedLink(page)).toContain("code=%2F%2F+one");
    await editor(await newTab(page, url + CODE)).fill("// two");
    await page.bringToFront();
    await expectCode(page, "// two");
    await editor(page).fill("// three");
    await expect(page.getByText("came in a link")).toBeHidden();
    await page.getByLabel("Language").selectOption("Python");
    await expect(editor(page)).toContainText("def ");
    await page.getByLabel("Language").selectOption("JavaScript");
    await expectCode(page, "// three");
  });

  test("a link's code that was fixed is there on one's return", async ({ page, serve }) => {
    const { url } = await serve(CODE);
    await editor(page).fill("// my own");
    await page.goto(`${url}${CODE}&code=${encodeURIComponent(WRONG)}`);
    await page.getByText("came in a link").waitFor();
    await check(page, `${RIGHT}// fixed`.replace("Math.max(1,", "Math.max(+1,"));
    await expect(verdict(page)).toHaveText("Accepted");
    await follow(page, "Course");
    for (const way of [".next .go", ".stop:has-text('Dungeon Game')"]) {
      await reload(page);
      await page.locator(way).click();
      await expect(editor(page)).toContainText("// fixed");
      await follow(page, "Course");
    }
    await page.goBack();

    await press(page, "Back to my draft");
    await reload(page);
    await page.locator(".earlier summary:visible").click();
    await page.getByRole("button", { name: "Code from a link" }).first().click();
    await expect(editor(page)).toContainText("// fixed");
  });

  test("a rehearsal resumes in its language, and comes back after another", async ({
    page,
    serve,
  }) => {
    await serve(`${CODE}&mode=interview`);
    await press(page, "Start the clock");
    await editor(page).fill("// rehearsed");
    await step(page, "Write it");
    await page.getByLabel("Language").selectOption("Python");
    await expect(editor(page)).toContainText("def ");
    await follow(page, "Course");
    await follow(page, "Test yourself");
    await expectCode(page, "// rehearsed");

    await finishRehearsal(page);
    await press(page, "Rehearse again");
    await page.getByLabel("Language").selectOption("Python");
    await reload(page);
    await bringBack(page, "A whole rehearsal");
    await expectCode(page, "// rehearsed");
    await expect(page.locator(".interview h2")).toHaveText("Debrief");
  });

  for (const mode of ["practice", "interview"]) {
    test(`with storage full, the address and Export hold the ${mode}`, async ({ page, serve }) => {
      await serve(`${CODE}&mode=${mode}`);
      if (mode === "interview") await press(page, "Start the clock");
      await fillStorage(page);
      await editor(page).fill("// too much to be stored");
      await expect(page.locator(".notice")).toContainText("not saving your work");
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        press(page, "Export my work"),
      ]);
      expect(readFileSync(await download.path(), "utf8")).toContain("too+much+to+be+stored");
      await expectCode(await newTab(page, page.url()), "// too much to be stored");
    });
  }
});

for (const granted of [true, false]) {
  test(`Export is ${granted ? "not offered with" : "offered without"} lasting storage`, async ({
    page,
    serve,
  }) => {
    await page.addInitScript((granted) => {
      window.asked = 0;
      navigator.storage.persist = async () => ++window.asked && granted;
    }, granted);
    const offer = page.getByText("may erase your work");
    const expectOffer = async (asked, count) => {
      await follow(page, "Course");
      await expect(page.locator(".bug")).toBeVisible();
      await expect.poll(() => page.evaluate(() => window.asked)).toBe(asked);
      await expect(offer).toHaveCount(count);
    };
    await serve("#view=lessons");
    await expectOffer(0, 0);
    await visit(page, "#view=quiz");
    await skipQuestion(page);
    await expectOffer(1, granted ? 0 : 1);
    if (granted) return;

    await Promise.all([page.waitForEvent("download"), press(page, "Export my work")]);
    await reload(page);
    await expectOffer(1, 0);
    await page.clock.setFixedTime(Date.now() + 8 * 24 * 60 * 60_000);
    await expectOffer(1, 1);
  });
}

test("earlier versions are bounded, and the newest and the small are kept", async ({
  page,
  serve,
}) => {
  await serve("#view=start");
  const kept = await page.evaluate(async () => {
    const { Piece } = await import("web/shared/store.js");
    return [10, 100_000].map((length) => {
      const piece = new Piece(`draft/${length}`, "python");
      piece.replace("!");
      for (const letter of "abcdefghijklm") piece.replace(letter.repeat(length));
      return piece.earlier.map(({ text }) => text[0]).join("");
    });
  });
  expect(kept).toEqual(["lkjihgfedcba!", "lkji!"]);
});
