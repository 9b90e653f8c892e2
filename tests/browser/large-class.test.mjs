// The report of a large class with long names: in three windows, searched, and on paper.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { LONG_LINE, TWIN, cases, gradebook, submissions } from "./large-class.mjs";
import { launch, scratchFolder } from "./launch.mjs";
import { reportOf } from "./pages.mjs";

const browser = await launch();
const folder = scratchFolder();

function reportWith(problems) {
  writeFileSync(`${folder}/gradebook.json`, JSON.stringify({ ...gradebook, problems }));
  return reportOf(browser, `${folder}/gradebook.json`);
}

const { visit } = reportWith(gradebook.problems);
const label = ({ name, id }) => `${name} (${id})`;
const showing = (page, table = ".students") => page.locator(`${table} tbody tr:not([hidden]) > th`).allTextContents();
const whoHas = (test) => submissions.filter(test).map(label);
const overflowing = submissions.find((it) => it.hints[0]?.code === "overflow");

/** The text of each sheet that the page prints on, without its spaces and line breaks. */
async function sheets(page, format = "A4") {
  const pdf = await page.pdf({ format });
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input: pdf, encoding: "utf8" });
  return text.split("\f").slice(0, -1).map(squeezed);
}

const squeezed = (text) => text.normalize("NFKC").replace(/[\s\p{Cf}]/gu, "");

/** pdftotext can give the words of a right-to-left name as they lie on the sheet, from the left. */
const asDrawn = (name) => (/^[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(name) ? name.split(" ").reverse().join(" ") : name);

for (const width of [390, 768, 1280]) {
  const viewport = { width, height: 900 };

  test(`at ${width} px every name is whole and every reason has room`, () =>
    visit("index.html", async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      assert.deepEqual(await showing(page), submissions.map(label));
      for (const table of await page.locator(".students, .grid").all()) {
        await table.scrollIntoViewIfNeeded();
        const cut = await table.locator("tbody th").evaluateAll((cells) =>
          cells.filter((it) => it.clientWidth < 120 || it.scrollWidth > it.clientWidth).map((it) => it.textContent));
        assert.deepEqual(cut, []);
      }
      const table = await page.locator(".students").boundingBox();
      assert.ok(table.x + table.width <= width, "the table needs no scrolling sideways");
      const reason = await page.locator(".students td.rest:not(:empty)").first().boundingBox();
      assert.ok(reason.width >= 250, `a reason has ${reason.width} px`);
    }, { viewport }));

  test(`at ${width} px a long case name or source line does not widen a student's pages`, async () => {
    for (const kind of ["feedback", "students"]) {
      await visit(`${kind}/${submissions[0].id}.html`, async (page) => {
        await page.getByText("Every case").click();
        const widest = await page.locator("main *").evaluateAll((all) => Math.max(...all.map((it) => it.getBoundingClientRect().right)));
        assert.ok(widest <= width, `${kind}: ${widest}`);
      }, { viewport });
    }
  });
}

test("the report opens with the commonest causes and their counts", () =>
  visit("index.html", async (page) => {
    assert.match(await page.locator("h2").first().innerText(), /^What to tell the class\s*Failing alike: 71 of the 77 /);
    assert.deepEqual(await page.locator(".alike .count b").allTextContents(), ["23", "17", "11", "8", "5", "4", "3"]);
    assert.match(await page.locator(".alike h3").first().innerText(), /prints a prompt/);
  }));

test("search takes a verdict for a verdict, and plain letters for a name's own", () =>
  visit("index.html", async (page) => {
    const named = (part) => whoHas((it) => it.name.includes(part));
    const searches = {
      RE: whoHas((it) => it.verdict === "RE"),
      re: whoHas((it) => it.verdict === "RE"),
      JE: whoHas((it) => it.verdict === "JE"),
      Je: whoHas((it) => it.verdict === "JE" || it.name.startsWith("Je ")),
      "wa 32-bit": whoHas((it) => it.hints[0]?.code === "overflow"),
      lukasz: named("Łukasz"), soren: named("Søren"), SØREN: named("Søren"), dorde: named("Đorđe"), isil: named("Işıl"),
      mueller: named("Müller"), muller: named("Müller"), "o'brien": named("O’Brien"), 太郎: named("太郎"),
      alarcon: [`${TWIN} (20270000)`, `${TWIN} (20270001)`],
      20270032: whoHas((it) => it.id === "20270032"),
    };
    for (const [query, expected] of Object.entries(searches)) {
      await page.getByRole("searchbox").fill(query);
      assert.ok(expected.length > 0, query);
      assert.deepEqual(await showing(page), expected, query);
    }
  }));

test("Back and a reload keep the search and the order", () =>
  visit("index.html", async (page) => {
    await page.getByRole("searchbox").fill("lukasz");
    await page.getByRole("button", { name: "Score" }).click();
    const chosen = await showing(page);
    assert.notDeepEqual(chosen, whoHas((it) => it.name.includes("Łukasz")));
    await page.locator(".students a:visible").first().click();
    await page.waitForURL(/students/);
    for (const step of ["goBack", "reload"]) {
      await page[step]();
      assert.equal(await page.getByRole("searchbox").inputValue(), "lukasz");
      assert.deepEqual(await showing(page), chosen);
      assert.deepEqual(await showing(page, ".grid"), [...chosen, ...chosen]);
    }
  }));

test("a cell of a further grid leads to its own case", () =>
  visit("index.html", async (page) => {
    await page.locator(".grid").nth(1).locator("tr", { hasText: overflowing.id }).locator("td.WA").first().click();
    await page.waitForURL(/students/);
    assert.match(await page.locator(":target").textContent(), /^large-05 /);
  }));

test("feedback's groups add up to the score, and an input keeps its first blank line", () =>
  visit(`feedback/${overflowing.id}.html`, async (page) => {
    assert.deepEqual((await page.locator(".groups tr").allInnerTexts()).map((it) => it.replace(/\s+/g, " ")), [
      "Group Passed Points",
      "public 1.5 for each case 18 of 20 27 / 30",
      "edge cases all or nothing 8 of 10 0 / 10",
      "large 2 for each case 26 of 30 52 / 60",
      "All groups 79 / 100",
    ]);
    assert.equal(await page.locator(".score b").innerText(), "79");
    const input = page.locator(".exhibit", { hasText: "Input" }).locator("pre");
    assert.equal(await input.textContent(), "\n3\n1 2 3\n");
    assert.ok((await input.locator("span").first().boundingBox()).height > 10);
  }));

test("several problems give each student a total, which waits for a missing score", async () => {
  const [first] = gradebook.problems;
  const second = { ...first, name: "more", title: "More", submissions: submissions.filter((it) => it !== overflowing) };
  const both = reportWith([first, second]);
  await both.visit("index.html", async (page) => {
    const cells = ({ id }) => page.locator(".sums tr", { hasText: id }).locator("td").allTextContents();
    assert.deepEqual(await cells(submissions.find((it) => it.verdict === "AC")), ["100", "100", "200 / 200"]);
    assert.deepEqual(await cells(overflowing), ["79", "–", "79 / 200"]);
    assert.deepEqual(await cells(submissions.find((it) => it.verdict === "JE")), ["no score", "no score", "none yet"]);
    await page.locator("#totals").getByRole("searchbox").fill("alarcon");
    assert.equal((await showing(page, ".sums")).length, 2);
  });
  await both.visit(`feedback/${overflowing.id}.html`, async (page) => {
    assert.match(await page.locator(".total").innerText(), /^Total\s+79 \/ 200\s+1 problem not handed in$/);
  });
});

for (const format of ["A4", "Letter"]) {
  test(`on ${format} paper the report holds every name and case in under 20 sheets`, () =>
    visit("index.html", async (page) => {
      const printed = await sheets(page, format);
      const whole = printed.join("");
      assert.ok(printed.length < 20, `${printed.length} sheets`);
      for (const { id, name, hints } of submissions) {
        // In the table, in both grids, and under a cause, even one that the screen shows closed.
        const times = 3 + hints.length + Number(whoHas((it) => it.verdict === "JE").includes(label({ id, name })));
        assert.equal(whole.split(id).length - 1, times, id);
        assert.ok(whole.includes(squeezed(name)) || whole.includes(squeezed(asDrawn(name))), name);
      }
      for (const { name } of cases) assert.ok(whole.includes(squeezed(name)), name);
      const withRows = printed.filter((sheet) => /\(2027\d{4}\)[A-Z]{2,3}\d+\/60/.test(sheet));
      const withGrid = printed.filter((sheet) => /[·W]{10}/.test(sheet));
      assert.ok(withRows.length > 2 && withRows.every((sheet) => sheet.includes("StudentVerdict")));
      assert.ok(withGrid.length > 2 && withGrid.every((sheet) => sheet.includes("%passed")));
    }, { colorScheme: "dark" }));
}

test("on paper a student's page has its closed sections and its long lines", () =>
  visit(`students/${overflowing.id}.html`, async (page) => {
    const whole = (await sheets(page)).join("");
    for (const text of [LONG_LINE, ...cases.map((it) => it.name)]) assert.ok(whole.includes(squeezed(text)), text);
  }));
