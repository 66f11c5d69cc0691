// The site's verdicts on a device that is six times as slow.
//
// Chromium's own throttling leaves workers alone. So the whole browser is paused, for five sixths
// of the time.

import { setTimeout as sleep } from "node:timers/promises";
import { expect, test as base } from "./fixtures.js";
import { judge, languageOf, listing, sample } from "./judging.js";

const [RUNNING_MS, PAUSED_MS] = [4, 20];

const test = base.extend({
  /** Gives the JSON of a solution's report, on the slow device. */
  slowly: async ({ browser, page, serve }, use) => {
    await serve();
    const session = await browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    // Playwright starts the browser as the leader of a group of processes.
    const group = -processInfo.find(({ type }) => type === "browser").id;
    let isSlow = true;
    const slowing = (async () => {
      while (isSlow) {
        process.kill(group, "SIGSTOP");
        await sleep(PAUSED_MS);
        process.kill(group, "SIGCONT");
        await sleep(RUNNING_MS);
      }
    })();
    await use(async (solution) => (await judge(page, { search: false, ...solution })).json);
    isSlow = false;
    await slowing;
  },
});

test.describe("on a slow device", () => {
  test.slow();

  /** Each is right, but first spends more than its limit by the clock on one input. */
  const LINGERING = {
    js: `${listing("dungeon-game/listings/table.js")}
      const solve = calculateMinimumHP;
      calculateMinimumHP = (dungeon) => {
        const end = Date.now() + (dungeon[0][0] === 777 && dungeon.length === 1 ? 2400 : 0);
        while (Date.now() < end);
        return solve(dungeon);
      };`,
    py: listing("dungeon-game/listings/table.py").replace(
      /^( *)def calculateMinimumHP.*/m,
      `$&
$1    import time
$1    end = time.time() + (6 if dungeon == [[777]] else 0)
$1    while time.time() < end: pass`,
    ),
  };

  for (const extension of ["js", "py"]) {
    const language = languageOf(`.${extension}`);
    const method = (name) => ({
      language,
      code: listing(`dungeon-game/listings/${name}.${extension}`),
    });

    test(`right ${language} is accepted`, async ({ slowly }) => {
      for (const solution of [
        { language, code: LINGERING[extension], input: "[[777]]" },
        method("memo"),
        { language, problem: "coin-change", code: sample(`types/coins.${extension}`) },
      ]) {
        expect((await slowly(solution)).verdict, solution.code).toBe("accepted");
      }
    });

    test(`${language} that is exponential or endless gets its time limit`, async ({ slowly }) => {
      expect((await slowly(method("recursive"))).verdict).toBe("time-limit");
      const loop = { language, code: sample(`faults/loop.${extension}`), input: "[[0]]" };
      expect((await slowly(loop)).verdict).toBe("time-limit");
    });
  }

  test("the heaviest problems' listings are accepted", async ({ slowly }) => {
    for (const problem of ["cherry-pickup", "strange-printer", "zuma-game"]) {
      const code = listing(`${problem}/solution.py`);
      expect((await slowly({ problem, language: "python", code })).verdict, problem).toBe(
        "accepted",
      );
    }
  });
});
