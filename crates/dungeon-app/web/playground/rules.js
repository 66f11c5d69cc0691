// The form for the grid's size and the rules. It shows only what is in force.

import { CLASSIC, HEALTH, resized } from "web/playground/dungeon.js";
import { field, menu } from "web/shared/controls.js";
import { assign, html } from "web/shared/dom.js";

/** @import { Draft, Rules } from "web/playground/dungeon.js" */

const MOVES = [
  { value: "right-down", label: "Right or down" },
  { value: "four", label: "Four directions" },
];
const ROOMS = [
  { value: "repeat", label: "Every entry" },
  { value: "once", label: "Once" },
];

/**
 * The rules that are not the classic ones, in a few words each.
 * @param {Rules} rules
 */
export function unusualRules({ moves, rooms, minHealth, maxHealth }) {
  return [
    moves !== CLASSIC.moves && "four directions",
    moves !== CLASSIC.moves && rooms !== CLASSIC.rooms && "rooms act once",
    minHealth !== CLASSIC.minHealth && `minimum health ${minHealth}`,
    maxHealth !== null && `maximum health ${maxHealth}`,
  ].filter(Boolean);
}

/**
 * @param {number} longestSide
 * @param {(change: (draft: Draft) => Draft) => void} edit
 * @param {(error: string) => void} refuse
 */
export function rulesForm(longestSide, edit, refuse) {
  /** @param {Partial<Rules>} rule */
  const set = (rule) => edit((draft) => ({ ...draft, rules: { ...draft.rules, ...rule } }));

  /**
   * An input that takes back whatever is not within its bounds.
   * @param {string} label
   * @param {{min: number, max: number, required?: boolean, placeholder?: string}} bounds
   * @param {(value: number | undefined) => void} onChange
   */
  function wholeNumber(label, bounds, onChange) {
    const input = html("input", { type: "number", ...bounds });
    const onchange = () => {
      if (input.validity.valid) return onChange(input.value ? input.valueAsNumber : undefined);
      refuse(`error: “${label}” takes a whole number from ${bounds.min} to ${bounds.max}`);
      input.value = input.defaultValue;
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => ["Enter", "Escape"].includes(event.key) && input.blur();
    // Text that is no number at all changes no value, and so is noticed only on leaving.
    const onblur = () => input.validity.badInput && onchange();
    return {
      element: field(label, assign(input, { onchange, onkeydown, onblur })),
      /** @param {number | null} value */
      show: (value) => (input.value = input.defaultValue = `${value ?? ""}`),
    };
  }

  const side = { min: 1, max: longestSide, required: true };
  const rows = wholeNumber("Rows", side, (rows) => edit((draft) => resized(draft, { rows })));
  const cols = wholeNumber("Columns", side, (cols) => edit((draft) => resized(draft, { cols })));
  const moves = menu("Moves", MOVES, (value) => set({ moves: value }));
  const rooms = menu("Rooms act", ROOMS, (value) => set({ rooms: value }));
  const minHealth = wholeNumber("Minimum health", { ...HEALTH, placeholder: "1" }, (value) =>
    set({ minHealth: value ?? CLASSIC.minHealth }),
  );
  const maxHealth = wholeNumber("Maximum health", { ...HEALTH, placeholder: "None" }, (value) =>
    set({ maxHealth: value ?? null }),
  );

  return {
    element: html(
      "div",
      { class: "rules", role: "group", "aria-label": "Size and rules" },
      rows.element,
      cols.element,
      field("Moves", moves),
      field("Rooms act", rooms),
      minHealth.element,
      maxHealth.element,
    ),
    /** @param {Draft} draft */
    show({ rules, ...size }) {
      rows.show(size.rows);
      cols.show(size.cols);
      moves.value = rules.moves;
      rooms.disabled = rules.moves === CLASSIC.moves;
      rooms.value = rooms.disabled ? CLASSIC.rooms : rules.rooms;
      rooms.title = rooms.disabled ? "Moving right or down, no room is entered twice" : "";
      minHealth.show(rules.minHealth);
      maxHealth.show(rules.maxHealth);
    },
  };
}
