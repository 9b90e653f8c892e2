// A form marked `data-keep` loses nothing: what is typed survives a reload, a refusal and a dead network.

const SAFE = "What you typed is still here, and sending it again is safe.";
/** Until a form says that it is still waiting. */
const QUIET_MS = 4000;
/** Longer than the server gives a form to arrive, so that its own word on a slow one comes first. */
const PATIENCE_MS = 70_000;

/** The forms that are at least as new as their drafts. */
const restored = new WeakSet();

/** @returns {NodeListOf<HTMLFormElement>} */
const keptForms = () => document.querySelectorAll("form[data-keep]");

/** @param {HTMLFormElement} form */
function draftKey(form) {
  return `${document.body.dataset.account} ${form.getAttribute("action")} ${form.id}`;
}

/**
 * `sending` names this sending of the form, so that the server knows it again after a reload.
 * A hidden field marked `data-basis` says what the draft was written for.
 * @param {HTMLFormElement} form
 * @returns {NodeListOf<HTMLInputElement>}
 */
function keptFields(form) {
  return form.querySelectorAll("textarea[name], select, input:not([type=hidden], [type=file]), [name=sending], [data-basis]");
}

/** @param {HTMLFormElement} form */
function saveDraft(form) {
  restored.add(form);
  form.classList.add("drafted");
  const values = [...keptFields(form)].map((it) => [it.name, it.type === "checkbox" ? it.checked : it.value]);
  try {
    sessionStorage.setItem(draftKey(form), JSON.stringify(Object.fromEntries(values)));
  } catch {
    // The storage is full or switched off. The form itself still holds the text.
  }
}

/**
 * A list may have lost the choice that a draft names.
 * @param {Element} field
 * @param {string} value
 */
function canHold(field, value) {
  return !(field instanceof HTMLSelectElement) || [...field.options].some((it) => it.value === value);
}

/** @param {HTMLFormElement} form */
function dropDraft(form) {
  sessionStorage.removeItem(draftKey(form));
  form.classList.remove("drafted");
  form.reset();
}

export function restoreDrafts() {
  for (const form of keptForms()) {
    const saved = sessionStorage.getItem(draftKey(form));
    if (restored.has(form) || saved === null) continue;
    const draft = JSON.parse(saved);
    restored.add(form);
    form.classList.add("drafted");
    for (const field of [...keptFields(form)].filter((it) => it.name in draft)) {
      if (field.type === "checkbox") field.checked = draft[field.name];
      else if (canHold(field, draft[field.name])) field.value = draft[field.name];
    }
  }
}

/** Where this script was very late, people have typed already, and that is newer than any draft. */
function keepEarlyTyping() {
  const isTyped = (/** @type {HTMLInputElement} */ it) => it.matches("textarea, input:not([type=checkbox])") && it.value !== it.defaultValue;
  const typed = [...keptForms()].flatMap((form) => [...keptFields(form)].filter(isTyped).map((field) => ({ form, field, value: field.value })));
  restoreDrafts();
  for (const { form, field, value } of typed) {
    field.value = value;
    saveDraft(form);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Iterable<Node | string>} words
 * @param {{ className: string, role: string }} kind
 */
function say(form, words, kind) {
  const callout = Object.assign(document.createElement("p"), kind);
  callout.append(...words);
  form.append(callout);
  callout.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} form
 * @param {Iterable<Node | string>} why
 */
function refuse(form, why) {
  say(form, why, { className: "callout WA refusal", role: "alert" });
}

/**
 * A browser will not read a file that was saved again after it was chosen, and `fetch` fails on one
 * just as on a dead network. This gives the names of such files, and empties their field.
 * @param {HTMLFormElement} form
 */
async function dropUnreadableFiles(form) {
  const input = form.querySelector("[type=file]");
  if (!(input instanceof HTMLInputElement)) return [];
  const names = [];
  for (const file of input.files ?? []) {
    try {
      await file.arrayBuffer();
    } catch {
      names.push(file.name);
    }
  }
  if (names.length > 0) removeFiles(input);
  return names;
}

/** @param {AbortSignal} signal */
function whyUnanswered(signal) {
  if (signal.aborted) return `The server did not answer within ${PATIENCE_MS / 1000} s.`;
  return navigator.onLine ? "The server did not answer." : "This device is offline.";
}

/**
 * Stays on the page until the server has taken the form.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  // Read first, since a refusal may hold a field that answers it.
  const data = new FormData(form, button);
  for (const old of document.querySelectorAll(".refusal, #refusal")) old.remove();
  saveDraft(form);
  const unreadable = await dropUnreadableFiles(form);
  if (unreadable.length > 0) return refuse(form, [`${unreadable.join(", ")} changed or moved after you chose it, so nothing was sent. Choose it again.`]);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
  const request = new AbortController();
  const sayWaiting = () => say(form, ["Still waiting for the server. It has not confirmed this yet."], { className: "callout warning unconfirmed", role: "status" });
  const timers = [setTimeout(sayWaiting, QUIET_MS), setTimeout(() => request.abort(), PATIENCE_MS)];
  try {
    const reply = await fetch(form.action, { method: "POST", body, signal: request.signal });
    if (!reply.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      // A reply with no such part is a proxy's.
      const cause = reply.status === 413 ? "This is too large for the proxy in front of the server." : `The server cannot be reached (error ${reply.status}).`;
      return refuse(form, page.querySelector("[role=alert]")?.childNodes ?? [`${cause} ${SAFE}`]);
    }
    if (new URL(reply.url).pathname === "/sign-in") return location.assign(`/sign-in?next=${encodeURIComponent(location.pathname)}`);
    dropDraft(form);
    location.assign(reply.url);
  } catch {
    refuse(form, [`${whyUnanswered(request.signal)} ${SAFE}`]);
  } finally {
    timers.forEach(clearTimeout);
    form.querySelector(".unconfirmed")?.remove();
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (form.ariaBusy === "true" || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  // The next person at this computer must not find a draft.
  if (form.action.endsWith("/sign-out")) sessionStorage.clear();
  // A button with an address of its own, such as Try, must not do what the form does.
  if (!("keep" in form.dataset) || event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  form.ariaBusy = "true";
  send(form, event.submitter).finally(() => (form.ariaBusy = null));
}

/** @param {number} bytes */
function shownSize(bytes) {
  const [unit, name] = bytes < 2 ** 20 ? [2 ** 10, "KiB"] : [2 ** 20, "MiB"];
  return `${Math.ceil((bytes / unit) * 10) / 10} ${name}`;
}

/** @param {HTMLInputElement} input */
function removeFiles(input) {
  input.value = "";
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLInputElement} input */
function checkFiles(input) {
  const [files, limit] = [[...(input.files ?? [])], Number(input.dataset.limit)];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const tooLarge = size > limit ? `${files.map((it) => it.name).join(", ")}: ${shownSize(size)} is over the limit of ${shownSize(limit)}.` : "";
  input.setCustomValidity(tooLarge);
  input.form?.querySelector(".refusal")?.remove();
  if (tooLarge && input.form) refuse(input.form, [tooLarge]);
  input.form?.querySelector(".remove")?.toggleAttribute("hidden", files.length === 0);
  const endings = files.map((file) => file.name.toLowerCase().split(".").pop() ?? "");
  for (const option of input.form?.querySelectorAll("option") ?? []) {
    if (option.dataset.endings?.split(" ").some((it) => endings.includes(it))) option.selected = true;
  }
}

export function watchForms() {
  keepEarlyTyping();
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "file") checkFiles(target);
    const form = target instanceof Element && target.closest("form[data-keep]");
    if (form instanceof HTMLFormElement) saveDraft(form);
  });
  document.addEventListener("click", ({ target }) => {
    const form = target instanceof Element && target.closest(".discard")?.closest("form");
    if (!form) return;
    dropDraft(form);
    // What is stored may have changed since the page was drawn.
    location.reload();
  });
  document.addEventListener("click", ({ target }) => {
    const input = target instanceof Element && target.closest(".remove")?.closest("form")?.querySelector("[type=file]");
    if (!(input instanceof HTMLInputElement)) return;
    removeFiles(input);
    input.focus();
  });
}
