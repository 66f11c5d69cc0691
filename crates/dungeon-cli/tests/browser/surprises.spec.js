// Nothing changes behind the reader's back.

import { cell, expect, press, settled, test, texts } from "./fixtures.js";
import {
  answer,
  choose,
  CLASSIC,
  clickRoom,
  drop,
  error,
  grid,
  keys,
  paste,
  setNumber,
  typeRoom,
  visit,
} from "./editing.js";

const box = (page) => page.getByRole("textbox", { name: "A grid as text" });
const notes = (page) => page.locator(".notes");

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("a second paste stands alone, without the first one's text or options", async ({
  page,
  serve,
}) => {
  await serve();
  await press(page, "Paste or open");
  await box(page).fill("9,9,9\n-2,-3,3\n-5,-10,1\n");
  await page.getByRole("combobox", { name: "First line" }).selectOption("yes");
  await press(page, "Read");
  await expect(texts(grid(page))).toHaveText(CLASSIC.slice(0, 6));

  await press(page, "Paste or open");
  await box(page).click();
  await page.keyboard.insertText("1,-3,3\n0,-2,0\n-3,-3,-3\n");
  await press(page, "Read");
  await expect(answer(page)).toHaveText("3");

  await press(page, "Paste or open");
  await page.getByRole("combobox", { name: "First line" }).selectOption("yes");
  await keys(page, "Escape");
  await expect(box(page)).toBeHidden();
  await paste(page, "-1,-2\n-3,-4\n");
  await expect(texts(grid(page))).toHaveText(["-1", "-2", "-3", "-4"]);
});

test("a paste says which rules it keeps, and offers the classic ones", async ({ page, serve }) => {
  await serve();
  await choose(page, "Examples", "A battery that holds 10");
  await paste(page, "[[-2,-3,3],[-5,-10,1],[10,30,-5]]");
  await expect(notes(page)).toContainText("minimum health 0, maximum health 10");
  await press(page, "Use the classic rules");
  await expect(answer(page)).toHaveText("7");
  await expect(notes(page)).toBeHidden();
});

test("the form shows only the rules that are in force", async ({ page, serve }) => {
  await serve("#grid=-2,-3&rooms=once&max-health=9");
  await expect(page.getByLabel("Rooms act")).toHaveValue("repeat");
  await expect(page.getByLabel("Rooms act")).toBeDisabled();
  for (const [label, typed, kept] of [
    ["Rows", "0", "1"],
    ["Columns", "301", "2"],
    ["Minimum health", "2.5", "1"],
    ["Maximum health", "1e", "9"],
  ]) {
    await page.getByLabel(label).selectText();
    await page.keyboard.type(`${typed}\n`);
    await expect(error(page)).toContainText(`“${label}” takes a whole number`);
    await expect(page.getByLabel(label)).toHaveValue(kept);
  }
  await expect(answer(page)).toHaveText("6");
});

test("a fast wall stroke has no holes, and is one change", async ({ page, serve }) => {
  await serve("#grid=0,0,0,0,0,0;1,2,3,4,5,6;0,0,0,0,0,0");
  await press(page, "Walls");
  await cell(grid(page), "1,0").hover();
  await page.mouse.down();
  for (const place of ["1,2", "1,5"]) await cell(grid(page), place).hover();
  await page.mouse.up();
  await expect(grid(page).locator(".tone-wall")).toHaveCount(6);
  await press(page, "Undo");
  await expect(grid(page).locator(".tone-wall")).toHaveCount(0);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true });

  test("a refused paste says why within sight", async ({ page, serve }) => {
    await serve();
    await paste(page, "1,2\n3,?\n");
    await expect(box(page)).toBeFocused();
    await expect(error(page)).toBeInViewport({ ratio: 1 });
  });

  test("a scroll that begins on the grid moves nothing, and a tap does", async ({
    page,
    serve,
  }) => {
    await serve();
    await press(page, "Start");
    const { x, y } = await middle(cell(grid(page), "2,1"));
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    for (const up of [20, 40, 60]) await touch("touchMove", { x, y: y - up });
    await touch("touchEnd");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(page.url()).not.toContain("start=");
    await cell(grid(page), "1,1").tap();
    await expect(page).toHaveURL(/start=1,1/);
  });
});

test(
  "a quiz waits for its request, and a second Enter skips nothing",
  { tag: "@serve" },
  async ({ page, serve }) => {
    await serve("#view=quiz&seed=1");
    const held = new Promise((resolve) => page.route("**/api/grade", resolve));
    await page.getByRole("textbox", { name: "Your answer" }).fill("9999");
    await keys(page, "Enter");
    for (const name of ["Check", "Skip"])
      await expect(page.getByRole("button", { name })).toBeDisabled();
    await (await held).continue();
    await expect(page.locator(".outcome")).toBeFocused();
    await keys(page, "Enter", "Enter");
    await expect(page.locator(".quiz .ruling")).toHaveText("Not quite.");
    await page.getByRole("button", { name: "Next question" }).dblclick();
    await expect(page.locator(".quiz form h2")).toContainText("Question 2");
    await expect(page.locator(".progress .wrong")).toHaveCount(1);
  },
);

test(
  "a quiz that fails to load shows no other, and can be tried again",
  { tag: "@serve" },
  async ({ page, serve }) => {
    await serve("#view=quiz&seed=1");
    await page.route("**/api/quiz", (route) => route.abort(), { times: 1 });
    await visit(page, "#view=quiz&problem=triangle");
    await expect(page.getByRole("alert")).toContainText("no reply");
    await expect(page.locator(".problem-head h1")).toHaveText("Triangle");
    await expect(page.locator(".quiz form")).toHaveCount(0);
    await press(page, "Try again");
    await expect(page.locator(".quiz form h2")).toContainText("Question 1");
    await expect(page.getByRole("alert")).toHaveCount(0);
  },
);

test("an error or a file's name goes when its cause does", async ({ page, serve }) => {
  await serve();
  for (const change of [() => press(page, "Undo"), () => typeRoom(page, "0,0", "5")]) {
    await drop(page, "level.csv", "-1,-2\n-3,-4\n");
    await expect(notes(page)).toHaveText("Read from level.csv");
    await change();
    await expect(notes(page)).toBeHidden();
  }
  await drop(page, "bad.csv", "1,2\n3,?\n");
  await expect(error(page)).toContainText("bad.csv");
  await keys(page, "Escape");
  await expect(error(page)).toBeHidden();

  await visit(page, "#view=problems");
  await page.getByRole("textbox", { name: "Input" }).fill("?");
  await page.getByRole("alert").waitFor();
  await page.route("**/api/problem", () => {});
  await visit(page, "#view=problems&problem=triangle");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test(
  "a map is drawn in its own symbols, until a room is changed",
  { tag: "@serve" },
  async ({ page, serve }) => {
    await serve("", ["Em;\n#pX\n", "--legend", "m=-10 p=4 ;=0 E=start X=goal"]);
    await expect(texts(grid(page))).toHaveText([..."Em;#pX"]);
    await expect(page.locator(".symbols")).toHaveText("m = -10, p = 4");
    await typeRoom(page, "0,1", "-12");
    await setNumber(page, "Minimum health", "2");
    await page.reload();
    await settled(page);
    await expect(texts(grid(page))).toHaveText(["E", "-12", ...";#pX"]);
    await expect(answer(page)).toHaveText("14");
  },
);

test("no message moves the grid under a drag", async ({ page, serve }) => {
  await serve();
  for (const [tool, field] of [
    ["Walls", /grid=0,0,0;x,x,0/],
    ["Start", /start=1,1/],
    ["Goal", /goal=1,1/],
  ]) {
    await press(page, tool);
    await paste(page, "0,0,0\n0,0,0\n0,0,0\n");
    await notes(page).waitFor();
    const [from, to] = [
      await middle(cell(grid(page), "1,0")),
      await middle(cell(grid(page), "1,1")),
    ];
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 4 });
    await page.mouse.up();
    await expect(page).toHaveURL(field);
    expect(await middle(cell(grid(page), "1,1"))).toEqual(to);
  }
});

test("Tab goes from room to room once one is being filled in", async ({ page, serve }) => {
  await serve("#grid=0,0;0,0");
  await clickRoom(page, "0,0");
  await keys(page, "1", "Tab", "2", "Tab", "Tab", "4", "Shift+Tab", "3", "Tab", "5", "Tab");
  await expect(texts(grid(page))).toHaveText(["1", "2", "3", "5"]);
  await expect(page.getByLabel("Room 1,1")).toBeFocused();
  await keys(page, "Tab");
  await expect(page.getByLabel("Rows")).toBeFocused();
  await keys(page, "Shift+Tab", "Shift+Tab");
  await expect(page.locator(".cursor")).not.toBeFocused();
});

test("a map's goal stays on its symbol as the grid grows", async ({ page, serve }) => {
  await serve("#grid=0,-1;-2,0&map=Em%0ApX");
  await setNumber(page, "Rows", "3");
  await setNumber(page, "Columns", "3");
  await expect(page).toHaveURL(/grid=0,-1,0;-2,0,0;0,0,0.*goal=1,1/);
});

test("a slow solve hides the last input's answer", { tag: "@serve" }, async ({ page, serve }) => {
  await serve();
  const figure = page.locator(".figure strong:visible");
  const input = page.getByRole("textbox", { name: "Input" });
  for (const [view, route, change, solved] of [
    ["#view=editor", "solve", () => typeRoom(page, "0,0", "5"), "1"],
    ["#view=problems", "problem", () => input.fill("[[41]]"), "41"],
  ]) {
    await visit(page, view);
    await figure.waitFor();
    await settled(page);
    const held = new Promise((resolve) => page.route(`**/api/${route}`, resolve, { times: 1 }));
    await change();
    await expect(page.getByText("Solving…")).toBeVisible();
    await expect(figure).toHaveCount(0);
    await expect(page.locator(".editor .on-route:visible")).toHaveCount(0);
    await (await held).continue();
    await expect(figure).toHaveText(solved);
    await expect(page.getByText("Solving…")).toHaveCount(0);
  }
});

test("“First column” says whether rows have labels", async ({ page, serve }) => {
  const { url } = await serve();
  for (const [choice, rooms] of [
    ["Row labels", ["-5", "-6", "-7", "-8"]],
    ["Part of the grid", ["0", "-5", "-6", "1", "-7", "-8"]],
  ]) {
    await press(page, "Paste or open");
    await box(page).fill("0,-5,-6\n1,-7,-8\n");
    await page.getByRole("combobox", { name: "First column" }).selectOption(choice);
    await press(page, "Read");
    await expect(texts(grid(page))).toHaveText(rooms);
  }
  await page.goto(`${url}#view=problems&problem=64&input=7,5,6%0A9,7,8&index=yes`);
  await expect(page.locator(".problem .figure strong")).toHaveText("19");
  await expect(page.getByRole("combobox", { name: "First column" })).toHaveValue("yes");
});

test("an empty matrix gets an answer and no map of its table", async ({ page, serve }) => {
  await serve("#view=problems&problem=64&input=[]");
  await expect(page.locator(".problem .figure strong")).toHaveText("0");
  await expect(page.locator(".overview:visible")).toHaveCount(0);
});
