// The table of students: it narrows as a search is typed, and many can be ticked at once.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const tickAll = document.getElementById("tick-all");
// In one language for all, since a Swedish browser would not take o for ö.
const letters = new Intl.Collator("en", { sensitivity: "base" });

/** @param {string} rows */
function boxes(rows) {
  return [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(`#students ${rows} [type=checkbox]`))];
}

/**
 * As `names_section` in `staff.rs`.
 * @param {HTMLElement} row
 * @param {string} section
 */
function isIn(row, section) {
  const cell = row.dataset.sections?.toLowerCase() ?? "";
  return cell === section || cell.split(/[,;]| and /).some((it) => it.trim() === section);
}

/**
 * Whatever the case and the accents, so that "lukasz" finds "Łukasz".
 * @param {HTMLElement} row
 * @param {string} word
 */
function has(row, word) {
  const text = row.dataset.text?.normalize() ?? "";
  return text.split("").some((_, at) => letters.compare(text.slice(at, at + word.length), word) === 0);
}

function narrow() {
  const wanted = search.value.trim().toLowerCase().normalize();
  const students = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("tr[data-text]"))];
  // A section such as `A` is also a letter of most names.
  const isSection = wanted !== "" && students.some((row) => isIn(row, wanted));
  for (const row of students) {
    row.hidden = isSection ? !isIn(row, wanted) : !wanted.split(/\s+/).every((word) => has(row, word));
  }
  // A tick on a row that the search hides still counts, so it must not be forgotten.
  const [all, hidden] = ["tr", "tr[hidden]"].map((rows) => boxes(rows).filter((box) => box.checked).length);
  document.getElementById("ticked")?.replaceChildren(`${all} ticked${hidden ? `, ${hidden} of them not shown` : ""}`);
}

tickAll?.addEventListener("click", () => {
  const shown = boxes("tr:not([hidden])");
  const tick = !shown.every((box) => box.checked);
  for (const box of shown) box.checked = tick;
  tickAll.dispatchEvent(new Event("input", { bubbles: true }));
});
tickAll?.removeAttribute("hidden");
document.addEventListener("input", narrow);
document.addEventListener("replaced", narrow);
narrow();
