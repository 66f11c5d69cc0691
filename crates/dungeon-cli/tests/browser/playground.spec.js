import { readFileSync, writeFileSync } from "node:fs";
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
} from "./editing.js";

test("the answer, the route, the dry run and the URL follow the typing @both", async ({
  page,
  serve,
}) => {
  await serve();
  await expect(answer(page)).toHaveText("7");
  await clickRoom(page, "0,1");
  await page.keyboard.type("-30");
  await expect(answer(page)).toHaveText("8");
  await expect(page.locator(".moves")).toHaveText("↓↓→→");
  await expect(texts(table(page, "dungeon")).nth(1)).toHaveText("-30");
  await keys(page, "Escape", "End");
  await expect(caption(page)).toContainText("the answer is 8");

  await expect(page).toHaveURL(/grid=-2,-30,3;-5,-10,1;10,30,-5/);
  await page.reload();
  await expect(answer(page)).toHaveText("8");
});

test("resize, randomise and undo", async ({ page, serve }) => {
  await serve();
  await setNumber(page, "Rows", "1");
  await expect(answer(page)).toHaveText("6");
  await setNumber(page, "Columns", "5");
  await expect(texts(grid(page))).toHaveText(["-2", "-3", "3", "0", "0"]);
  await press(page, "Random");
  await expect(texts(grid(page))).not.toHaveText(["-2", "-3", "3", "0", "0"]);
  const rooms = await texts(grid(page)).allTextContents();
  await expect(answer(page)).toHaveText(dungeon.run(["solve", "-q", `[[${rooms}]]`]).trim());
  for (let step = 0; step < 3; step++) await press(page, "Undo");
  await expect(texts(grid(page))).toHaveText(CLASSIC);
});

test("walls, the start and the goal, by mouse and by keyboard", async ({ page, serve }) => {
  await serve();
  await press(page, "Walls");
  await cell(grid(page), "0,1").hover();
  await page.mouse.down();
  await cell(grid(page), "1,1").hover();
  await page.mouse.up();
  await expect(answer(page)).toHaveText("8");
  await keys(page, "ArrowDown", "Space");
  await expect(page.locator(".answer").first()).toContainText("walled off");
  await keys(page, "Space");
  await expect(texts(grid(page)).nth(7)).toHaveText("30");

  await press(page, "Start");
  await clickRoom(page, "1,0");
  await expect(answer(page)).toHaveText("6");
  await press(page, "Goal");
  await clickRoom(page, "2,0");
  await expect(page).toHaveURL(/grid=-2,x,3;-5,x,1;10,30,-5&under=-3,-10&start=1,0&goal=2,0/);
  await page.reload();
  await expect(page.locator(".moves")).toHaveText("↓");
});

test("four directions are offered only where they get through", async ({ page, serve }) => {
  const offer = page.getByRole("button", { name: "Allow four directions" });
  await serve("#grid=0,x,0,0,0;0,x,-5,x,0;0,0,0,x,0&max-health=5");
  await expect(page.locator(".answer").first()).toContainText("No route moves only right and down");
  await expect(offer).toHaveCount(0);
  await setNumber(page, "Maximum health", "6");
  await offer.click();
  await expect(answer(page)).toHaveText("6");
  await expect(page.getByLabel("Moves")).toHaveValue("four");
});

test("a link's error names no field, since none applies to it", async ({ page, serve }) => {
  await serve("#grid=1,nan;2,3");
  await expect(error(page)).toContainText("write a whole number");
  await expect(error(page)).not.toContainText("“");
});

test("every rule reaches the solver and the URL", async ({ page, serve }) => {
  await serve();
  await page.getByLabel("Moves").selectOption("four");
  await expect(answer(page)).toHaveText("6");
  await expect(page.getByRole("button", { name: "The route" })).toBeVisible();
  await page.getByLabel("Rooms act").selectOption("once");
  await setNumber(page, "Minimum health", "0");
  await expect(answer(page)).toHaveText("6");
  await setNumber(page, "Maximum health", "4");
  await expect(answer(page)).toHaveText("No route");
  await expect(page).toHaveURL(/moves=four&rooms=once&min-health=0&max-health=4/);
  await page.reload();
  await expect(answer(page)).toHaveText("No route");
  await setNumber(page, "Maximum health", "-1");
  await expect(error(page)).toContainText("above the maximum health");
});

test("every example has an answer and a dry run", async ({ page, serve }) => {
  await serve();
  const titles = await page.locator(".menu").first().locator("button").allTextContents();
  expect(titles.length).toBeGreaterThan(5);
  for (const title of titles) {
    await choose(page, "Examples", title);
    await expect(page.locator("[aria-busy]")).toHaveCount(0);
    await expect(answer(page)).toHaveText(/^\d+$/);
    await page.keyboard.press("End");
    await expect(caption(page)).toContainText(`the answer is ${await answer(page).textContent()}`);
  }
});

test("walking a route says what it needs", async ({ page, serve }) => {
  await serve();
  await press(page, "Walk");
  await keys(page, "ArrowDown", "ArrowRight", "ArrowRight");
  await expect(answer(page)).toHaveText("18");
  await press(page, "Undo");
  await keys(page, "ArrowLeft", "ArrowDown", "ArrowRight");
  await clickRoom(page, "2,2");
  await expect(answer(page)).toHaveText("8");
  await expect(page.locator(".answer .ruling")).toHaveText(
    "The best route needs 7. Yours needs 1 more.",
  );
  await expect(page.locator(".answer .key span")).toHaveText(["your route", "the best route"]);
});

test("whatever is typed in a room and is no number gets one line", async ({ page, serve }) => {
  await serve();
  await clickRoom(page, "1,1");
  for (const text of ["abc", "-", "5,6", "2.5", "]"]) {
    await page.keyboard.type(`${text}\n`);
    await expect(error(page)).toHaveText(`error: room 1,1 holds one whole number, not ${text}`);
  }
  await page.keyboard.type("2147483648\n");
  await expect(error(page)).toContainText("from -2147483648 to 2147483647, not 2147483648");
  await page.keyboard.type("2147483647\n");
  await expect(cell(grid(page), "1,1")).toContainText("2147483647");
});

test("a grid can be pasted, dropped or chosen, in any form @both", async ({
  page,
  serve,
}, testInfo) => {
  await serve();
  await paste(page, "1\t-3\n0\t-2\n");
  await expect(texts(grid(page))).toHaveText(["1", "-3", "0", "-2"]);

  const npy = testInfo.outputPath("grid.npy");
  dungeon.run(["generate", "--size", "4x5", "--seed", "3", "-o", npy]);
  await drop(page, `${MARKUP}.npy`, readFileSync(npy));
  await expect(answer(page)).toHaveText(dungeon.run(["solve", "-q", npy]).trim());
  await expect(page.locator(".notes")).toHaveText(`Read from ${MARKUP}.npy`);

  const map = { name: "map.txt", mimeType: "text/plain", buffer: Buffer.from("Em.\n#mX\n") };
  await page.locator(".importer input[type=file]").setInputFiles(map);
  await expect(error(page)).toContainText("map.txt");
  await page.getByRole("textbox", { name: "Legend" }).fill("m=-10 E=start X=goal");
  await press(page, "Read map.txt again");
  await expect(answer(page)).toHaveText("11");
});

test("bad input gets the terminal's error, and the grid stays @both", async ({
  page,
  serve,
}, testInfo) => {
  await serve("#grid=1,2;3");
  await expect(error(page)).toContainText("the link");

  const [file, text] = [testInfo.outputPath("bad.csv"), `1,2\n3,${MARKUP}\n`];
  writeFileSync(file, text);
  await drop(page, file, text);
  await expect(error(page)).toContainText("bad.csv");
  const shown = await error(page).textContent();
  expect(() => dungeon.run(["solve", file])).toThrow(shown);

  await clickRoom(page, "1,1");
  await page.keyboard.type("2.5\n");
  await expect(error(page)).toContainText("room 1,1");
  await expect(texts(grid(page))).toHaveText(CLASSIC);
  await expect(answer(page)).toHaveText("7");
});

test("the page and the pictures can be saved @both", async ({
  page,
  serve,
  openFile,
}, testInfo) => {
  await serve("#run=rolling");
  await caption(page).waitFor();
  const save = async (item) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      choose(page, "Save", item),
    ]);
    const file = testInfo.outputPath(download.suggestedFilename());
    await download.saveAs(file);
    return file;
  };
  expect(readFileSync(await save("Picture (SVG)"), "utf8")).toContain("starting health: 7");
  expect(readFileSync(await save("Picture (PNG)"), "latin1")).toMatch(/^\x89PNG/);
  await openFile(await save("Page (HTML)"));
  await expect(page.getByRole("button", { name: "Rolling row" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
});

test("a mistake can be watched, on a grid that breaks it", async ({ page, serve }) => {
  await serve();
  await page.getByLabel("What to watch").selectOption("greedy");
  await press(page, "Load a grid that breaks it");
  await expect(page.locator("[aria-busy]")).toHaveCount(0);
  await page.keyboard.press("End");
  const last = dungeon.run(["explain", "--json", "--mistake", "greedy"]).trim().split("\n").at(-1);
  await expect(caption(page)).toHaveText(JSON.parse(last).caption);
  await setNumber(page, "Minimum health", "0");
  await expect(page.locator(".player .error")).toContainText("classic rules");
});

test(
  "it opens on the input and rules of the command line",
  { tag: "@serve" },
  async ({ page, serve }, testInfo) => {
    const file = testInfo.outputPath(`${MARKUP}.json`);
    writeFileSync(file, "[[-4,null],[-1,0]]");
    const server = await serve("", [file, "--min-health", "0"]);
    await expect(answer(page)).toHaveText("5");
    await expect(page.locator(".notes")).toContainText(MARKUP);
    await page.setViewportSize({ width: 360, height: 740 });
    await expectNoSidewaysScroll(page);
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  },
);

test("Esc closes a menu, wherever the focus is", async ({ page, serve }) => {
  await serve();
  await page.locator("summary", { hasText: "Examples" }).click();
  await page.getByLabel("Rows").focus();
  await expect(page.getByRole("button", { name: "One corridor" })).toBeVisible();
  await keys(page, "Escape");
  await expect(page.getByRole("button", { name: "One corridor" })).toBeHidden();
});
