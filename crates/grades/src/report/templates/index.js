// Sorting, search and clicks in the teacher's report. The page is complete without them.

const collator = new Intl.Collator(undefined, { numeric: true });
const VERDICTS = ["ac", "wa", "pe", "tle", "mle", "ole", "re", "ce", "je"];
/** @type {Record<string, string>} Letters that are no plain letter with an accent. */
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
/** @type {Record<string, string>} As German and Nordic names are written without their letters. */
const SPELT_OUT = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

/**
 * `rows` are a student's row in the table, then those in the grids, which follow it.
 * @typedef {{ rows: HTMLTableRowElement[], verdict: string, name: string, reason: string }} Student
 */

/**
 * What the teacher has asked of one table. `column` is absent until they sort it.
 * @typedef {{ query: string, column?: number, descending?: boolean }} Choices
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
 * @param {HTMLTableCellElement[]} headings
 * @param {Choices} choices
 */
function sortBy(students, headings, { column, descending }) {
  if (column === undefined || !headings[column]) return;
  for (const heading of headings) heading.ariaSort = null;
  headings[column].ariaSort = descending ? "descending" : "ascending";

  const keyed = students.map(({ rows }) => ({ rows, key: sortKey(rows[0].cells[column]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const order = typeof a === "number" ? a - Number(b) : collator.compare(a, String(b));
    return descending ? -order : order;
  });
  for (const row of keyed.flatMap(({ rows }) => rows)) row.parentElement?.append(row);
}

/**
 * Without case, accents, joiners and apostrophes, so that "lukasz" finds "Łukasz".
 * @param {string} text
 * @param {Record<string, string>} letters
 */
function folded(text, letters = PLAIN) {
  const replaced = text.toLowerCase().replace(/./gu, (it) => letters[it] ?? PLAIN[it] ?? it);
  return replaced.normalize("NFKD").replace(/[\p{M}\p{Cf}'’ʼ]/gu, "");
}

/**
 * A verdict's code means that verdict, and not its letters inside a word. In small letters it may
 * also be a whole name, such as Je. A number must be in a name or an id if any has it.
 * @param {string} typed
 * @param {Student[]} students
 * @returns {(student: Student) => boolean}
 */
function matcher(typed, students) {
  const word = folded(typed);
  const isNamed = (/** @type {Student} */ { name }) => name.includes(word);
  if (VERDICTS.includes(word)) {
    const mayBeName = typed !== typed.toUpperCase();
    return (it) => it.verdict === word || (mayBeName && it.name.split(/[\s()-]/).includes(word));
  }
  if (/^\d+$/.test(word) && students.some(isNamed)) return isNamed;
  return (it) => isNamed(it) || it.reason.includes(word);
}

/**
 * Hides the students who lack one of the query's words, and returns how many are left.
 * @param {Student[]} students
 * @param {string} query
 */
function filterBy(students, query) {
  const matchers = query.split(/\s+/).map((word) => matcher(word, students));
  for (const student of students) {
    const hidden = !matchers.every((matches) => matches(student));
    for (const row of student.rows) row.hidden = hidden;
  }
  return students.filter(({ rows }) => !rows[0].hidden).length;
}

/**
 * @param {HTMLTableRowElement[]} rows
 * @returns {Student}
 */
function studentOf(rows) {
  const [name, verdict] = [rows[0].cells[0].textContent ?? "", rows[0].querySelector(".verdict")];
  const reason = [verdict?.getAttribute("title"), rows[0].querySelector(".rest")?.textContent];
  return {
    rows,
    verdict: folded(verdict?.textContent ?? ""),
    name: `${folded(name)} ${folded(name.normalize("NFC"), SPELT_OUT)}`,
    reason: folded(reason.join(" ")),
  };
}

/**
 * A link in each cell would make the page of a large class several times larger.
 * @param {MouseEvent} click
 */
function openCase({ target }) {
  if (!(target instanceof HTMLTableCellElement) || !target.className) return;
  const link = target.parentElement?.querySelector("a");
  const before = Number(target.closest("table")?.dataset.casesBefore);
  if (link) location.assign(`${link.href}-c${before + target.cellIndex}`);
}

/** @type {Map<string, () => void>} By the id of a section. */
const rememberers = new Map();

/** @param {Element} section */
function enliven(section) {
  const tables = /** @type {NodeListOf<HTMLTableElement>} */ (section.querySelectorAll("table.list, table.grid"));
  const bodies = [...tables].map((table) => table.tBodies[0]);
  const headings = [...tables[0].rows[0].cells];
  const search = /** @type {HTMLInputElement} */ (section.querySelector("input"));
  const found = /** @type {HTMLOutputElement} */ (section.querySelector("output"));
  const students = [...bodies[0].rows].map((_, index) => studentOf(bodies.map((it) => it.rows[index])));

  // The history keeps them, so that Back and a reload find the table as it was left.
  /** @type {Choices} */
  const choices = history.state?.[section.id] ?? { query: "" };
  const remember = () => history.replaceState({ ...history.state, [section.id]: choices }, "");
  const filter = () => {
    const count = filterBy(students, choices.query);
    found.value = choices.query ? `${count} of ${students.length}` : "";
  };
  [search.hidden, search.value] = [false, choices.query];
  sortBy(students, headings, choices);
  filter();

  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    Object.assign(choices, { column, descending: choices.column === column && !choices.descending });
    sortBy(students, headings, choices);
    remember();
  }));
  search.addEventListener("input", () => {
    choices.query = search.value;
    filter();
    remember();
  });
  rememberers.set(section.id, remember);
  for (const grid of bodies.slice(1)) grid.addEventListener("click", openCase);
}

document.querySelectorAll(".problem").forEach(enliven);
// A link to another problem starts a new entry of the history, which has no state yet.
addEventListener("hashchange", () => rememberers.forEach((remember) => remember()));
// A served report is replaced whenever the class hands in.
addEventListener("replaced", ({ target }) => target instanceof Element && target.querySelectorAll(".problem").forEach(enliven));
