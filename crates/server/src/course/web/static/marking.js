// The page on one student's work: its keys, choosing a line, and keeping colleagues away meanwhile.

const RENEW_MS = 60_000;

const claim = /** @type {HTMLElement} */ (document.getElementById("claim"));
const comment = /** @type {HTMLFormElement | null} */ (document.getElementById("line-comment"));
const marks = /** @type {HTMLFormElement | null} */ (document.getElementById("marks"));
const panes = [...document.querySelectorAll(".pane")];

/** Tells the server that someone is at work here, and shows who was first. */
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

/** @param {HTMLFormElement} form */
function showChoice(form) {
  const { line, reuse } = fieldsOf(form);
  document.querySelector(".chosen")?.classList.remove("chosen");
  const chosen = sources()[fileList(form).selectedIndex]?.[Number(line.value) - 1];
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
  const { line, reuse, text } = fieldsOf(comment);
  fileList(comment).selectedIndex = index;
  line.value = String(all[index].indexOf(clicked) + 1);
  line.dispatchEvent(new Event("input", { bubbles: true }));
  (reuse?.value ? reuse : text).focus();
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
    const form = target.closest("form") ?? marks;
    event.preventDefault();
    return form?.requestSubmit(/** @type {HTMLElement | null} */ (form.querySelector("[name=next]")));
  }
  if (event.key === "Escape") return target.blur();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.matches("input, textarea, select")) return;
  const control = event.key === "m" ? marks?.querySelector(".mark input") : document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.select();
  control.focus();
  control.click();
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
document.addEventListener("replaced", redraw);
document.addEventListener("visibilitychange", renewIfOwn);
document.addEventListener("input", ({ target }) => {
  const chosen = redraw();
  if (target instanceof HTMLInputElement && target.name === "line") chosen?.scrollIntoView({ block: "nearest" });
  if (target instanceof Element && target.closest("#marks, #line-comment") && !("own" in claim.dataset)) renewClaim();
});
document.getElementById("full")?.addEventListener("click", fillEmptyMarks);
document.getElementById("full")?.removeAttribute("hidden");
setInterval(renewIfOwn, RENEW_MS);
keepPlaces();
redraw();
