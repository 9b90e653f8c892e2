// Indentation in a text area, with a Tab key that never traps.

const STEP = "    ";

/**
 * Unlike setting the value, this can be undone.
 * @param {HTMLTextAreaElement} area
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
function replace(area, start, end, text) {
  area.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** @param {HTMLTextAreaElement} area */
function lineBeforeCaret({ value, selectionStart }) {
  const before = value.slice(0, selectionStart);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/**
 * A file that is indented with tabs stays so, since Python and `make` refuse a mixture.
 * @param {HTMLTextAreaElement} area
 */
function stepOf(area) {
  return /^\t/m.test(area.value) || /(^|\/)makefile$/i.test(area.dataset.path ?? "") ? "\t" : STEP;
}

/** @param {string} lines */
const outdented = (lines) => lines.replace(/^(\t| {1,4})/gm, "");

/**
 * @param {HTMLTextAreaElement} area
 * @param {boolean} backwards
 */
function indent(area, backwards) {
  const { selectionStart: start, selectionEnd: end, value } = area;
  if (start === end && !backwards) return replace(area, start, end, stepOf(area));
  const first = start - lineBeforeCaret(area).length;
  const last = start === end ? `${value}\n`.indexOf("\n", end) : end;
  const old = value.slice(first, last);
  const lines = backwards ? outdented(old) : old.replace(/^(?=.)/gm, stepOf(area));
  if (lines === old) return;
  replace(area, first, last, lines);
  const caret = Math.max(first, end + lines.length - old.length);
  area.setSelectionRange(start === end ? caret : first, caret);
}

/** @param {HTMLTextAreaElement} area */
export function helpTyping(area) {
  // Someone who only passes through with Tab goes on to the next control.
  let tabIndents = false;
  area.addEventListener("blur", () => (tabIndents = false));
  area.addEventListener("click", () => (tabIndents = true));
  area.addEventListener("keydown", (event) => {
    if (event.key === "Escape") tabIndents = false;
    else if (event.key.startsWith("Arrow")) tabIndents = true;
    if (event.key !== "Tab" || !tabIndents || area.readOnly || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    indent(area, event.shiftKey);
  });
  // Not `keydown`, in which a phone's keyboard names no key.
  area.addEventListener("beforeinput", (event) => {
    if (area.readOnly || !event.cancelable) return;
    tabIndents = true;
    const [line, start, end] = [lineBeforeCaret(area), area.selectionStart, area.selectionEnd];
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      replace(area, start, end, `\n${line.match(/^[ \t]*/)?.[0]}${/[:{([]$/.test(line.trimEnd()) ? stepOf(area) : ""}`);
    } else if (event.inputType === "insertText" && event.data === "}" && /^[ \t]+$/.test(line)) {
      event.preventDefault();
      replace(area, start - line.length, end, `${outdented(line)}}`);
    }
  });
}
