// Getting a grid in: typed or pasted text, a chosen file, or a file dropped anywhere on the page.

import { Errors } from "web/playground/api.js";
import { ReadingOptions } from "web/playground/options.js";
import { button } from "web/shared/controls.js";
import { assign, fill, html } from "web/shared/dom.js";

/** @import { Reading } from "web/playground/options.js" */

export class Importer {
  /** The last input, which other options may read differently. @type {File | undefined} */
  #last;
  #read;

  #errors = new Errors();
  #text = html("textarea", {
    rows: 4,
    spellcheck: "false",
    "aria-label": "A grid as text",
    placeholder: "JSON, CSV, a literal from code, cells from a spreadsheet, or a map with a legend",
  });
  #options = new ReadingOptions({ walls: true });
  #again = button("", () => this.#last && this.#take(this.#last), { hidden: true });
  toggle = button("Paste or open", () => this.#setOpen(Boolean(this.element.hidden)), {
    icon: "open",
    "aria-expanded": "false",
  });
  element = html(
    "div",
    { class: "importer column", hidden: true },
    this.#text,
    this.#errors.element,
    html(
      "div",
      { class: "row" },
      button("Read", () => this.#take(this.#text.value), { class: "primary" }),
      this.#again,
      fileButton((file) => this.#take(file)),
      this.#options.element,
    ),
  );

  /** @param {(file: File, reading: Reading) => Promise<void>} read It rejects if it cannot. */
  constructor(read) {
    this.#read = read;
    addEventListener("paste", (event) => this.#onPaste(event));
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.element.checkVisibility()) this.#setOpen(false);
    });
    onFileDropped(this.toggle, (file) => this.#take(file));
  }

  /**
   * Options last only while they can be seen.
   * @param {boolean} open
   */
  #setOpen(open) {
    if (open) {
      this.element.hidden = false;
      this.#text.focus();
      this.#text.select();
    } else {
      if (this.element.contains(document.activeElement)) this.toggle.focus();
      this.element.hidden = true;
      this.#options.show();
      this.#errors.clear();
    }
    assign(this.toggle, { "aria-expanded": `${open}` });
  }

  /**
   * After a failure the form stays open, with the text to mend and the options that may help.
   * @param {File | string} input
   */
  async #take(input) {
    const file = (this.#last = input instanceof File ? input : new File([input], "pasted text"));
    const worked = await this.#errors.attempt(() => this.#read(file, this.#options.reading));
    this.#text.value = worked || input instanceof File ? "" : input;
    fill(this.#again, `Read ${file.name} again`).hidden = this.#text.value !== "";
    this.#setOpen(!worked);
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    const target = /** @type {Element} */ (event.target);
    if (!this.toggle.checkVisibility() || target.matches("input:not(.cursor), textarea")) return;
    const text = event.clipboardData?.getData("text") ?? "";
    const oneRoom = target.matches(".cursor") && !/[\s,;[]/.test(text.trim());
    const input = text || event.clipboardData?.files[0];
    if (oneRoom || !input) return;
    event.preventDefault();
    this.#take(input);
  }
}

/** @param {(file: File) => void} take */
export function fileButton(take, label = "Choose a file") {
  const onchange = () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  };
  const picker = html("input", { type: "file", hidden: true, onchange });
  return [button(label, () => picker.click()), picker];
}

/**
 * Takes files that are dropped anywhere on the page while an element is on show.
 * @param {Element} element
 * @param {(file: File) => void} take
 */
export function onFileDropped(element, take) {
  /** @param {DragEvent} event */
  const wanted = (event) =>
    element.checkVisibility() && event.dataTransfer?.types.includes("Files");
  /** @param {boolean} on */
  const highlight = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragleave", () => highlight(false));
  addEventListener("dragover", (event) => {
    if (!wanted(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!wanted(event) || !file) return;
    event.preventDefault();
    highlight(false);
    take(file);
  });
}
