// A form marked `data-keep` loses nothing: what is typed survives a reload, a refusal and a dead network.

const NO_ANSWER = "The server did not answer. What you typed is still here, and sending it again is safe.";

/** The forms that are at least as new as their drafts. */
const restored = new WeakSet();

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
  return form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file]), [name=sending], [data-basis]");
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

export function restoreDrafts() {
  for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form[data-keep]"))) {
    const saved = sessionStorage.getItem(draftKey(form));
    if (restored.has(form) || saved === null) continue;
    const draft = JSON.parse(saved);
    restored.add(form);
    form.classList.add("drafted");
    for (const field of [...keptFields(form)].filter((it) => it.name in draft)) {
      if (field.type === "checkbox") field.checked = draft[field.name];
      else field.value = draft[field.name];
    }
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Iterable<Node | string>} why
 */
function refuse(form, why) {
  const alert = Object.assign(document.createElement("p"), { className: "callout WA refusal", role: "alert" });
  alert.append(...why);
  form.append(alert);
  alert.scrollIntoView({ block: "nearest" });
}

/**
 * Stays on the page until the server has taken the form.
 * @param {HTMLFormElement} form
 */
async function send(form) {
  // Read first, since a refusal may hold a field that answers it.
  const data = new FormData(form);
  for (const old of document.querySelectorAll(".refusal, #refusal")) old.remove();
  saveDraft(form);
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
  try {
    const reply = await fetch(form.action, { method: "POST", body });
    if (!reply.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      return refuse(form, page.querySelector("[role=alert]")?.childNodes ?? [NO_ANSWER]);
    }
    if (new URL(reply.url).pathname === "/sign-in") return location.assign(`/sign-in?next=${encodeURIComponent(location.pathname)}`);
    sessionStorage.removeItem(draftKey(form));
    form.reset();
    location.assign(reply.url);
  } catch {
    refuse(form, [NO_ANSWER]);
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (form.ariaBusy === "true" || (form.dataset.confirm && !confirm(form.dataset.confirm))) return event.preventDefault();
  // The next person at this computer must not find a draft.
  if (form.action.endsWith("/sign-out")) sessionStorage.clear();
  if (!("keep" in form.dataset)) return;
  event.preventDefault();
  form.ariaBusy = "true";
  send(form).finally(() => (form.ariaBusy = null));
}

/** @param {HTMLInputElement} input */
function checkFiles(input) {
  const [files, limit] = [[...(input.files ?? [])], Number(input.dataset.limit)];
  const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > limit;
  input.setCustomValidity(isTooLarge ? `${files.map((it) => it.name).join(", ")}: the limit is ${limit / 1024} KiB.` : "");
  input.form?.querySelector(".remove")?.toggleAttribute("hidden", files.length === 0);
  const endings = files.map((file) => file.name.toLowerCase().split(".").pop() ?? "");
  for (const option of input.form?.querySelectorAll("option") ?? []) {
    if (option.dataset.endings?.split(" ").some((it) => endings.includes(it))) option.selected = true;
  }
}

export function watchForms() {
  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "file") checkFiles(target);
    const form = target instanceof Element && target.closest("form[data-keep]");
    if (form instanceof HTMLFormElement) saveDraft(form);
  });
  document.addEventListener("click", ({ target }) => {
    const input = target instanceof Element && target.closest(".remove")?.closest("form")?.querySelector("[type=file]");
    if (!(input instanceof HTMLInputElement)) return;
    input.value = "";
    checkFiles(input);
    input.focus();
  });
}
