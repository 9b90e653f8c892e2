// The page on one student's work: its keys, choosing a line, and keeping colleagues away meanwhile.

const RENEW_MS = 60_000;

const claim = /** @type {HTMLElement} */ (document.getElementById("claim"));
const comment = /** @type {HTMLFormElement | null} */ (document.getElementById("line-comment"));
const marks = /** @type {HTMLFormElement | null} */ (document.getElementById("marks"));
const panes = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".pane"))];

/** Tells the server that someone is at work here, and shows who else is. */
async function renewClaim() {
  claim.dataset.own = "";
  const token = /** @type {HTMLInputElement} */ (document.querySelector("[name=token]")).value;
  const reply = await fetch(claim.dataset.address ?? "", { method: "POST", body: new URLSearchParams({ token }) }).catch(() => null);
  // The page has its own word for a server that is gone.
  if (!reply?.ok || reply.redirected) return;
  const colleague = await reply.text();
  claim.querySelector("bdi")?.replaceChildren(colleague);
  claim.hidden = colleague === "";
}

function renewIfOwn() {
  if ("own" in claim.dataset && !document.hidden) renewClaim();
}

/** @param {HTMLFormElement} form */
function fieldsOf(form) {
  return /** @type {Record<string, HTMLInputElement>} */ (Object.fromEntries([...form.elements].map((it) => [it.getAttribute("name"), it])));
}

/** Each source's lines, in the order of the form's list of files. */
function sources() {
  return [...document.querySelectorAll(".code .numbered")].map((it) => [...it.querySelectorAll(":scope > span")]);
}

/**
 * A line is typed as the margin shows it, which is `cell:line` in a notebook.
 * @param {HTMLFormElement} form
 */
function chosenLine(form) {
  const [lines, typed] = [sources()[fileList(form).selectedIndex] ?? [], fieldsOf(form).line.value.trim()];
  return lines.find((it) => typed && it.getAttribute("data-line") === typed) ?? lines[Number(typed) - 1];
}

/** @param {HTMLFormElement} form */
function showChoice(form) {
  const [{ reuse }, chosen] = [fieldsOf(form), chosenLine(form)];
  document.querySelector(".chosen")?.classList.remove("chosen");
  chosen?.classList.add("chosen");
  // What is typed there stays in view, since the server would refuse it beside a reused comment.
  const isTyped = [...form.querySelectorAll("[name=text], [name=change]")].some((it) => "value" in it && it.value);
  document.getElementById("new-comment")?.toggleAttribute("hidden", Boolean(reuse?.value) && !isTyped);
  return chosen;
}

/** @param {HTMLFormElement} form */
function fileList(form) {
  return /** @type {HTMLSelectElement} */ (form.querySelector("[name=file]"));
}

/** @param {MouseEvent} event */
function chooseLine({ target }) {
  const clicked = target instanceof Element && target.closest(".code .numbered > span");
  if (!comment || !clicked || !getSelection()?.isCollapsed) return;
  const all = sources();
  const index = all.findIndex((lines) => lines.includes(clicked));
  const { line } = fieldsOf(comment);
  fileList(comment).selectedIndex = index;
  line.value = clicked.getAttribute("data-line") || String(all[index].indexOf(clicked) + 1);
  line.dispatchEvent(new Event("input", { bubbles: true }));
  focusWords(comment);
}

/** @param {HTMLFormElement} form */
function focusWords(form) {
  const { reuse, text } = fieldsOf(form);
  (reuse?.value ? reuse : text).focus();
}

/**
 * A draft waits in this tab, but a marker who goes on may take it for saved.
 * @param {MouseEvent} event
 */
function askBeforeLeaving(event) {
  const control = event.target instanceof Element && event.target.closest("[data-leaves]");
  if (!control) return;
  const isUnsaved = (/** @type {Element} */ form) => !form.contains(control) && (form !== comment || fieldsOf(comment).text.value || fieldsOf(comment).reuse?.value);
  const hasUnsaved = [...document.querySelectorAll("form.drafted")].some(isUnsaved);
  if (hasUnsaved && !confirm("Something that you typed for this student is not saved. Go on all the same?")) event.preventDefault();
}

/** A draft may be older than the hand-in on the page, and what is saved belongs to the one that is shown. */
function carryDrafts() {
  const shown = document.querySelector(".panes")?.getAttribute("data-run") ?? "";
  for (const run of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-basis][name=run]"))) {
    run.form?.querySelector(".carried")?.toggleAttribute("hidden", run.value === shown);
    run.value = shown;
  }
}

/** Beside each mark, what it comes to with the comments. */
function showSums() {
  for (const mark of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".mark"))) {
    const typed = mark.querySelector("input")?.value.trim().replace(",", ".");
    const sum = Number(typed) + Number(mark.querySelector("[data-change]")?.getAttribute("data-change"));
    const counted = Number(Math.min(Math.max(sum, 0), Number(mark.dataset.most)).toFixed(2));
    mark.querySelector("output")?.replaceChildren(typed && !Number.isNaN(sum) ? `makes ${counted}` : "is added to this");
  }
}

function fillEmptyMarks() {
  for (const mark of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".mark"))) {
    const input = /** @type {HTMLInputElement} */ (mark.querySelector("input"));
    input.value ||= String(Number(mark.dataset.most));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    const form = /** @type {HTMLFormElement | null} */ (target.closest("form[data-keep]")) ?? marks;
    const next = form?.querySelector("[name=next]");
    event.preventDefault();
    // A key that is held down must not run on through the class.
    if (event.repeat) return;
    return next instanceof HTMLElement ? next.click() : form?.requestSubmit();
  }
  if (event.key === "Enter" && comment && target === fieldsOf(comment).line) {
    event.preventDefault();
    return focusWords(comment);
  }
  if (event.key === "Escape") return focusCode();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.matches("input:not([type=checkbox]), textarea, select")) return;
  const control = event.key === "m" ? marks?.querySelector(".mark input") : document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.select();
  control.focus();
  control.click();
}

/** From there the arrows scroll the code, and the letters are keys. */
function focusCode() {
  panes[0].focus({ preventScroll: true });
}

/** Saving loads the page again, and the marker should find each pane where it was. */
function keepPlaces() {
  const [path, ...tops] = JSON.parse(sessionStorage.getItem("panes") ?? "[]");
  if (path === location.pathname) panes.forEach((pane, index) => (pane.scrollTop = tops[index]));
  addEventListener("pagehide", () => sessionStorage.setItem("panes", JSON.stringify([location.pathname, ...panes.map((it) => it.scrollTop)])));
}

function redraw() {
  showSums();
  return comment && showChoice(comment);
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", chooseLine);
document.addEventListener("click", askBeforeLeaving);
document.addEventListener("replaced", redraw);
document.addEventListener("visibilitychange", renewIfOwn);
document.addEventListener("input", ({ target }) => {
  const chosen = redraw();
  if (comment && target === fieldsOf(comment).line) chosen?.scrollIntoView({ block: "nearest" });
  if (comment && target === fileList(comment)) (chosen ?? sources()[fileList(comment).selectedIndex]?.[0])?.scrollIntoView({ block: "center" });
  if (target instanceof Element && target.closest("#marks, #line-comment") && !("own" in claim.dataset)) renewClaim();
});
document.getElementById("full")?.addEventListener("click", fillEmptyMarks);
document.getElementById("full")?.removeAttribute("hidden");
document.querySelector(".keys")?.removeAttribute("hidden");
setInterval(renewIfOwn, RENEW_MS);
keepPlaces();
carryDrafts();
if (document.querySelector("#marks.drafted, #line-comment.drafted")) renewClaim();
redraw();
if (document.activeElement === document.body) focusCode();
