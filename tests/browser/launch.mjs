// What every browser test needs: the binary, a throwaway folder and a headless Chromium.

import { accessSync, constants, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const binary = path.resolve(process.env.SEEDJUDGE ?? `${checkout}/target/debug/seedjudge`);

/** A folder that is removed when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "seedjudge-browser-"));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A browser that is closed when the tests end: `CHROMIUM`, or else `chromium` on the path. */
export async function launch() {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  after(() => browser.close());
  return browser;
}

/**
 * Collects what must never happen on a page: a dialog, an exception or an error in the console,
 * which is where the browser reports a breach of the content security policy.
 * @param {import("playwright-core").Page} page
 */
export function watchForTrouble(page) {
  /** @type {string[]} */
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("dialog", (dialog) => {
    trouble.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  return trouble;
}

/** @param {string} program */
function onPath(program) {
  for (const folder of (process.env.PATH ?? "").split(path.delimiter)) {
    try {
      accessSync(path.join(folder, program), constants.X_OK);
      return path.join(folder, program);
    } catch {
      continue;
    }
  }
  throw new Error(`${program} is not on the path: install it, or set CHROMIUM`);
}
