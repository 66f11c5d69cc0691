// The Code view's editor: CodeMirror, which only the site bundles. Its colours are in code.css.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** @import { StateEffectType } from "@codemirror/state" */

/** A listing's classes, and one for calls. */
const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, class: "code-keyword" },
  { tag: tags.literal, class: "code-number" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: "code-call" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "code-call" },
  { tag: tags.comment, class: "code-comment" },
]);

const INDENT = Decoration.mark({ class: "indent" });
const MARK = Decoration.line({ class: "marked-line" });
/** It holds where each line starts. @type {StateEffectType<number[]>} */
const markLines = StateEffect.define();

/** Marks last until the text changes: only their owner knows whether they still hold. */
const marks = StateField.define({
  create: () => Decoration.none,
  update(marked, { docChanged, effects }) {
    /** @type {number[] | undefined} */
    const starts = effects.find((effect) => effect.is(markLines))?.value;
    const ranges = starts?.map((start) => MARK.range(start));
    if (ranges) return Decoration.set(ranges, true);
    return docChanged ? Decoration.none : marked;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A line that wraps goes on under its own indentation. The styles use `--indent` for that. */
const indents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const ranges = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const indent = text.search(/[^ ]|$/);
    ranges.push(Decoration.line({ attributes: { style: `--indent:${indent}` } }).range(from));
    if (indent > 0) ranges.push(INDENT.range(from, from + indent));
  }
  return Decoration.set(ranges, true);
});

export class CodeEditor {
  #view = new EditorView();
  element = this.#view.dom;
  #extensions;
  /** Where each marked line starts. @type {number[]} */
  #marked = [];

  /**
   * @param {Record<string, string>} attributes Those of the textbox.
   * @param {(code: string) => void} onChange
   * @param {() => void} onSubmit Ctrl-Enter.
   */
  constructor(attributes, onChange, onSubmit) {
    const submit = { key: "Mod-Enter", run: () => (onSubmit(), true) };
    this.#extensions = [
      [
        lineNumbers(),
        EditorView.lineWrapping,
        history(),
        marks,
        indents,
        syntaxHighlighting(COLOURS),
      ],
      [indentUnit.of("    "), indentOnInput(), bracketMatching(), closeBrackets()],
      keymap.of([
        submit,
        indentWithTab,
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ tabindex: "0", ...attributes }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange(this.code)),
    ];
  }

  get code() {
    return this.#view.state.doc.toString();
  }

  /**
   * Turns to another text, which Undo cannot leave.
   * @param {string} code
   * @param {string} language
   */
  open(code, language) {
    const extensions = [this.#extensions, language === "python" ? python() : javascript()];
    this.#view.setState(EditorState.create({ doc: code, extensions }));
  }

  /**
   * Changes the text as the reader might, so that Undo takes it back.
   * @param {string} code
   */
  replace(code) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: code };
    const annotations = isolateHistory.of("full");
    this.#view.dispatch({ changes, annotations });
  }

  focus() {
    this.#view.focus();
  }

  undo() {
    undo(this.#view);
  }

  /** @param {number[]} lines Counted from 1. A compiler may name one past the end. */
  mark(lines) {
    const { doc } = this.#view.state;
    this.#marked = lines.map((line) => doc.line(Math.min(line, doc.lines)).from);
    this.#view.dispatch({ effects: markLines.of(this.#marked) });
  }

  scrollToMark() {
    const [{ scrollDOM }, [first]] = [this.#view, this.#marked];
    if (first === undefined) return;
    // CodeMirror's own scrolling would also move the page, away from the verdict.
    scrollDOM.scrollTop = this.#view.lineBlockAt(first).top - scrollDOM.clientHeight / 2;
  }
}
