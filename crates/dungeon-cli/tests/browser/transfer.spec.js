// Work from another browser, or from the first release, arrives whole and costs none that is here.

import { expectCode } from "./coding.js";
import { answer, bringBack, follow, importFile, visit } from "./editing.js";
import { expect, press, settled, test } from "./fixtures.js";

const fileOf = (work) => JSON.stringify({ dungeon: 1, work });

/** Opens Start in a browser that has this work, and no other. */
async function beginWith(page, work) {
  await page.evaluate((work) => {
    for (const area of [localStorage, sessionStorage]) area.clear();
    for (const [name, text] of Object.entries(work)) localStorage[`dungeon/1/${name}`] = text;
  }, work);
  await page.reload();
  await settled(page);
}

test("an import joins results one by one, and replaces only what it lists @both", async ({
  page,
  serve,
}, { project }) => {
  const { url } = await serve("#view=start");
  await beginWith(page, {
    "progress/triangle": "quiz=1+of+5&solved=python",
    "progress/coin-change": "quiz=2+of+5",
    "draft/triangle": "python=ours&javascript=only+here",
    settings: "theme=dark",
  });
  await importFile(
    page,
    fileOf({
      "progress/triangle": "quiz=3+of+5",
      "progress/coin-change": "quiz=4+of+5&solved=python",
      "draft/triangle": "python=theirs",
      settings: "theme=light",
    }),
  );
  await expect(page.getByText("2 of 21 solved")).toBeVisible();
  await expect(page.locator(".imported li")).toHaveText([
    "the quiz score for Triangle",
    "the quiz score for Coin Change",
    "the Python code for Triangle",
  ]);
  await press(page, "Use the file's instead");
  await page.reload();
  await expect(page.getByText("2 of 21 solved")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(page.getByRole("link", { name: "Quiz 3 of 5" })).toBeVisible();
  await bringBack(page, "1 of 5");
  await expect(page.getByRole("link", { name: "Quiz 1 of 5" })).toBeVisible();

  await page.goto(`${url}#view=code&problem=triangle&lang=javascript`);
  if (project.name !== "site") return expect(page.getByText("only here")).toBeVisible();
  await expectCode(page, "only here");
  await page.getByLabel("Language").selectOption("Python");
  await expectCode(page, "theirs");
  await bringBack(page, "ours");
  await expectCode(page, "ours");
});

/** One of each kind of entry, as the first release wrote them. */
const FIRST_RELEASE = {
  code: "#view=code&problem=triangle&lang=python",
  "code/triangle": "#view=code&problem=triangle&lang=python",
  "draft/triangle":
    "python=%23+now+%26+%3D+%C3%BC&python1=%23+before&python2=%23+first&input=%5B%5B6%5D%5D",
  editor: "#grid=-20,x;1,2&moves=four",
  "interview/coin-change":
    "start=1000&javascript=rehearsed&javascript1=false+start&knew0=1&knew1=0",
  problems: "#view=problems&problem=coin-change&input=coins+%3D+%5B7%5D,+amount+%3D+21",
  "problems/coin-change":
    "#view=problems&problem=coin-change&input=coins+%3D+%5B7%5D,+amount+%3D+21",
  "progress/coin-change": "solved=python&interview=done",
  quiz: "#view=quiz&problem=stone-game&seed=9",
  "quiz/stone-game": "#view=quiz&problem=stone-game&seed=9",
  "quiz/stone-game/9": "0=right&1=wrong",
  replaced: "%23grid%3D-30=&%23grid%3D-40=",
  settings: "theme=dark",
};

for (const way of ["stored", "exported"]) {
  test(`what the first release ${way} opens whole @both`, async ({ page, serve }, { project }) => {
    const { url } = await serve("#view=start");
    await beginWith(page, way === "stored" ? FIRST_RELEASE : {});
    if (way === "exported") await importFile(page, fileOf(FIRST_RELEASE));
    await expect(page.getByText("1 of 21 solved")).toBeVisible();
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");

    await follow(page, "Playground");
    await expect(answer(page)).toHaveText("21");
    for (const needed of ["41", "31"]) {
      await press(page, "Undo");
      await expect(answer(page)).toHaveText(needed);
    }
    await visit(page, "#view=problems");
    await expect(page.locator(".problem .figure strong")).toHaveText("3");
    await visit(page, "#view=quiz");
    await expect(page.locator(".quiz form h2")).toContainText("Question 3");

    if (project.name !== "site") return;
    await visit(page, "#view=code");
    await expectCode(page, "# now & = ü");
    await expect(page.getByLabel("Your own test input")).toHaveValue("[[6]]");
    for (const code of ["# before", "# first", "# now & = ü"]) {
      await bringBack(page, code);
      await expectCode(page, code);
    }
    await page.goto(`${url}#view=code&problem=coin-change&mode=interview`);
    await expectCode(page, "rehearsed");
    await expect(page.locator(".interview")).toContainText("1 of 2 follow-ups");
    await bringBack(page, "false start");
    await expectCode(page, "false start");
  });
}

const SLUGS = ["triangle", "coin-change"];
const LANGUAGES = ["python", "javascript"];

/** A store in either form, and each draft and solved mark in it, as `[name, language, code]`. */
function randomStore(below) {
  const [work, drafts, solved] = [{}, [], []];
  const add = (name, field, text) => {
    work[name] = [work[name], new URLSearchParams([[field, text]])].filter(Boolean).join("&");
  };
  const isFirstRelease = below(2);
  for (const slug of SLUGS) {
    if (below(2)) add(`progress/${slug}`, "quiz", `${below(3)} of 5`);
    if (below(2)) {
      add(`progress/${slug}`, "solved", LANGUAGES[below(2)]);
      solved.push(slug);
    }
    add(`interview/${slug}`, "start", below(2));
    for (const name of [`draft/${slug}`, `interview/${slug}`]) {
      for (const language of LANGUAGES) {
        for (let age = 0, count = [0, 1, 3, 11][below(4)]; age < count; age++) {
          // Few enough that the two stores often share one.
          const code = `# é&=%+\n${below(age ? 40 : 3)}`;
          if (age === 0 || isFirstRelease) add(name, `${language}${age || ""}`, code);
          else add(`earlier/${name}/${language}`, below(1000), code);
          drafts.push([name, language, code]);
        }
      }
    }
  }
  return { work, drafts, solved };
}

/** Runs in the page: those of the drafts that neither an editor nor its “Earlier” would show. */
async function unreachable(drafts) {
  const { Piece } = await import("web/shared/store.js");
  return drafts.filter(([name, language, code]) => {
    const [draft, whole] = [new Piece(name, language), new Piece(name)];
    const rehearsals = name.startsWith("interview/") ? whole.earlier : [];
    return ![
      draft.text,
      ...draft.earlier.map(({ text }) => text),
      ...rehearsals.map(({ text }) => new URLSearchParams(text).get(language)),
    ].includes(code);
  });
}

test("any import, with either choice, leaves every draft and solved mark in reach", async ({
  page,
  serve,
}) => {
  await serve("#view=start");
  let state = 174;
  const below = (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
  for (let round = 0; round < 25; round++) {
    const [ours, theirs] = [randomStore(below), randomStore(below)];
    const solved = new Set([...ours.solved, ...theirs.solved]).size;
    const expectAll = async () => {
      await expect(page.getByText(`${solved} of 21 solved`)).toBeVisible();
      const lost = await page.evaluate(unreachable, [...ours.drafts, ...theirs.drafts]);
      expect(lost, `round ${round}`).toEqual([]);
    };
    await beginWith(page, ours.work);
    await importFile(page, fileOf(theirs.work));
    await page.getByText("Imported work.json").waitFor();
    await expectAll();
    for (const choice of ["Use the file's instead", "Undo"].slice(0, 1 + below(2))) {
      await press(page, choice);
      await expectAll();
    }
  }
});
