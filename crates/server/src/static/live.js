// Keeps a page current: waits until the server has news, fetches the page again, and replaces the
// parts marked `data-live`.

const RETRY_MS = 2000;
/** The server answers sooner than this even when it has no news, unless it hangs. */
const PATIENCE_MS = 40_000;
const FOCUSABLE = "a[href], button, input, select, textarea, summary";

/** What the server last sent for each live part, so that an unchanged one is left alone. */
const served = new Map([...liveParts(document)].map((part) => [part.id, part.outerHTML]));

/**
 * Never returns.
 * @param {(replace: () => void) => void} aroundUpdate
 */
export async function keepCurrent(aroundUpdate) {
  const offline = document.getElementById("offline");
  for (;;) {
    await untilVisible();
    // A browser allows six connections to a server, so a tab in the background gives its own up.
    const request = new AbortController();
    const giveUp = () => request.abort();
    const timer = setTimeout(giveUp, PATIENCE_MS);
    document.addEventListener("visibilitychange", giveUp);
    try {
      if (offline?.hidden === false || (await hasNews(request.signal))) await update(aroundUpdate, request.signal);
      offline?.toggleAttribute("hidden", true);
      // In a rush, this gathers many changes into one.
      await pause("board" in document.body.dataset ? 1000 : 100);
    } catch {
      if (document.hidden) continue;
      // Leaving the page fails its requests too, and that is no cause for alarm.
      await pause(RETRY_MS);
      offline?.toggleAttribute("hidden", false);
    } finally {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", giveUp);
    }
  }
}

/** @param {AbortSignal} signal */
async function hasNews(signal) {
  const { version, board } = document.body.dataset;
  const reply = await fetch(`/changes?version=${version}${board === undefined ? "" : "&board"}`, { signal });
  if (!reply.ok) throw new Error(reply.statusText);
  return (await reply.text()) !== version;
}

/**
 * @param {(replace: () => void) => void} aroundUpdate
 * @param {AbortSignal} signal
 */
async function update(aroundUpdate, signal) {
  const reply = await fetch(location.href, { signal });
  if (reply.status >= 500) throw new Error(reply.statusText);
  // The visitor has been signed out, or may no longer see this page.
  if (reply.redirected || !reply.ok) return location.assign(reply.url);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  document.title = fresh.title;
  document.body.dataset.version = fresh.body.dataset.version;
  aroundUpdate(() => liveParts(fresh).forEach(replacePart));
}

/** @param {Element} part */
function replacePart(part) {
  const old = document.getElementById(part.id);
  if (!old || served.get(part.id) === part.outerHTML) return;
  served.set(part.id, part.outerHTML);
  const fields = old.querySelectorAll("textarea[id], input[id]");
  const focused = [...identities(old, FOCUSABLE)].find(([, element]) => element === document.activeElement)?.[0];
  const folds = [...identities(old, "summary")].map(([name, it]) => ({ name, open: it.parentElement?.hasAttribute("open") }));
  const scrolled = [...old.querySelectorAll(".scroll")].map((it) => ({ left: it.scrollLeft, top: it.scrollTop }));
  keepOutlived(old, part);
  // The element itself stays, so that a screen reader announces what changed in it.
  old.className = part.className;
  old.replaceChildren(...part.childNodes);
  // A half-written answer survives the arrival of another question.
  for (const field of fields) if (!field.isConnected) document.getElementById(field.id)?.replaceWith(field);
  old.dispatchEvent(new Event("replaced", { bubbles: true }));
  const summaries = identities(old, "summary");
  for (const { name, open } of folds) summaries.get(name)?.parentElement?.toggleAttribute("open", open);
  if (focused) identities(old, FOCUSABLE).get(focused)?.focus({ preventScroll: true });
  old.querySelectorAll(".scroll").forEach((it, index) => it.scrollTo(scrolled[index]));
}

/**
 * A half-written answer stays where it is when a colleague's comes first, and its `.outlived` says so.
 * @param {Element} old
 * @param {Element} part
 */
function keepOutlived(old, part) {
  const ids = new Set([...part.children].map((it) => it.id));
  let place = 0;
  for (const form of [...old.children]) {
    const notice = form.matches(".drafted") && form.querySelector(".outlived");
    if (!ids.has(form.id)) {
      if (!notice) continue;
      // A form that is being sent may have been outlived by its own answer.
      notice.toggleAttribute("hidden", form.ariaBusy === "true");
      part.insertBefore(form, part.children[place] ?? null);
    }
    place += 1;
  }
}

/**
 * The elements under names that their successors will have too, though a count in them may change.
 * @param {Element} part
 * @param {string} selector
 */
function identities(part, selector) {
  /** @type {Map<string, HTMLElement>} */
  const named = new Map();
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll(selector))) {
    const label = element.id || element.getAttribute("href") || element.textContent?.replace(/\d+/g, "");
    let name = `${element.tagName} ${element.closest("form")?.getAttribute("action")} ${label}`;
    while (named.has(name)) name += "+";
    named.set(name, element);
  }
  return named;
}

/** @param {Document} page */
function liveParts(page) {
  return page.querySelectorAll("[data-live]");
}

async function untilVisible() {
  while (document.hidden) {
    await new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
  }
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((done) => setTimeout(done, ms));
}
