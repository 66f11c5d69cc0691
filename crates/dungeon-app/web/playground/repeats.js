// The calls of the reader's own recursion, with those that repeat an earlier one marked.

import { Playback } from "web/player/playback.js";
import { treeView } from "web/player/tree.js";
import { html } from "web/shared/dom.js";

/** @import { Content, DryRun } from "web/player/playback.js" */

/**
 * @param {DryRun} run
 * @returns {{calls: number, different: number, depths: number[], cells: Content[]} | null}
 */
export function countCalls(run) {
  const at = run.panels.findIndex(({ layout }) => layout === "tree");
  const panel = run.panels[at];
  if (panel?.layout !== "tree") return null;
  const playback = new Playback(run);
  playback.seek(playback.last);
  // A call's text ends with its result, once it has returned.
  const texts = playback.scene(at).cells.map(([text]) => text);
  if (!texts.every((text) => text.includes(" = "))) return null;
  /** @type {Content[]} */
  const cells = texts.map((text, call) => [
    text.replace(/ = .*/, ""),
    texts.indexOf(text) < call ? "again" : "plain",
  ]);
  return { calls: texts.length, different: new Set(texts).size, depths: panel.depths, cells };
}

/**
 * @param {DryRun} run
 * @param {string} input
 */
export function repeatsView(run, input) {
  const counted = countCalls(run);
  if (!counted || counted.calls === counted.different) return null;
  const { calls, different, depths, cells } = counted;
  const tree = treeView(depths, Math.max(...cells.map(([text]) => text.length)));
  tree.draw({ cells, roles: new Map(), focus: undefined });
  return html(
    "section",
    { class: "repeats column" },
    html(
      "p",
      {},
      ...[
        "On ",
        html("code", {}, input),
        ` it makes ${calls} calls for ${different} subproblems. `,
      ],
      "Each dashed call repeats an earlier one.",
    ),
    tree.element,
  );
}
