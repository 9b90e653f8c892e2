// A student's week and a teacher's, on a desktop and on a phone.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HIDDEN_INPUT, HOSTILE, confirm, follow, press, sees, site } from "./server.mjs";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true },
};
const HOUR = 3_600_000;

async function course(device, dueInHours, problemExtras = "") {
  const { folder, serve, visit, slipOf, ...rest } = site("serve");
  const read = (name) => readFileSync(`${folder}/${name}`, "utf8");
  const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
  const at = (hours) => `"${new Date(Date.now() + hours * HOUR).toISOString()}"`;
  const setDates = (due, closes) => write("course.toml", `title = "Programming 1"\nroster = "roster.csv"\nlate.per_day = 10
    [[assignment]]\nproblem = "sum"\nattempts = 5\ndue = ${at(due)}\ncloses = ${at(closes)}\n`);
  setDates(dueInHours, 48);
  write("roster.csv", `id,name\nada,Ada Example\nbo,${HOSTILE}\ncy,Cy Example\n`);
  write("sum.toml", `starter = "broken.c"\n${read("sum.toml")}${problemExtras}`);
  write("sum/line.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="40"><path d="M0 20h900" style="stroke:teal"/></svg>');
  appendFileSync(`${folder}/sum/statement.md`, "\nHere $a, b < 10^{10}$, and $$s = \\frac{2a + 2b}{2}$$\n\n![A number line](line.svg)\n");
  await serve();
  return { folder, read, write, setDates, serve, open: (path, id) => visit(path, slipOf(id), device), ...rest };
}

async function fits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, page.url());
}

async function handIn(page, text) {
  await page.goto("/assignments/sum");
  await page.getByLabel("Source").fill(text);
  await press(page, "Hand in");
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFileSync(await download.path(), "latin1");
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`a student's week on a ${name}`, async () => {
    const { folder, read, open, setDates, kill, serve } = await course(device, 24);
    const ada = await open("/", "ada");
    await fits(ada);
    await follow(ada, "Adding Up");
    await sees(ada, "<script>alert(1)</script>");
    await ada.waitForFunction(() => document.querySelector(".statement img")?.naturalWidth === 900);
    const [above, below] = await Promise.all([0, 1].map((it) => ada.locator("mfrac > *").nth(it).boundingBox()));
    assert.ok(above.y + above.height <= below.y, "the fraction is set as one");
    assert.match(await downloaded(ada, "Download the starter"), /broken\.c/);
    await fits(ada);

    // What is typed outlives a reload and a dead server.
    const wrong = read("right.c").replace("a + b", "a - b");
    await ada.getByLabel("Source").fill(wrong);
    await ada.reload();
    assert.deepEqual(ada.trouble, []);
    await kill();
    await ada.getByRole("button", { name: "Hand in" }).click();
    await sees(ada, "What you typed is still here");
    await serve();
    await ada.getByLabel("choose files").setInputFiles(`${folder}/right.c`);
    await sees(ada, "right.c, and nothing from the editor");
    await ada.getByRole("button", { name: "Remove the chosen" }).click();
    assert.equal(await ada.getByLabel("Source").inputValue(), wrong);
    await press(ada, "Hand in");
    ada.trouble.length = 0;

    await ada.evaluate(() => (window.neverReloaded = true));
    await sees(ada, "attempt 1 of 5", "#receipt");
    await sees(ada, "a - b", ".lines .meant");
    await sees(ada, "hidden case 1");
    assert.ok(await ada.evaluate(() => window.neverReloaded));
    assert.ok(!(await ada.content()).includes(HIDDEN_INPUT));
    await fits(ada);

    await follow(ada, "Try again");
    assert.equal(await ada.getByLabel("Source").inputValue(), wrong);
    const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await ada.getByLabel("choose files").setInputFiles([file("main.c", '#include "all.h"\n'), file("all.h", read("right.c"))]);
    await press(ada, "Hand in");
    await sees(ada, "100", ".score");
    assert.equal(await downloaded(ada, "all.h"), read("right.c"));

    await ada.goto("/assignments/sum");
    setDates(-2, -1);
    await sees(ada, "This assignment closed on");
    assert.ok(await ada.getByRole("button", { name: "Hand in" }).isHidden());
    await follow(ada, undefined, "#runs li:last-child");
    await sees(ada, HIDDEN_INPUT, ".failure");
    await fits(ada);
    assert.deepEqual(ada.trouble, []);
  });

  test(`a teacher's week on a ${name}`, async () => {
    const { read, write, open, seedjudge } = await course(device, -1, '[[rubric]]\nname = "Style"\npoints = 20\n');
    const [teacher, ada, bo] = [await open("/", "teacher"), await open("/", "ada"), await open("/", "bo")];
    await fits(teacher);
    await follow(teacher, "Adding Up");
    await sees(teacher, "Nothing has been handed in yet");
    await handIn(ada, read("narrow.c"));
    await sees(teacher, "32-bit", ".students");

    // The report is replaced under a search that is being typed.
    await teacher.getByLabel("Search the students").fill("Ex");
    await handIn(bo, read("right.c"));
    await sees(teacher, "1 of 2", "output");
    await teacher.keyboard.type("tra");
    assert.equal(await teacher.getByLabel("Search the students").inputValue(), "Extra");
    await teacher.getByLabel("Search the students").fill("");
    await sees(teacher, HOSTILE, ".students");
    await fits(teacher);

    await follow(teacher, "Ada Example", ".students");
    await sees(teacher, HIDDEN_INPUT, ".failure");
    await sees(ada, "late by 1 h");
    await teacher.getByLabel("Style").fill("15");
    await teacher.getByLabel("Comment").fill(HOSTILE);
    await teacher.getByLabel("Extension").fill("1d");
    await press(teacher, "Save time and attempts");
    await press(teacher, "Save the marks");
    await sees(ada, HOSTILE, "#feedback");
    assert.ok(await ada.getByText("late by").isHidden());
    await fits(teacher);

    await follow(teacher, "the class");
    await follow(teacher, "Cy Example");
    await teacher.getByLabel("Score").fill("60");
    await teacher.getByLabel("Reason").fill("Oral exam");
    await press(teacher, "Save the override");

    write("sum/hidden/billions.in", "40 2\n");
    write("sum/hidden/billions.out", "42\n");
    await follow(teacher, "the class");
    assert.deepEqual(teacher.trouble, []);
    await confirm(teacher, "Regrade");
    await sees(teacher, "Regrading moved the raw score of 1 hand-in");
    await sees(ada, "115", ".score");

    await follow(teacher, "Similar work");
    await sees(teacher, "too small to tell");
    await teacher.goBack();
    await follow(teacher, "Fill the LMS's sheet");
    const canvas = "Student,ID,SIS Login ID,Section,Sum (7)\nPoints Possible,,,,12.00\nAda,1,ada,A,\nBo,2,bo,A,\nCy,3,cy,A,\n";
    await teacher.getByLabel("Canvas").setInputFiles({ name: "grades.csv", mimeType: "text/csv", buffer: Buffer.from(canvas) });
    await press(teacher, "Fill it");
    await sees(teacher, "for lack of a score: bo");
    assert.match(await downloaded(teacher, "grades-graded.csv"), /ada,A,11\.50\nBo,2,bo,A,\nCy,3,cy,A,6\.00/);
    await fits(teacher);
    await follow(teacher, "Students");
    await sees(teacher, "115", "#students");
    await fits(teacher);

    seedjudge("course", "export", ".");
    const grades = JSON.parse(read("export/grades/gradebook.json")).problems[0].submissions;
    assert.deepEqual(grades.map((grade) => grade.score), [115, null, 60]);
    assert.deepEqual([...teacher.trouble, ...ada.trouble, ...bo.trouble], []);
  });
}
