// Sorting, search and clicks in the teacher's report. The page is complete without them.

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * A student's row in the table, with their row in the grid, which follows it.
 * @typedef {{ row: HTMLTableRowElement, gridRow: HTMLTableRowElement, text: string }} Student
 */

/**
 * A cell's number or text. Null is a missing figure, which goes last either way.
 * @param {HTMLTableCellElement} cell
 */
function sortKey(cell) {
  const value = cell.dataset.value;
  if (value === undefined) return cell.textContent ?? "";
  return value === "" ? null : Number(value);
}

/**
 * @param {Student[]} students
 * @param {HTMLTableCellElement} heading
 */
function sortBy(students, heading) {
  const ascending = heading.ariaSort !== "ascending";
  for (const other of heading.parentElement?.children ?? []) other.ariaSort = null;
  heading.ariaSort = ascending ? "ascending" : "descending";

  const keyed = students.map((it) => ({ ...it, key: sortKey(it.row.cells[heading.cellIndex]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" ? a - Number(b) : collator.compare(a, String(b));
    return ascending ? order : -order;
  });
  for (const { row, gridRow } of keyed) {
    row.parentElement?.append(row);
    gridRow.parentElement?.append(gridRow);
  }
}

/**
 * Without case and accents, so that "jose" finds "José".
 * @param {string} text
 */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Hides the students who lack one of the query's words, and returns how many are left.
 * @param {Student[]} students
 * @param {string} query
 */
function filterBy(students, query) {
  const words = folded(query).split(/\s+/);
  for (const { row, gridRow, text } of students) {
    row.hidden = gridRow.hidden = !words.every((word) => text.includes(word));
  }
  return students.filter(({ row }) => !row.hidden).length;
}

/**
 * A link in each cell would make the page of a large class several times larger.
 * @param {MouseEvent} click
 */
function openCase({ target }) {
  if (!(target instanceof HTMLTableCellElement) || !target.className) return;
  const link = target.parentElement?.querySelector("a");
  if (link) location.assign(`${link.href}-c${target.cellIndex}`);
}

/** @param {Element} problem */
function enliven(problem) {
  const table = /** @type {HTMLTableElement} */ (problem.querySelector("table.students"));
  const grid = /** @type {HTMLTableElement} */ (problem.querySelector("table.grid")).tBodies[0];
  const search = /** @type {HTMLInputElement} */ (problem.querySelector("input"));
  const found = /** @type {HTMLOutputElement} */ (problem.querySelector("output"));
  const students = [...table.tBodies[0].rows].map((row, index) => {
    const text = [...row.cells].map((cell) => cell.textContent).join(" ");
    return { row, gridRow: grid.rows[index], text: folded(text) };
  });

  for (const heading of table.rows[0].cells) {
    heading.addEventListener("click", () => sortBy(students, heading));
  }
  search.hidden = false;
  search.addEventListener("input", () => {
    const count = filterBy(students, search.value);
    found.value = search.value ? `${count} of ${students.length}` : "";
  });
  grid.addEventListener("click", openCase);
}

document.querySelectorAll(".problem").forEach(enliven);
