// Nothing is lost: by a reload, another view, another tab, a link or storage that fails.

import { caption, expect, press, settled, test, texts } from "./fixtures.js";
import {
  answer,
  CLASSIC,
  copiedLink,
  error,
  follow,
  grid,
  keys,
  newTab,
  setNumber,
  skipQuestion,
  step,
  typeRoom,
  visit,
} from "./editing.js";

const question = (page) => page.locator(".quiz form h2");
const slider = (page) => page.getByRole("slider");
const pressed = (page, name) => page.getByRole("button", { name, exact: true, pressed: true });
const input = (page) => page.getByRole("textbox", { name: "Input" });

test("a quiz goes on after a reload, another quiz and another view", async ({ page, serve }) => {
  const { url } = await serve("#view=quiz&problem=triangle&seed=5");
  for (let count = 0; count < 3; count++) await skipQuestion(page);
  const expectFourth = async (tab = page) => {
    await expect(tab.locator(".problem-head h1")).toHaveText("Triangle");
    await expect(question(tab)).toContainText("Question 4");
    await expect(tab.locator(".progress .wrong")).toHaveCount(3);
  };
  await page.reload();
  await expectFourth();
  await visit(page, "#view=quiz&problem=coin-change");
  await expect(question(page)).toContainText("Question 1");
  await visit(page, "#view=quiz&problem=triangle");
  await expectFourth();
  await follow(page, "Playground");
  await visit(page, "#view=quiz");
  await expectFourth();
  await expectFourth(await newTab(page, `${url}#view=quiz`));

  await page.bringToFront();
  expect(await copiedLink(page)).toBe(`${url}#view=quiz&problem=triangle&seed=5`);
  await press(page, "New round");
  await expect(question(page)).toContainText("Question 1");
  await page.goBack();
  await expectFourth();
});

test("a half-typed reply, and a solution being read, outlast a reload", async ({ page, serve }) => {
  await serve("#view=quiz&seed=1");
  await page.getByRole("textbox", { name: "Your answer" }).fill("9999");
  await page.reload();
  await press(page, "Check");
  await expect(page.locator(".quiz .ruling")).toHaveText("Not quite.");
  await page.reload();
  await expect(page.locator(".quiz .ruling")).toHaveText("Not quite.");
  await expect(question(page)).toContainText("Question 1");
});

test("a problem's input is there after its lesson", async ({ page, serve }) => {
  await serve("#view=problems&problem=coin-change");
  await input(page).fill("coins = [7], amount = 21");
  await follow(page, "The problem");
  await follow(page, "Try an input");
  await expect(input(page)).toHaveValue("coins = [7], amount = 21");
  await expect(page.locator(".problem .figure strong")).toHaveText("3");
});

test("the grid, the language and the step outlast a lesson and a reload", async ({
  page,
  serve,
}) => {
  const { url } = await serve();
  await typeRoom(page, "0,1", "-30");
  await settled(page);
  await press(page, "C++");
  await slider(page).fill("14");
  await step(page, "Understand");
  await page.locator(".lesson .prose").first().waitFor();
  await page.reload();
  await follow(page, "Playground");
  for (const tab of [page, await newTab(page, `${url}#view=editor`)]) {
    await expect(answer(tab)).toHaveText("8");
    await expect(slider(tab)).toHaveValue("14");
    await expect(pressed(tab, "C++")).toBeVisible();
  }
  await page.bringToFront();
  await page.goto(`${url}#grid=-1`);
  await expect(answer(page)).toHaveText("2");
  await settled(page);
  expect(await copiedLink(page)).toBe(`${url}#grid=-1&run=table&step=1&lang=cpp`);
});

test("Back finds a rule that was typed just before leaving", async ({ page, serve }) => {
  await serve();
  // So many changes that the next has to wait.
  for (let step = 0; step < 45; step++) await page.keyboard.press("ArrowLeft");
  await page.getByLabel("Maximum health").fill("20");
  await step(page, "Understand");
  await page.locator(".lesson .prose").first().waitFor();
  await page.goBack();
  await expect(page.getByLabel("Maximum health")).toHaveValue("20");
  await expect(page).toHaveURL(/max-health=20/);
});

test("Undo takes back a walk's steps, and then the edits before it", async ({ page, serve }) => {
  await serve();
  await typeRoom(page, "0,0", "-9");
  await press(page, "Walk");
  await keys(page, "ArrowDown");
  await expect(answer(page)).toHaveText("15");
  await press(page, "Undo");
  await expect(answer(page)).toHaveText("10");
  await press(page, "Undo");
  await expect(texts(grid(page))).toHaveText(CLASSIC);
  await keys(page, "Tab");
  await page.locator(".cursor").press("ArrowRight");
  await page.reload();
  await expect(pressed(page, "Walk")).toBeVisible();
  await expect(answer(page)).toHaveText("6");
});

test("Undo brings back the grid that a link replaced, in a new tab too", async ({
  page,
  serve,
}) => {
  const { url } = await serve("#grid=-4,1");
  await page.goto(`${url}#grid=-7`);
  await expect(answer(page)).toHaveText("8");
  await press(page, "Undo");
  await expect(texts(grid(page))).toHaveText(["-4", "1"]);

  const tab = await newTab(page, `${url}#grid=-9`);
  await tab.reload();
  await settled(tab);
  await press(tab, "Undo");
  await expect(texts(grid(tab))).toHaveText(["-4", "1"]);
});

test("a walk outlasts another tool, and a problem's input its example", async ({ page, serve }) => {
  await serve("#walk=1,0;2,0");
  await press(page, "Type");
  await press(page, "Walk");
  await expect(page).toHaveURL(/walk=1,0;2,0/);

  await visit(page, "#view=problems");
  await input(page).fill("[[7]]");
  await press(page, "Example");
  await press(page, "Undo");
  await expect(input(page)).toHaveValue("[[7]]");
});

test("rooms come back after fewer rows, and from under a wall", async ({ page, serve }) => {
  await serve();
  await typeRoom(page, "1,2", "#");
  await setNumber(page, "Rows", "2");
  await expect(answer(page)).toHaveText("6");
  await setNumber(page, "Columns", "1");
  await setNumber(page, "Rows", "3");
  await setNumber(page, "Columns", "3");
  await expect(texts(grid(page))).toHaveText(CLASSIC.with(5, "#"));
  await page.reload();
  await press(page, "Walls");
  await grid(page).getByText("#").click();
  await expect(texts(grid(page))).toHaveText(CLASSIC);
});

test("a link with a slip stays to be mended, and spares the saved work", async ({
  page,
  serve,
}) => {
  const { url } = await serve("#grid=-4,1");
  for (const [hash, words] of [
    ["#grid=1,2;3,o", "the link"],
    ["#grid=1,2&moves=five", "moves is five; write right-down or four"],
    ["#grid=1,2&start=a", "start is a; write ROW,COL"],
    ["#grid=1,2&goal=1,0", "within the 1 x 2 grid"],
    ["#grid=1,2&min-health=", "min-health is empty"],
    ["#grid=1,2&max-health=3000000000", "to 2147483647"],
    ["#view=quiz&seed=monday", "not monday"],
    ["#view=quiz&problem=coins", "coins; write one of climbing-stairs"],
    ["#view=lessons&problem=own-0badcafe", "ask for the link that “Copy link” gives"],
    ["#toml=format+%3D", "may have been cut short"],
    ["#grid=1,2&move=four", "no field move"],
    ["#view=lesson", "lesson; write one of start, editor"],
    ["#view=code&mode=exam", "exam; write practice or interview"],
    ["#view=lessons&topic=nothing", "no topic named nothing"],
  ]) {
    await page.goto(url + hash);
    await page.reload();
    await expect(page.getByRole("alert")).toContainText(words);
    await settled(page);
    await keys(page, "ArrowRight");
    expect(page.url()).toBe(url + hash);
  }
  await page.goto(`${url}#grid=1,2;3,o`);
  await expect(error(page)).toContainText("the link");
  await expect(texts(grid(page))).toHaveText(["-4", "1"]);
  await typeRoom(page, "0,1", "2");
  await expect(page).toHaveURL(/#grid=-4,2/);

  await page.goto(`${url}#grid=0&mistake=gredy`);
  await expect(page.getByRole("alert")).toContainText("no mistake named gredy");
  await page.goto(`${url}#view=quiz&problem=322`);
  await expect(page.locator(".problem-head h1")).toHaveText("Coin Change");
  await page.goto(`${url}#problem=120`);
  await expect(page.locator("h1:visible")).toHaveText("Triangle");
});

test("the theme and the place in a lesson outlast a reload", async ({ page, serve }) => {
  await serve("#view=lessons&topic=problem");
  await press(page, "Switch between light and dark");
  await page.evaluate(() => scrollTo(0, 2345));
  await expect(page).toHaveURL(/past=/);
  await page.reload();
  await expect.poll(() => page.evaluate(() => Math.round(scrollY / 5) * 5)).toBe(2345);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("two tabs keep their own grids, and each other's marks", async ({ page, serve }) => {
  const { url } = await serve("#grid=-4");
  await page.goto(`${url}#view=quiz&problem=triangle&seed=5`);
  await question(page).waitFor();
  const other = await newTab(page, page.url());
  for (let count = 0; count < 2; count++) await skipQuestion(other);
  await other.goto(`${url}#grid=-8`);
  await expect(answer(other)).toHaveText("9");

  await page.bringToFront();
  await skipQuestion(page);
  await expect(question(page)).toContainText("Question 3");
  await page.reload();
  await follow(page, "Playground");
  await expect(answer(page)).toHaveText("5");
  await expect(answer(await newTab(page, `${url}#view=editor`))).toHaveText("9");
});

const FAILURES = {
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  },
  forbidden: () => {
    const get = () => {
      throw new DOMException("forbidden", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  },
  damaged: () => {
    const junk = '{"grid\0%&grid=;&view=quiz&problem=&theme=7&lang=&open=99&0';
    const getItem = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) {
      return getItem.call(this, key) ?? junk;
    };
  },
};

for (const [failure, breakStorage] of Object.entries(FAILURES)) {
  test(`storage that is ${failure} does not stop the page`, async ({ page, serve }) => {
    await page.addInitScript(breakStorage);
    await serve();
    await typeRoom(page, "0,1", "-30");
    await visit(page, "#view=quiz");
    await skipQuestion(page);
    await expect(question(page)).not.toContainText("Question 1 ");
    await follow(page, "Playground");
    await expect(answer(page)).toHaveText("8");
    await page.reload();
    await expect(answer(page)).toHaveText("8");
    await expect(page.getByText("not saving your work")).toHaveCount(failure === "damaged" ? 0 : 1);
  });
}

test("work is stored under a version, and another version's is left alone", async ({
  page,
  serve,
}) => {
  await page.addInitScript(() => localStorage.setItem("dungeon/2/editor", "#grid=-50"));
  await serve();
  await expect(answer(page)).toHaveText("7");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({
    "dungeon/1/editor": "#grid=-2,-3,3;-5,-10,1;10,30,-5",
    "dungeon/2/editor": "#grid=-50",
  });
});

test(
  "what the command is given comes before saved work",
  { tag: "@serve" },
  async ({ page, serve }) => {
    await page.addInitScript(() => localStorage.setItem("dungeon/1/editor", "#grid=-50"));
    await serve("", ["--moves", "four"]);
    await expect(answer(page)).toHaveText("6");
    await press(page, "Undo");
    await expect(answer(page)).toHaveText("51");
  },
);

// Each value is what the first release shows for the link.
test("links of the first release open the same thing, whatever is saved", async ({
  page,
  serve,
}) => {
  const { url } = await serve("#grid=-4,1&moves=four&step=2");
  const figure = page.locator(".figure strong:visible");
  for (const [hash, shown, text] of [
    ["#run=rolling&step=5", caption(page), "Room 2,0: need = max(1, min(∞, 1) - 10) = 1"],
    ["#grid=-2,x,3;-5,-10,1;10,30,-5&moves=four&max-health=20", figure, /^8$/],
    ["#grid=-2,-3;-5,4&start=1,0&goal=0,1&moves=four&rooms=once&min-health=0", figure, /^5$/],
    ["#grid=0,2;-1,-8&mistake=greedy&run=greedy&step=2", caption(page), "2 beats -1"],
    ["#grid=1&run=memo&step=2&lang=rust", page.locator(".code:visible"), "impl Solution"],
    ["#view=problems&problem=unique-paths&input=m+%3D+3%2C+n+%3D+4&step=3", figure, /^10$/],
    ["#view=lessons&problem=triangle&topic=costs", page.locator("h2:focus"), "Costs"],
    [
      "#view=quiz&problem=coin-change&seed=7",
      page.locator(".quiz .prose pre"),
      /4 +5 +7[^]*1 +2 +\?/,
    ],
    ["#view=quiz&seed=1", page.locator(".quiz .prose pre"), /-6 +\{-7\} +-5/],
  ]) {
    await page.goto(url + hash);
    await expect(shown).toContainText(text);
  }
});
