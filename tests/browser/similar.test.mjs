// The page of similar submissions, on the example class with disguised copies.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { binary, checkout, launch, scratchFolder, watchForTrouble } from "./launch.mjs";

const folder = scratchFolder();
for (const sources of ["submissions/monster", "tests/fixtures/similar"]) {
  cpSync(`${checkout}/${sources}`, `${folder}/class`, { recursive: true });
}
execFileSync(binary, ["similar", "class", "--out", "."], { cwd: folder, stdio: "pipe" });
const browser = await launch();

for (const width of [390, 1280]) {
  test(`a part's number shows its other side, at ${width} px`, async () => {
    const page = await browser.newPage({ viewport: { width, height: 700 } });
    const trouble = watchForTrouble(page);
    await page.goto(pathToFileURL(`${folder}/similar.html`).href);
    // The function is at the top of one file, and at the bottom of the other.
    const pair = page.locator(".pair", { hasText: "ada and ada-reworked" });
    await pair.locator("p", { hasText: "return atk1 >= atk2" }).getByRole("link").click();
    const target = page.locator(".side p:has(:target)");
    assert.match(await target.innerText(), /return a >= c/);
    const box = await target.boundingBox();
    assert.ok(box && box.y >= 0 && box.y + box.height <= 700);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(trouble, []);
  });
}
