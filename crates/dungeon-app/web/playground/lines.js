// A verdict names lines of the code that was checked. These follow them while that code is edited.

/** @typedef {(line: number) => number | null} Moved Where a line is now, or `null` if it is gone. */

/**
 * A line is known by its text, whatever its indentation. One that has a twin is gone unless it is
 * clear which is which.
 * @param {string} before
 * @param {string} after
 * @returns {Moved}
 */
export function movedLines(before, after) {
  const [old, now] = [before, after].map((code) => code.split("\n").map((line) => line.trim()));
  const shorter = Math.min(old.length, now.length);
  // So many lines are untouched at the top, and at the foot.
  let [top, foot] = [0, 0];
  while (top < shorter && old[top] === now[top]) top++;
  while (top + foot < shorter && old.at(-1 - foot) === now.at(-1 - foot)) foot++;

  /** @type {(lines: string[], text: string) => number[]} */
  const placesOf = (lines, text) =>
    lines.slice(top, lines.length - foot).flatMap((it, at) => (it === text ? top + at + 1 : []));
  return (line) => {
    if (line <= top) return line;
    if (line > old.length - foot) return line + now.length - old.length;
    const [was, is] = [old, now].map((lines) => placesOf(lines, old[line - 1]));
    return was.length === is.length ? is[was.indexOf(line)] : null;
  };
}
