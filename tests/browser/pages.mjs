// A report's pages, written from a gradebook and opened from the disk.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { binary, scratchFolder, watchForTrouble } from "./launch.mjs";

/**
 * Writes the report of a gradebook that holds a `JE`, and gives its folder and a way to visit it.
 * @param {import("playwright-core").Browser} browser
 * @param {string} gradebook
 */
export function reportOf(browser, gradebook) {
  const out = scratchFolder();
  const written = spawnSync(binary, ["report", gradebook, "--out", out], { encoding: "utf8" });
  assert.equal(written.status, 3, `one submission is JE: ${written.error ?? written.stderr}`);

  /**
   * Runs `check` on a page, which must raise no trouble and ask for nothing but files.
   * @param {string} file
   * @param {(page: import("playwright-core").Page) => Promise<void>} check
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  async function visit(file, check, options) {
    const page = await browser.newPage(options);
    const trouble = watchForTrouble(page);
    page.on("request", (it) => it.url().startsWith("file:") || trouble.push(it.url()));
    await page.goto(pathToFileURL(`${out}/${file}`).href);
    await check(page);
    await page.close();
    assert.deepEqual(trouble, []);
  }
  return { out, visit };
}
