// The bug that the first view shows being found. A browser test holds it against the judge.

import { sectionsView } from "web/player/verdict.js";
import { ruling } from "web/shared/controls.js";
import { html } from "web/shared/dom.js";
import { hashOf } from "web/shared/store.js";

export const BUG = {
  problem: "coin-change",
  code: `def coinChange(coins, amount):
    best = [0] + [inf] * amount
    for a in range(1, amount):
        for coin in coins:
            if coin <= a:
                best[a] = min(best[a], best[a - coin] + 1)
    return -1 if best[amount] == inf else best[amount]
`,
  input: "coins = [1], amount = 1",
  expected: 1,
  got: -1,
  repair: { line: 3, text: "    for a in range(1, amount + 1):" },
};

export function bugView() {
  const { problem, code, input, expected, got, repair } = BUG;
  /** @type {(text: string, number: number | null, role?: string) => import("web/player/verdict.js").CodeLine} */
  const line = (text, number, role = "") => ({ text, number, role, mark: null });
  // The lines after it would give the problem away.
  const shown = code.split("\n").slice(0, repair.line);
  const lines = [
    ...shown.map((text, at) => line(text, at + 1, at + 1 === repair.line ? "removed" : "")),
    line(repair.text, repair.line, "added"),
    line("        ...", null),
  ];
  const content = { title: null, language: "python", lines };
  const href = hashOf({ view: "code", problem, lang: "python", code });
  return html(
    "section",
    { class: "bug verdict column", "aria-label": "An example" },
    html("h2", { class: "eyebrow" }, "A solution to Coin Change, checked"),
    ruling(false, "Wrong answer"),
    html(
      "p",
      {},
      "The smallest input that breaks it is ",
      html("code", {}, input),
      `. It returns ${got}, and should return ${expected}.`,
    ),
    sectionsView([{ heading: "", blocks: [{ kind: "code", content }] }]),
    ruling(true, `With line ${repair.line} changed, every case passes`),
    html("a", { href }, "Open this solution, and check it yourself"),
  );
}
