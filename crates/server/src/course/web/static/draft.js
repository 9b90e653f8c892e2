// Keeps the editor's files on the server, and in this tab's storage until the server has them.

/** @typedef {{ path: string, text: string }} TextFile */
/** @typedef {{ revision: string, files: TextFile[] }} Stored */

/** A pause in the typing. */
const PAUSE_MS = 1000;
const RETRY_MS = 4000;
const PATIENCE_MS = 30_000;
/** A browser finishes a request after its page has gone only if it is under 64 KiB. */
const KEEPALIVE_BYTES = 60_000;

/** @param {Response} reply */
export async function pageOf(reply) {
  return new DOMParser().parseFromString(await reply.text(), "text/html");
}

export class Draft {
  /** @type {TextFile[] | null} The files that the server does not have yet. */
  unsaved = null;
  /** @type {string | null} What was sent with no answer. It may have arrived, so it is sent again before anything newer. */
  #unconfirmed = null;
  #isSending = false;
  #isCutOff = false;
  #awaitsChoice = false;
  #timer = 0;

  /**
   * @param {HTMLFormElement} form
   * @param {string} basis The revision that this tab has seen.
   * @param {{ saved(): void, failed(why: string): void, clashed(other: Stored): void }} tell
   */
  constructor(form, basis, tell) {
    this.form = form;
    this.basis = basis;
    this.tell = tell;
    this.key = `${document.body.dataset.account} ${form.getAttribute("action")} editor`;
    const kept = sessionStorage.getItem(this.key);
    if (kept) [this.basis, this.unsaved, this.#unconfirmed] = JSON.parse(kept);
  }

  /** Saves at the moments when a pause in the typing may never come. */
  watch() {
    const { form } = this;
    form.addEventListener("focusout", () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("online", () => this.save());
    addEventListener("beforeunload", (event) => this.#isCutOff && form.ariaBusy !== "true" && event.preventDefault());
  }

  /** @param {TextFile[]} files */
  change(files) {
    this.unsaved = files;
    this.#keep();
    this.#saveIn(PAUSE_MS);
  }

  /**
   * Ends a clash, once the student has chosen between this tab's files and the other's.
   * @param {Stored} other
   */
  acknowledge(other) {
    [this.basis, this.#awaitsChoice] = [other.revision, false];
  }

  async save() {
    if (!this.unsaved || this.#isSending || this.#awaitsChoice) return;
    const sent = (this.#unconfirmed ??= JSON.stringify(this.unsaved));
    this.#keep();
    this.#isSending = true;
    try {
      await this.#take(await this.#send(sent), sent);
      this.#isCutOff = false;
    } catch {
      this.#isCutOff = true;
      this.tell.failed("The server cannot be reached. Keep this tab open, and it will be saved when the server is back.");
      this.#saveIn(RETRY_MS);
    }
    this.#isSending = false;
    this.#keep();
  }

  /** @param {string} files */
  #send(files) {
    const body = new FormData();
    body.set("token", /** @type {HTMLInputElement} */ (this.form.elements.namedItem("token")).value);
    body.set("basis", this.basis);
    body.set("files", files);
    const keepalive = new Blob([files]).size < KEEPALIVE_BYTES;
    return fetch(`${this.form.action}/draft`, { method: "POST", body, keepalive, signal: AbortSignal.timeout(PATIENCE_MS) });
  }

  /**
   * @param {Response} reply
   * @param {string} sent
   */
  async #take(reply, sent) {
    if (reply.status >= 500) throw new Error(reply.statusText);
    if (reply.redirected) return this.tell.failed("You are signed out. Reload this page and sign in, and it will be saved.");
    if (reply.status === 409) {
      this.tell.clashed(await reply.json());
      this.#awaitsChoice = true;
    } else if (reply.ok) {
      this.basis = (await reply.json()).revision;
      if (sent === JSON.stringify(this.unsaved)) this.unsaved = null;
      if (this.unsaved) this.#saveIn(PAUSE_MS);
      else this.tell.saved();
    } else {
      this.tell.failed((await pageOf(reply)).querySelector("[role=alert]")?.textContent ?? `Error ${reply.status}.`);
      if (reply.status === 429 || sent !== JSON.stringify(this.unsaved)) this.#saveIn(RETRY_MS);
    }
    this.#unconfirmed = null;
  }

  /** @param {number} ms */
  #saveIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), ms);
  }

  #keep() {
    // A copy that could not be replaced would come back as if it were the latest.
    sessionStorage.removeItem(this.key);
    try {
      if (this.unsaved) sessionStorage.setItem(this.key, JSON.stringify([this.basis, this.unsaved, this.#unconfirmed]));
    } catch {
      // The storage is full. The editor itself still holds the text.
    }
  }
}
