// The editor's tabs, its text area, and the numbers and marks on its lines.

import { helpTyping } from "./typing.js";

/** @typedef {import("./draft.js").TextFile} TextFile */
/** @typedef {{ file: TextFile, line: number, kind: string, message: string }} Mark */

/** A compiler's later errors mostly follow from its first ones. */
const MOST_LISTED = 5;

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export const button = (label, onclick) => Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick });

/** @param {string} text */
const linesOf = (text) => text.split(/\r\n?|\n/);

/** @param {Mark} mark */
const toneOf = (mark) => (mark.kind === "error" ? "WA" : "hint");

/**
 * Where a line is after an edit. Absent if the edit touched it.
 * @param {number} line
 * @param {string} before
 * @param {string} after
 */
function followed(line, before, after) {
  const [old, now] = [linesOf(before), linesOf(after)];
  if (old.slice(0, line).every((it, index) => it === now[index])) return line;
  const shift = now.length - old.length;
  if (shift === 0) return old[line - 1] === now[line - 1] ? line : undefined;
  return old.slice(line - 1).every((it, index) => it === now[line - 1 + index + shift]) ? line + shift : undefined;
}

export class Sheet {
  area = /** @type {HTMLTextAreaElement} */ (part("code"));
  /** @type {TextFile[]} */
  files = [];
  /** @type {TextFile} */
  current = { path: "", text: "" };
  /** @type {Mark[]} */
  #marks = [];
  /** @type {WeakMap<TextFile, { caret: number, top: number }>} */
  #places = new WeakMap();

  /**
   * @param {TextFile[]} provided
   * @param {() => void} onEdit
   */
  constructor(provided, onEdit) {
    this.provided = provided;
    helpTyping(this.area);
    this.area.addEventListener("scroll", () => (part("margin").style.translate = `0 ${-this.area.scrollTop}px`));
    this.area.addEventListener("input", () => {
      const [file, text] = [this.current, this.area.value];
      this.#marks = this.#marks.flatMap((mark) => {
        const line = mark.file === file ? followed(mark.line, file.text, text) : mark.line;
        return line ? [{ ...mark, line }] : [];
      });
      file.text = text;
      this.#drawLines();
      onEdit();
    });
  }

  /** @param {TextFile[]} files */
  open(files) {
    [this.files, this.#marks] = [structuredClone(files), []];
    this.show(this.files[0]);
  }

  /** @param {TextFile} file */
  show(file) {
    const { area } = this;
    this.#places.set(this.current, { caret: area.selectionStart, top: area.scrollTop });
    const { caret, top } = this.#places.get(file) ?? { caret: 0, top: 0 };
    [this.current, area.value, area.dataset.path] = [file, file.text, file.path];
    area.readOnly = this.provided.includes(file);
    area.ariaLabel = `Source of ${file.path}`;
    area.setSelectionRange(caret, caret);
    area.scrollTop = top;
    part("rename").toggleAttribute("disabled", area.readOnly);
    part("remove").toggleAttribute("disabled", area.readOnly || this.files.length === 1);
    this.#drawTabs();
    this.#drawLines();
  }

  /**
   * Marks the lines that some feedback speaks of, each with its first error, or else its first hint.
   * @param {ParentNode} feedback
   * @param {TextFile[]} judged The files as they were then.
   */
  mark(feedback, judged) {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    for (const { dataset, textContent } of /** @type {NodeListOf<HTMLElement>} */ (feedback.querySelectorAll("[data-file][data-mark]"))) {
      // The judge may have put a file into a folder, or taken it out of one.
      const isNamed = (/** @type {TextFile} */ it) => `/${it.path}`.endsWith(`/${dataset.file}`) || dataset.file?.endsWith(`/${it.path}`);
      const then = judged.find((it) => it.path === dataset.file) ?? judged.find(isNamed);
      const file = this.files.find((it) => it.path === then?.path);
      const line = then && file && followed(Number(dataset.line), then.text, file.text);
      if (!file || !line) continue;
      // The mark says its own line, which an edit may move.
      const message = textContent?.replace(/\s+/g, " ").trim().replace(/^Line \d+: /, "") ?? "";
      const [place, kind] = [`${file.path} ${line}`, dataset.mark ?? ""];
      if (!marks.has(place) || (kind === "error" && marks.get(place)?.kind !== kind)) marks.set(place, { file, line, kind, message });
    }
    this.#marks = [...marks.values()];
    this.#drawLines();
  }

  #drawTabs() {
    const tabs = [...this.files, ...this.provided].map((file) => {
      const tab = button(this.provided.includes(file) ? `${file.path} (read only)` : file.path, () => {
        this.show(file);
        /** @type {HTMLElement} */ (part("files").querySelector("[aria-current=true]")).focus();
      });
      return Object.assign(tab, { ariaCurrent: String(file === this.current) });
    });
    part("files").replaceChildren(...tabs);
  }

  #drawLines() {
    part("numbers").textContent = linesOf(this.current.text).map((_, index) => index + 1).join("\n");
    const marks = this.#marks.filter((mark) => this.files.includes(mark.file));
    const bands = marks.filter((mark) => mark.file === this.current).map((mark) => {
      const band = Object.assign(document.createElement("div"), { className: toneOf(mark) });
      band.style.setProperty("--above", String(mark.line - 1));
      return band;
    });
    part("bands").replaceChildren(...bands);
    const items = marks.slice(0, MOST_LISTED).map((mark) => {
      const item = Object.assign(document.createElement("li"), { className: toneOf(mark) });
      item.append(button(`${mark.file.path}, line ${mark.line}: ${mark.message}`, () => this.#goTo(mark)));
      return item;
    });
    part("marks").replaceChildren(...items);
  }

  /** @param {Mark} mark */
  #goTo({ file, line }) {
    const { area } = this;
    this.show(file);
    const caret = linesOf(file.text).slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
    area.setSelectionRange(caret, caret);
    area.focus();
    area.scrollTop = line * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
  }
}
