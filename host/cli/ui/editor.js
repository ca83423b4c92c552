// The YAML editor: a transparent text area on top of a highlighted copy of its text. The copy shows the colours, the
// line numbers and the lines with errors.

import { fill, h } from "./dom.js";

/** @param {string} line */
function paint(line) {
  if (/^\s*#|^---/.test(line)) return [h("span", { class: "comment" }, line)];
  const [, indent = "", key = "", rest = line] = /^(\s*(?:- )*)([\w./-]+:)(\s.*|)$/.exec(line) ?? [];
  return [indent, h("span", { class: "key" }, key), rest];
}

export class Editor {
  /** @type {Set<number>} */ #errorLines = new Set();
  #area;
  #painted;

  /**
   * @param {HTMLTextAreaElement} area
   * @param {HTMLElement} painted
   * @param {() => void} changed
   */
  constructor(area, painted, changed) {
    this.#area = area;
    this.#painted = painted;
    area.addEventListener("scroll", () => this.#syncScroll());
    area.addEventListener("input", () => {
      this.#paint();
      changed();
    });
    area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      const line = area.value.slice(0, area.selectionStart).split("\n").at(-1) ?? "";
      const indent = " ".repeat(line.search(/[^ ]|$/) + (line.endsWith(":") ? 2 : 0));
      // execCommand is deprecated, but it is the only way to insert text that the user can undo.
      if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
    });
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    if (text === this.text) return;
    this.#area.value = text;
    this.markLines([]);
  }

  /** @param {number[]} lines Line numbers, counted from 1. */
  markLines(lines) {
    this.#errorLines = new Set(lines);
    this.#paint();
  }

  /** @param {number} line A line number, counted from 1. */
  goToLine(line) {
    const end = this.text.split("\n").slice(0, line).join("\n").length;
    this.#area.setSelectionRange(end, end);
    this.#area.focus();
  }

  #paint() {
    const lines = this.text.split("\n");
    fill(
      this.#painted,
      lines.map((line, index) => h("div", { class: this.#errorLines.has(index + 1) ? "faulty" : "" }, paint(line))),
    );
    this.#syncScroll();
  }

  #syncScroll() {
    this.#painted.style.translate = `${-this.#area.scrollLeft}px ${-this.#area.scrollTop}px`;
  }
}
