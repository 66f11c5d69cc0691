import {
  caption,
  dungeon,
  expect,
  expectNoSidewaysScroll,
  MARKUP,
  press,
  settled,
  test,
} from "./fixtures.js";
import { follow, visit } from "./editing.js";

/** Every problem's slug and title, from the path. */
async function problemsOnPath(page) {
  const links = await page
    .locator(".path a")
    .evaluateAll((all) => all.map((it) => [it.hash, it.firstChild.textContent.trim()]));
  expect(links).toHaveLength(21);
  return links.map(([hash, title]) => [hash.split("problem=")[1], title]);
}

const answer = (page) => page.locator(".problem .figure strong");
const input = (page) => page.getByRole("textbox", { name: "Input" });

test("each related problem has its answer, its witness and its dry run @both", async ({
  page,
  serve,
}) => {
  await serve("#view=start");
  for (const [problem, title] of await problemsOnPath(page)) {
    if (problem === "dungeon-game") continue;
    await visit(page, `#view=problems&problem=${problem}`);
    await expect(page.locator("h1:visible")).toHaveText(title);
    const ask = async (...args) =>
      dungeon.run([...args, "--problem", problem], await input(page).inputValue()).trim();

    await expect(answer(page)).toHaveText(await ask("solve", "-q"));
    // An answer that is only a count has no witness.
    const { states } = JSON.parse(await ask("solve", "--json"));
    if (states?.length !== 0) await expect(page.locator(".witness")).not.toBeEmpty();
    await page.keyboard.press("End");
    const last = (await ask("explain", "--json")).split("\n").at(-1);
    await expect(caption(page)).toHaveText(JSON.parse(last).caption);

    await input(page).fill("");
    await press(page, "Random");
    await expect(input(page)).not.toHaveValue("");
    await expect(answer(page)).toHaveText(await ask("solve", "-q"));
  }
});

test(
  "a problem's input is typed, kept in the URL, and refused clearly",
  { tag: "@serve" },
  async ({ page, serve }) => {
    await serve("", ["--problem", "unique-paths", "m = 3, n = 4"]);
    await expect(answer(page)).toHaveText("10");
    await input(page).fill("m = 51, n = 51");
    await expect(page).toHaveURL(/input=.*51/);
    await page.reload();
    await expect(answer(page)).toHaveText("100891344545564193334812497256");
    await input(page).fill(`m = ${MARKUP}`);
    await expect(page.getByRole("alert")).toContainText("<img");
    await expect(input(page)).toHaveValue(`m = ${MARKUP}`);
  },
);

test("a link with an input and no problem opens Minimum Path Sum", async ({ page, serve }) => {
  await serve("#view=problems&input=[[1,2],[3,4]]");
  await expect(answer(page)).toHaveText("7");
});

test("a lesson leads to the basics, and those play their dry runs", async ({ page, serve }) => {
  await serve("#view=lessons");
  await page.getByRole("link", { name: "The basics" }).click();
  await expect(page.getByRole("heading", { name: "Finding a state" })).toBeVisible();
  await page.getByRole("link", { name: "its dry run" }).first().click();
  await expect(caption(page)).toBeInViewport();
  await expect(page).toHaveTitle(/^Basics/);
});

test("every lesson waits until it is asked for, and plays a dry run in place", async ({
  page,
  serve,
}) => {
  await serve("#grid=-8");
  await expect(page.locator(".figure strong")).toHaveText("9");
  await follow(page, "Course");
  await page.setViewportSize({ width: 360, height: 740 });
  for (const [problem, title] of await problemsOnPath(page)) {
    await visit(page, `#view=lessons&problem=${problem}`);
    await expect(page.locator("h1:visible")).toHaveText(title);
    await settled(page);
    await expect(page.locator(".lesson section")).toHaveCount(0);
    await press(page, "Show the lesson, with the solution");
    expect(await page.locator(".lesson section").count()).toBeGreaterThan(2);
    await page.locator(".lesson a[href*='step=1']").first().click();
    await expect(page.locator(".lesson .caption")).toBeInViewport();
    await expectNoSidewaysScroll(page);
  }
  await follow(page, "Playground");
  await expect(page).toHaveURL(/#grid=-8$/);
});

test("a quiz that is skipped shows the answers, and those then score in full @both", async ({
  page,
  serve,
}) => {
  await serve("#view=quiz&problem=triangle&seed=5");
  const [next, total] = [/Next question|See the score/, page.locator(".progress i")];
  await press(page, "Hint");
  await expect(page.locator(".quiz .note")).toBeVisible();
  const count = await total.count();
  const answers = [];
  while (answers.length < count) {
    await press(page, "Skip");
    answers.push((await page.locator(".right-answer .prose").textContent()).trim());
    await page.getByRole("button", { name: next }).click();
  }
  await expect(page.locator(".quiz .figure")).toContainText(`0 of ${count}`);
  await expect(page.locator(".quiz li a").first()).toHaveAttribute("href", /topic=/);

  await press(page, "Try these questions again");
  for (const reply of answers) {
    const letter = reply.match(/^\((\w)\)/)?.[1];
    if (letter) await page.locator(`input[value=${letter}]`).check();
    else await page.getByRole("textbox", { name: "Your answer" }).fill(reply);
    await page.keyboard.press("Enter");
    await expect(page.locator(".quiz .ruling.right")).toBeVisible();
    await page.getByRole("button", { name: next }).press("Enter");
    await expect(page.locator(".quiz .ruling")).toHaveCount(0);
  }
  await expect(page.locator(".quiz .figure")).toContainText(`${count} of ${count}`);
});

test("a wrong choice is named and explained before the right answer", async ({ page, serve }) => {
  await serve("#view=quiz&seed=1");
  const wrong = page.locator(".choices label", { hasText: "O(2^(m + n))" });
  await page.locator(".choices").waitFor();
  while ((await wrong.count()) === 0) {
    await press(page, "Skip");
    await press(page, "Next question");
    await page.getByRole("button", { name: "Skip" }).waitFor();
  }
  await wrong.click();
  await press(page, "Check");
  await expect(page.locator(".quiz form")).toContainText(
    /You chose: \(\w\) O\(2\^\(m \+ n\)\)\s+That bounds plain.*Right answer:\(\w\) O\(m x n\)/s,
  );
});

test("a reply that cannot be read is refused beside its field", async ({ page, serve }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await serve("#view=quiz&seed=1");
  const field = page.getByRole("textbox", { name: "Your answer" });
  await field.fill("abc");
  await page.keyboard.press("Enter");
  const error = page.getByRole("alert");
  await expect(error).toContainText("whole number");
  await expect(error).toBeInViewport({ ratio: 0.98 });
  const [above, below] = [await field.boundingBox(), await error.boundingBox()];
  expect(below.y - above.y).toBeLessThan(2 * above.height);
  await press(page, "Skip");
  await expect(error).toHaveCount(0);
});

test("a lesson leads to the player, a related lesson and the quiz", async ({ page, serve }) => {
  await serve("#view=lessons&topic=problem");
  const link = (name) => page.locator(".prose").getByRole("link", { name, exact: true }).first();
  await link("forward-dp").click();
  await expect(caption(page)).toContainText("This approach");
  await expect(caption(page)).toBeInViewport();
  await press(page, "Close the player");
  await expect(link("forward-dp")).toBeInViewport();
  await link("Triangle").click();
  await expect(page.locator(".problem-head h1")).toHaveText("Triangle");
  await page.goBack();
  await link("the quiz").click();
  await expect(page.locator(".quiz form h2")).toContainText("Question 1");
});

test("a contents link works twice", async ({ page, serve }) => {
  await serve("#view=lessons&topic=problem");
  const name = "Edge cases";
  for (let time = 0; time < 2; time++) {
    await follow(page, name);
    await expect(page.getByRole("heading", { name })).toBeInViewport();
    await page.evaluate(() => scrollTo(0, 0));
  }
});

test("a problem has the option that its error advises", async ({ page, serve }) => {
  await serve("#view=problems&problem=unique-paths-ii");
  await input(page).fill("....\n.#..\n....");
  await expect(page.getByRole("alert")).toContainText("“Legend”");
  await page.getByRole("textbox", { name: "Legend" }).fill("#=1");
  await page.keyboard.press("Enter");
  await expect(answer(page)).toHaveText("4");
  await page.reload();
  await expect(answer(page)).toHaveText("4");
});
