// The report's pages, made from the stored example gradebook and opened from the disk.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkout, launch } from "./launch.mjs";
import { reportOf } from "./pages.mjs";

const MARKUP = "<script>alert(1)</script>";
const browser = await launch();
const { out, visit } = reportOf(browser, `${checkout}/tests/fixtures/formats/gradebook-1.json`);

/**
 * The students that are showing, on which the table and the grid must agree.
 * @param {import("playwright-core").Page} page
 */
async function students(page) {
  const inTable = await page.locator(".students tbody th:visible").allTextContents();
  assert.deepEqual(await page.locator(".grid tbody th:visible").allTextContents(), inTable);
  return inTable.map((name) => (name.startsWith(MARKUP) ? "markup" : name));
}

test("markup in a name, a source and an output stays text", () =>
  visit("index.html", async (page) => {
    assert.equal(await page.locator("script").count(), 1);
    await page.locator(".students a", { hasText: MARKUP }).click();
    for (const part of ["h1", ".source", ".mismatch .output.line"]) {
      assert.ok((await page.locator(part).innerText()).includes(MARKUP), part);
    }
    assert.equal(await page.locator("script").count(), 0);
    await page.getByText("What this student is told").click();
    await page.waitForURL(/feedback/);
    assert.ok((await page.locator(".mismatch").innerText()).includes(MARKUP));
    assert.equal(await page.locator("script").count(), 0);
  }));

test("a script that got past the escaping would be refused by the page's policy", async () => {
  const html = readFileSync(`${out}/index.html`, "utf8");
  const script = "<script>document.title = 'ran'</script>";
  for (const [text, runs] of [[html, false], [html.replace(/<meta http-equiv.*/, ""), true]]) {
    writeFileSync(`${out}/tampered.html`, text.replace("<main>", `<main>${script}`));
    const page = await browser.newPage();
    await page.goto(pathToFileURL(`${out}/tampered.html`).href);
    assert.equal((await page.title()) === "ran", runs);
    await page.close();
  }
});

test("scores sort as numbers, and a missing one goes last either way", () =>
  visit("index.html", async (page) => {
    await page.getByRole("button", { name: "Score" }).click();
    const rising = ["dev", "fay", "markup", "echo", "bo", "cy", "王小明 (70123)", "ada", "gus"];
    assert.deepEqual(await students(page), rising);
    await page.getByRole("button", { name: "Score" }).press("Enter");
    const falling = ["ada", "王小明 (70123)", "bo", "cy", "echo", "markup", "dev", "fay", "gus"];
    assert.deepEqual(await students(page), falling);
  }));

test("search finds names and reasons, and clearing it brings everyone back", () =>
  visit("index.html", async (page) => {
    const search = page.getByRole("searchbox");
    await search.fill("MONSTERS equal");
    assert.deepEqual(await students(page), ["bo", "cy"]);
    assert.equal(await page.locator("output").innerText(), "2 of 9");
    await search.fill("小明");
    assert.deepEqual(await students(page), ["王小明 (70123)"]);
    await search.fill("");
    assert.equal((await students(page)).length, 9);
  }));

test("a cell of the grid leads to that case's side-by-side diff", () =>
  visit("index.html", async (page) => {
    await page.locator(".grid tr", { hasText: "bo" }).locator("td.WA").click();
    await page.waitForURL(/students\/bo\.html/);
    const marked = await page.locator(":target .mismatch mark").allTextContents();
    assert.deepEqual(marked, ["draw", "wins", "1", "2"]);
  }));

test("the charts count only what was judged, and need no script", () =>
  visit(
    "index.html",
    async (page) => {
      const texts = (/** @type {string} */ part) => page.locator(part).allTextContents();
      assert.deepEqual(await texts(".histogram text"), ["3", "1", "2", "1", "1"]);
      const bins = ["0–9", "40–49", "60–69", "90–99", "100"];
      assert.deepEqual(await texts(".histogram li:has(text) > span"), bins);
      assert.deepEqual(await texts(".rates td"), ["57", "71", "83"]);
      assert.deepEqual(await texts(".alike a"), ["bo", "cy"]);
      assert.equal((await students(page)).length, 9);
    },
    { javaScriptEnabled: false },
  ));

test("every page fits a phone, and follows a dark setting", async () => {
  for (const file of ["index.html", "students/bo.html", "feedback/bo.html", "feedback/fay.html"]) {
    const check = async (/** @type {import("playwright-core").Page} */ page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, file);
      const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.ok(colour.match(/\d+/g).every((part) => part > 0 && part < 50), colour);
    };
    await visit(file, check, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
  }
});
