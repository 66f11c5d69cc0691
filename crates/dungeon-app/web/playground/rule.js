// The rule that the learner types, and what it gives beside the right table.

import { gridsView } from "web/player/verdict.js";
import { ask, Latest, Refusal } from "web/playground/api.js";
import { linkTo } from "web/playground/catalogue.js";
import { bringToEditor } from "web/playground/desk.js";
import { Hints } from "web/playground/hints.js";
import { canJudge } from "web/playground/judge.js";
import { achieve, workOn } from "web/playground/progress.js";
import { button, ruling } from "web/shared/controls.js";
import { assign, fill, grouped, html } from "web/shared/dom.js";
import { earlierMenu, offersOf } from "web/shared/earlier.js";
import { Piece, wipesOut } from "web/shared/store.js";

/** @import { Grid } from "web/player/verdict.js" */
/** @import { Task } from "web/playground/recurrence.js" */

/**
 * @typedef {{kind: "right", inputs: number, remark: string | null, recursion: string}
 *   | {kind: "wrong", input: string, words: string, figures: Grid[]}} Ruling
 */

/** @param {Task} task */
export function ruleView({ problem, exercise, saved, save }) {
  const { call, names, result, meaning } = exercise;
  const piece = new Piece(`practice/${problem.slug}`, "rule");
  const status = html("div", { role: "status", "aria-label": "Rule" });
  const found = html("div", { class: "column" });
  const stale = html("p", { class: "faint", hidden: true }, "You have changed the rule since.");
  const box = html("textarea", {
    ...{ rows: 3, spellcheck: "false", autocapitalize: "none", autocorrect: "off" },
    placeholder: "A if CONDITION else B",
    "aria-label": "Your rule",
    oninput() {
      if (wipesOut(piece.text ?? "", box.value)) piece.replace(box.value);
      else piece.update(box.value);
      workOn(problem);
      stale.hidden = !status.hasChildNodes();
    },
    /** @param {KeyboardEvent} event */
    onkeydown: ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && check(),
  });
  box.value = piece.text ?? "";

  /** @type {(words: Element, ...more: (Element | false)[]) => void} */
  function show(words, ...more) {
    assign(fill(status, words), { "aria-busy": null });
    fill(found, more);
    found.scrollIntoView({ block: "nearest" });
    status.scrollIntoView({ block: "nearest" });
  }
  /** @type {Latest<Ruling>} */
  const checking = new Latest(
    (verdict) => {
      if (verdict.kind === "wrong") {
        const { input, words, figures } = verdict;
        return show(ruling(false, `Not yet. Take ${input}. ${words}`), gridsView(figures));
      }
      const { inputs, remark, recursion } = verdict;
      achieve(problem, "rule", "right");
      show(
        ruling(true, `Right on all ${grouped(inputs)} small inputs. ${remark ?? ""}`),
        !canJudge && html("pre", { tabindex: 0 }, recursion),
        html(
          "div",
          { class: "row" },
          canJudge &&
            button(
              "Make it my Python recursion",
              () => bringToEditor(problem, "python", recursion),
              {
                class: "primary",
              },
            ),
          html(
            "a",
            { href: linkTo("code", problem, { mode: "practice" }) },
            "I will write it myself",
          ),
        ),
      );
    },
    (error) =>
      show(
        ruling(false, error instanceof Refusal ? "This rule cannot be read." : "Not checked."),
        html("pre", { class: "error" }, error instanceof Error ? error.message : `${error}`),
      ),
  );
  function check() {
    const rule = box.value;
    stale.hidden = true;
    if (!rule.trim()) return show(html("p", { class: "faint" }, "Type a rule first."));
    assign(fill(status, html("p", { class: "faint" }, "Checking…")), { "aria-busy": "true" });
    checking.ask(() => ask("rule", { problem: problem.slug, rule }));
  }

  const hints = new Hints("Show the rule");
  hints.load(
    [
      "Look at how you filled the table. Put the entries that needed no other first, each with its condition, and end with the case for all the rest.",
      ...exercise.hints,
      html("pre", {}, exercise.rule),
    ],
    Number(saved("rule-hints")),
    (shown) => save({ "rule-hints": shown }),
  );
  /** @param {string} text */
  const restore = (text) => {
    piece.replace((box.value = text));
    stale.hidden = !status.hasChildNodes();
  };
  /** @param {string} text */
  const code = (text) => html("code", {}, text);
  const about = html(
    "details",
    { class: "about-rule" },
    html("summary", {}, "What the rule is for"),
    html("p", {}, code(call), `: ${meaning}. The answer is `, code(result), "."),
    html(
      "p",
      {},
      "You may use the arguments, and ",
      names.flatMap((it) => [", ", code(it)]).slice(1),
      ".",
    ),
  );
  return {
    showMeaning: () => (about.open = true),
    elements: [
      html(
        "p",
        {},
        "Write one entry as a Python expression, and call the table for other entries. Cases go ",
        ...["like this: ", code("A if X else B if Y else C"), ". You have "],
        ...[code("min"), ", ", code("max"), ", ", code("sum"), ", ", code("any"), " and "],
        ...[code("inf"), ", which stands for no way at all. Or write an equation for each case, "],
        "a line each.",
      ),
      about,
      html("div", { class: "equation" }, code(`${call} =`), box),
      html(
        "div",
        { class: "row" },
        button("Check my rule", check, { class: "primary" }),
        hints.button,
        earlierMenu(() => offersOf(piece, "Rule", String, restore)),
      ),
      hints.element,
      status,
      stale,
      found,
    ],
  };
}
