// Turns an assignment's form into an editor. Without it, the form takes pasted text or files.

import { Draft, pageOf } from "./draft.js";
import { Sheet, button, part } from "./sheet.js";
import { callout, tryOut } from "./try.js";

/** @typedef {import("./draft.js").TextFile} TextFile */
/** @typedef {{ files: TextFile[], left_out?: string[] }} Texts */

const form = /** @type {HTMLFormElement} */ (part("send"));
const plainBox = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("source"));
const chosen = /** @type {HTMLInputElement} */ (form.elements.namedItem("file"));
const language = /** @type {HTMLSelectElement} */ (form.elements.namedItem("language"));
/**
 * @type {{ opened: Texts, revision: string, isOnlyCopy: boolean, starts: Record<string, Texts>, language: string,
 *   asked: { id: number, attempt: number, texts: Texts } | null, provided: TextFile[] }}
 */
const state = JSON.parse(form.dataset.state ?? "");
const sheet = new Sheet(state.provided, changed);
const draft = new Draft(form, state.revision, { saved, failed, clashed });
let isTrying = false;

/**
 * @param {TextFile[]} some
 * @param {TextFile[]} others
 */
function areSame(some, others) {
  return some.length === others.length && some.every((file) => others.some((it) => it.path === file.path && it.text === file.text));
}

const isUntouched = () => Object.values(state.starts).some((start) => areSame(start.files, sheet.files));
const chosenFiles = () => [...(chosen.files ?? [])];

function changed() {
  draft.change(sheet.files);
  part("saved").textContent = "Not saved yet";
  describe();
}

function saved() {
  part("saved").textContent = "Draft saved";
  part("unsaved").replaceChildren();
}

/** @param {string} why */
function failed(why) {
  const words = `Your draft is not saved. ${why}`;
  // A screen reader would say it again at each retry.
  if (part("unsaved").textContent !== words) part("unsaved").replaceChildren(callout("warning", [words]));
}

/** @param {import("./draft.js").Stored} other */
function clashed(other) {
  const theirs = document.createElement("details");
  theirs.append(Object.assign(document.createElement("summary"), { textContent: "The other draft" }));
  for (const { path, text } of other.files) {
    theirs.append(path, Object.assign(document.createElement("textarea"), { className: "code", ariaLabel: `The other ${path}`, value: text, readOnly: true, rows: 8 }));
  }
  ask(["Another tab or device has saved a different draft. This one is not saved until you choose.", theirs], {
    "Keep this one": () => draft.acknowledge(other),
    "Take the other": () => {
      draft.acknowledge(other);
      open(other);
    },
  });
}

/**
 * @param {(Node | string)[]} question
 * @param {Record<string, () => void>} answers
 */
function ask(question, answers) {
  const bar = Object.assign(document.createElement("div"), { className: "bar" });
  for (const [label, act] of Object.entries(answers)) {
    bar.append(button(label, () => {
      part("question").replaceChildren();
      act();
      changed();
      sheet.area.focus();
    }));
  }
  part("question").replaceChildren(callout("warning", [...question, bar]));
  part("question").scrollIntoView({ block: "nearest" });
}

/** @param {Texts} texts */
function open({ files, left_out = [] }) {
  sheet.open(files.length > 0 ? files : state.starts[state.language].files);
  part("left-out").hidden = left_out.length === 0;
  part("left-out").textContent = `Too large for the editor, or not text: ${left_out.join(", ")}. To hand that in, choose your files below.`;
  describe();
}

/** Says what would be sent. Chosen files go in place of the editor's, so it is put away meanwhile. */
function describe() {
  const names = chosenFiles().map((file) => file.name);
  const paths = sheet.files.map((file) => file.path);
  part("workspace").hidden = names.length > 0;
  part("put-away").hidden = names.length === 0;
  part("to-send").textContent = names.length > 0 ? `${names.join(", ")}, and nothing from the editor` : paths.join(", ");
  language.hidden = names.length > 0 || language.length === 1 || (paths.length > 1 && !isUntouched());
  if (names.length > 0) return;
  const endings = paths.map((path) => path.split(".").pop());
  const own = [...language.options].find((option) => option.dataset.endings?.split(" ").some((it) => endings.includes(it)));
  if (own) own.selected = true;
}

function changeLanguage() {
  const start = state.starts[language.value];
  const ending = language.selectedOptions[0].dataset.endings?.split(" ")[0];
  if (isUntouched()) {
    open(start);
  } else {
    const [file] = sheet.files;
    file.path = start.files.find((it) => it.path.endsWith(`.${ending}`))?.path ?? `main.${ending}`;
    sheet.show(file);
  }
  changed();
}

/**
 * Asks until the name will do. Absent if the student gives up.
 * @param {string} old
 */
function askName(old) {
  for (let [fault, name] = ["", old]; ; ) {
    name = prompt(`${fault}The file's name:`, name)?.trim().normalize() ?? "";
    if (!name || name === old) return undefined;
    const isTaken = [...sheet.files, ...sheet.provided].some((it) => it.path === name);
    const isOdd = /["\\\p{C}]/u.test(name) || name.split("/").some((it) => ["", ".", ".."].includes(it));
    if (!isTaken && !isOdd) return name;
    fault = isTaken ? `There is a ${name} already. ` : `${name} cannot be a file's name. `;
  }
}

/** @param {TextFile} file */
function edit(file) {
  sheet.show(file);
  sheet.area.focus();
  changed();
}

function watchTools() {
  part("add").onclick = () => {
    const path = askName("");
    if (!path) return;
    const file = { path, text: "" };
    sheet.files.push(file);
    edit(file);
  };
  part("rename").onclick = () => edit(Object.assign(sheet.current, { path: askName(sheet.current.path) ?? sheet.current.path }));
  part("remove").onclick = () => {
    if (sheet.current.text.trim() && !confirm(`Remove ${sheet.current.path} and what is in it?`)) return;
    sheet.files.splice(sheet.files.indexOf(sheet.current), 1);
    edit(sheet.files[0]);
  };
  part("restart").onclick = () => {
    if (!confirm("Replace all that is in the editor with the starter?")) return;
    open(state.starts[language.value]);
    edit(sheet.current);
  };
  language.addEventListener("input", changeLanguage);
}

function watchChosenFiles() {
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  // Anywhere on the page, since a browser would leave it for a file that misses the form.
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => form.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    form.classList.remove("dropping");
    chosen.files = event.dataTransfer?.files ?? null;
    chosen.dispatchEvent(new Event("input", { bubbles: true }));
  });
  chosen.addEventListener("input", describe);
}

function watchSending() {
  // An emptied text area would become the draft at the next key.
  form.addEventListener("reset", (event) => event.preventDefault());
  form.addEventListener("formdata", ({ formData }) => {
    if (chosenFiles().length === 0) for (const { path, text } of sheet.files) formData.append("tab", new Blob([text]), path);
  });
  form.addEventListener("submit", async (event) => {
    draft.save();
    const pressed = event.submitter;
    if (!(pressed instanceof HTMLButtonElement) || !pressed.hasAttribute("formaction")) return;
    event.preventDefault();
    event.stopPropagation();
    if (isTrying) return;
    isTrying = true;
    const judged = chosenFiles().length > 0 ? [] : structuredClone(sheet.files);
    const answer = await tryOut(form, pressed);
    isTrying = false;
    sheet.mark(answer, judged);
    answer.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  sheet.area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) part("try").click();
  });
}

/** @param {NonNullable<typeof state.asked>} asked */
function goOnFrom({ id, attempt, texts }) {
  const take = () => {
    open(texts);
    // The marks are a help, and the editor works without them.
    fetch(`/hand-ins/${id}`).then(pageOf).then((page) => sheet.mark(page, texts.files), () => {});
  };
  // A reload must not go back to the attempt.
  history.replaceState(null, "", location.pathname);
  if (areSame(texts.files, sheet.files)) return take();
  if ((state.isOnlyCopy || draft.unsaved) && !isUntouched()) {
    return ask(["Your draft, below, has changes that you have not handed in."], { "Keep my draft": () => {}, [`Replace it with attempt ${attempt}`]: take });
  }
  take();
  changed();
}

function start() {
  plainBox.remove();
  for (const element of form.querySelectorAll("[data-scripted]")) element.removeAttribute("hidden");
  const isNew = state.opened.files.length + (state.opened.left_out?.length ?? 0) === 0;
  open(draft.unsaved ? { files: draft.unsaved } : isNew ? state.starts[state.language] : state.opened);
  if (draft.unsaved) changed();
  draft.watch();
  watchTools();
  watchChosenFiles();
  watchSending();
  if (state.asked) goOnFrom(state.asked);
}

/** Where this script was very late, or failed a moment ago, a student has used the plain form, and goes on with it. */
function stayPlain() {
  // A try's address leads elsewhere, and the page would follow at the next news.
  history.replaceState(null, "", form.action);
  plainBox.dispatchEvent(new Event("input", { bubbles: true }));
}

const hasPlainDraft = plainBox.value !== plainBox.defaultValue && plainBox.value.trim() !== "";
if (hasPlainDraft || "plain" in form.dataset) stayPlain();
else start();
