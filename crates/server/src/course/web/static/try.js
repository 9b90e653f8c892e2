// Sends the form for a try, and shows the result in place.

import { pageOf } from "./draft.js";
import { part } from "./sheet.js";

/** A try waits behind every hand-in, and then runs each public case. */
const PATIENCE_MS = 180_000;

/**
 * @param {string} tone
 * @param {Iterable<Node | string>} words
 */
export function callout(tone, words) {
  const element = Object.assign(document.createElement("div"), { className: `callout ${tone}` });
  element.append(...words);
  return element;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} pressed
 */
async function answerTo(form, pressed) {
  const body = new FormData(form);
  if (pressed.name) body.set(pressed.name, pressed.value);
  try {
    const reply = await fetch(pressed.formAction, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (reply.redirected) return callout("WA", ["You are signed out. Reload this page and sign in. What you typed is kept."]);
    const page = await pageOf(reply);
    const refusal = page.querySelector("[role=alert]")?.childNodes ?? [`The server cannot be reached (error ${reply.status}).`];
    return (reply.ok && page.getElementById("try-result")) || callout("WA", refusal);
  } catch {
    const hasChosen = body.getAll("file").some((it) => it instanceof File && it.name);
    return callout("WA", [`The try did not get through. What you typed is still here.${hasChosen ? " If you saved a file after you chose it, choose it again." : ""}`]);
  }
}

/**
 * Gives the result, or what is shown in its place.
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} pressed
 */
export async function tryOut(form, pressed) {
  const place = part("tried");
  // The page keeps its height, and so does not jump while it waits.
  place.style.minHeight = `${place.offsetHeight}px`;
  place.replaceChildren(callout("waiting", ["Trying…"]));
  const answer = await answerTo(form, pressed);
  place.replaceChildren(answer);
  place.style.minHeight = "";
  return answer;
}
