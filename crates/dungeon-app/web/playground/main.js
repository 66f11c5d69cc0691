// The playground: its views, and the address that says which is on show.

import { Errors, Refusal, site } from "web/playground/api.js";
import { Catalogue } from "web/playground/catalogue.js";
import { Code } from "web/playground/code.js";
import { toAddress, toDraft } from "web/playground/dungeon.js";
import { canJudge } from "web/playground/judge.js";
import { Ladder } from "web/playground/ladder.js";
import { Basics, Lessons } from "web/playground/lessons.js";
import { Paste } from "web/playground/paste.js";
import { Problems } from "web/playground/problems.js";
import { linkToTry, lookAt } from "web/playground/progress.js";
import { Quiz } from "web/playground/quiz.js";
import { Recurrence } from "web/playground/recurrence.js";
import { notice, protectWork } from "web/playground/safekeeping.js";
import { Start } from "web/playground/start.js";
import { Steps } from "web/playground/steps.js";
import { Teach } from "web/playground/teach.js";
import { Workbench } from "web/playground/workbench.js";
import { masthead } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";
import { embeddedData } from "web/shared/embedded.js";
import { Address, declarationOf, hashOf, readable } from "web/shared/store.js";
import { carryOverStored } from "web/shared/transfer.js";

/** @import { Problem } from "web/playground/catalogue.js" */
/** @import { Dungeon } from "web/playground/dungeon.js" */
/** @typedef {{name: string, title: string, dungeon: Dungeon}} Example */

/**
 * @typedef {object} InitialState
 * @property {Dungeon} dungeon
 * @property {string | null} name
 * @property {string | null} problem
 * @property {boolean} given Whether the command was given an input or a rule.
 * @property {Example[]} examples
 * @property {Example[]} mistakes
 * @property {Problem[]} problems The Dungeon Game comes first.
 * @property {{side: number, bytes: number}} limits
 */

/**
 * What a view is entered with. It keeps its state in the address, and updates that once it has
 * found no slip in it.
 * @typedef {object} Visit
 * @property {Address} address
 * @property {Problem} problem
 * @property {boolean} linked Whether a link said where to go, or the view goes on where it was left.
 */

/** @type {InitialState} */
const initial = await embeddedData();
carryOverStored();

const catalogue = new Catalogue(initial.problems, initial.limits.bytes);

/** A view without a `title` is a part of a problem's page. */
const views = [
  { name: "start", title: "Course", tab: true, view: new Start(catalogue) },
  { name: "editor", title: "Playground", tab: true, view: new Workbench(initial) },
  { name: "paste", title: "Your code", tab: true, view: new Paste(catalogue) },
  { name: "teach", title: "Teachers", tab: true, view: new Teach(catalogue) },
  { name: "basics", title: "Basics", view: new Basics() },
  { name: "lessons", view: new Lessons() },
  { name: "problems", view: new Problems(initial) },
  { name: "recurrence", view: new Recurrence() },
  { name: "code", view: new Code() },
  { name: "ladder", view: new Ladder() },
  { name: "quiz", view: new Quiz() },
].map((each) => ({ ...each, link: html("a", { href: `#view=${each.name}` }, each.title) }));

const [errors, steps] = [new Errors(), new Steps()];
const lost = html("div", { class: "column" }, html("h1", {}, "No such page"), errors.element);
const waiting = html("p", { class: "faint" }, "Opening the problem…");
const pages = [waiting, lost, ...views.map(({ view }) => view.element)];
const main = html("main", {}, notice, steps.element, pages);

/** @param {Element} element */
function showOnly(element) {
  if (element.hasAttribute("hidden")) scrollTo(0, 0);
  for (const page of pages) page.hidden = page !== element;
}

/** Those of every view; docs/playground.md says what each means. */
const FIELDS =
  `view problem grid start goal moves rooms min-health max-health mistake walk under map
  input legend sheet header index topic past seed run step lang code mode solution toml`.split(
    /\s+/,
  );

/** @param {URLSearchParams} fields */
const unknownIn = (fields) => [...fields.keys()].find((field) => !FIELDS.includes(field));

/**
 * Keeps the problem that the link in the bar carries, and leaves a link that only names it.
 * @param {URLSearchParams} link
 */
async function unpack(link) {
  const [toml, { hash }] = [link.get("toml") ?? "", location];
  if (declarationOf(link.get("problem")) !== toml) {
    const slug = await catalogue.open(new File([toml], "the link's problem")).catch((error) => {
      if (error instanceof Refusal)
        error.message += "\nThe link may have been cut short. Ask for it again, or for the file.";
      throw error;
    });
    link.set("problem", slug);
  }
  link.set("view", link.get("view") ?? "lessons");
  link.delete("toml");
  if (location.hash === hash) history.replaceState(null, "", `#${readable(link)}`);
}

/**
 * A link that names no more than a view and a problem goes on from where they were left.
 * @param {string} hash
 * @returns {Visit & {view: string}}
 */
function resolve(hash) {
  const link = new URLSearchParams(hash.slice(1));
  const name = link.get("problem");
  const view = link.get("view") ?? (name === null || link.has("grid") ? "editor" : "problems");
  const named = name === null ? undefined : catalogue.named(name);
  /** @type {(field: string, choices: string[]) => Error} */
  const slip = (field, choices) =>
    new Error(
      `error: the link's ${field} is ${link.get(field)}; write one of ${choices.join(", ")}`,
    );
  const unknown = unknownIn(link);
  if (unknown !== undefined) {
    throw new Error(`error: a link has no field ${unknown}; write one of ${FIELDS.join(", ")}`);
  }
  const names = views.map(({ name }) => name);
  const slugs = catalogue.all.map(({ slug }) => slug);
  if (!names.includes(view)) throw slip("view", names);
  if (name?.startsWith("own-") && !named) {
    throw new Error(
      "error: this address names a problem that is not in this browser; ask for the link that “Copy link” gives, which carries it",
    );
  }
  if (name !== null && !named) throw slip("problem", slugs);

  const { dungeonGame } = catalogue;
  if (view === "problems" && named === dungeonGame) return resolve("");
  const linked = [...link.keys()].some((field) => !["view", "problem", "solution"].includes(field));
  const last = linked ? null : new Address(Address.saved(view) ?? "").get("problem");
  // A link that has an input and no problem means this one, wherever it stands in the list.
  const usual = view === "problems" ? catalogue.named("minimum-path-sum") : undefined;
  const problem = named ?? catalogue.named(last ?? "") ?? usual ?? dungeonGame;
  const hasProblem = views.some(({ name, title }) => name === view && !title);
  const savedAs = hasProblem ? [`${view}/${problem.slug}`, view] : [view];
  const saved = Address.saved(savedAs[0]) ?? "";
  const fields = new URLSearchParams(saved.slice(1));
  const fits = view === "editor" ? fields.has("grid") : fields.get("view") === view;
  // The links to a step also name a mode, which may be the one that was left.
  const sameMode =
    named && link.size === 3 && link.get("mode") === (fields.get("mode") ?? "practice");
  const goesOn = (!linked || sameMode) && fits && unknownIn(fields) === undefined;
  // A view with no problem in its address would be resumed at the wrong one.
  if (hasProblem) {
    link.set("view", view);
    link.set("problem", problem.slug);
  }
  if (link.has("solution")) fields.set("solution", link.get("solution") ?? "");
  const address = new Address(`${goesOn ? fields : link}`, savedAs);
  return { view, address, problem, linked };
}

/** Counts visits, so that one which ends late can tell that it is not the last. */
let visits = 0;

async function route() {
  const turn = ++visits;
  /** @type {ReturnType<typeof resolve> | undefined} */
  let visit;
  /** @type {<T>(work: Promise<T>) => Promise<T>} */
  const meanwhile = (work) => {
    steps.hide();
    showOnly(waiting);
    return work;
  };
  assign(main, { "aria-busy": "true" });
  try {
    const link = new URLSearchParams(location.hash.slice(1));
    if (link.has("toml")) await meanwhile(unpack(link));
    const found = resolve(location.hash);
    if (!found.problem.input) found.problem = await meanwhile(catalogue.complete(found.problem));
    visit = found;
  } catch (error) {
    errors.show(error);
  }
  if (turn !== visits) return;
  const current = views.find(({ name }) => name === visit?.view);
  showOnly(current?.view.element ?? lost);
  for (const { name, view, link } of views) {
    assign(link, { "aria-current": view === current?.view && "page" });
    // Until its first visit, the playground could give a learner the solution unasked.
    if (name !== "editor" || !canJudge) continue;
    const isKnown = view === current?.view || Address.saved(name) !== null;
    assign(link, { href: isKnown ? "#view=editor" : linkToTry(catalogue.dungeonGame) });
  }
  if (current && visit) await enter(current, visit);
  else steps.hide();
  if (turn === visits) assign(main, { "aria-busy": null });
}

/**
 * @param {(typeof views)[number]} entry
 * @param {Visit} visit
 */
async function enter({ name, title, view }, visit) {
  const { address } = visit;
  // The playground is where the Dungeon Game's inputs are tried.
  const problem = name === "editor" ? catalogue.dungeonGame : visit.problem;
  const part = () =>
    name === "editor" ? "problems" : address.get("mode") === "interview" ? "interview" : name;
  document.title = `${title ?? problem.title} · dungeon`;
  if (title && name !== "editor") steps.hide();
  else steps.show(problem, part);
  if (!title) lookAt(problem);
  address.show();
  protectWork();
  await view.enter({ ...visit, problem });
  steps.redraw();
}

/** What the command was started with comes before any saved work. The site is started with nothing. */
function opening({ dungeon, problem, problems, given } = initial) {
  if (canJudge) return "#view=start";
  const input = given ? problems.find(({ slug }) => slug === problem)?.input : null;
  if (problem) return hashOf({ view: "problems", problem, input: input ?? null });
  return given ? hashOf(toAddress(toDraft(dungeon))) : "#";
}

const tabs = views.filter(({ tab }) => tab).map(({ link }) => link);
fill(document.body, masthead(html("nav", { class: "tabs", "aria-label": "Views" }, tabs)), main);
if (site) {
  const licences = html("a", { href: "licences.txt" }, "Licences");
  document.body.append(html("footer", { class: "faint" }, licences));
}
history.scrollRestoration = "manual";
if (!location.hash) history.replaceState(null, "", opening());
addEventListener("hashchange", route);
// A link to the address that is already in the bar changes no hash.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")?.href === location.href) route();
});
route();
