// A week with a teacher and two assistants who work at once. Each test goes on from the one before.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE, confirm, follow, isUsable, press, sees, site } from "./server.mjs";

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true, colorScheme: "dark" };
const CLASS = "/teacher/sum/";

const { folder, serve, visit, slipOf } = site("serve");
const read = (name) => readFileSync(`${folder}/${name}`, "utf8");
const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
write("sum.toml", `${read("sum.toml")}[[rubric]]\nname = "Style"\npoints = 20\n[[rubric]]\nname = "Design"\npoints = 10\n`);
write("roster.csv", "id,name,section\nada,Ada Example,A\nbo,Bo Example,A and B\ncy,Cy Example,B\ndi,Di Łukóva Example,B\neli,Eli Example,B\n");
write("course.toml", `title = "Programming 1"\nroster = "roster.csv"
[staff]
kim = { name = "Kim Example", role = "teacher" }
sam = { name = "Sam Example", role = "assistant" }
tao = { name = "Tao Example", role = "assistant" }
[[assignment]]\nproblem = "sum"\nmarks = "held"\ncounts = "last"\ndue = "${new Date(Date.now() + 86_400_000).toISOString()}"\n`);
await serve();

const open = (id, path, device = DESKTOP) => visit(path, slipOf(id), device);
const [kim, sam, tao, ada, cy] = [await open("kim", CLASS), await open("sam", CLASS), await open("tao", CLASS), await open("ada", "/", PHONE), await open("cy", "/")];
const right = read("right.c");
const wrong = right.replace("a + b", "a - b");
const workOf = (id) => `${CLASS}students/${id}.html`;
const shownId = (page) => page.url().match(/students\/(\w+)\.html/)?.[1];
const line = (page, number) => page.locator(`.numbered > [data-line="${number}"]`);
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Presses a key that leads to another page. */
const leaveBy = (page, key) => Promise.all([page.waitForEvent("load"), page.keyboard.press(key)]);

async function handIn(page, text) {
  await page.goto("/assignments/sum");
  await page.getByLabel("Source").fill(text);
  await press(page, "Hand in");
  await page.locator(".result").waitFor();
}

test("two assistants are sent to different students, and see all of one at once", async () => {
  await handIn(ada, wrong);
  await handIn(await open("bo", "/"), `// Two lines\n// more\n${wrong}`);
  await handIn(cy, right);
  await handIn(await open("di", "/"), `${right}${"// A long file\n".repeat(200)}`);
  await sees(kim, "4 left to mark");
  await isUsable(kim);
  await Promise.all([press(sam, "Next unmarked"), press(tao, "Next unmarked")]);
  assert.deepEqual([shownId(sam), shownId(tao)].sort(), ["ada", "bo"]);
  await kim.goto(workOf("ada"));
  await sees(kim, "is marking this student");
  await isUsable(kim);

  await kim.goto(workOf("di"));
  for (const part of [line(kim, 1), kim.locator(".result"), kim.getByRole("button", { name: "Save and next" }), kim.getByLabel("What to say"), kim.locator(".keys")]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= DESKTOP.viewport.height, `${part} is on the screen`);
  }
  await kim.keyboard.press("End");
  await kim.waitForFunction(() => document.querySelector(".code .pane").scrollTop > 1000);
});

test("a comment is written by a click, given to all who fail alike, and reused by keyboard", async () => {
  await sam.goto(workOf("ada"));
  await sam.getByLabel("Style").fill("18");
  await line(sam, 6).click();
  await sam.keyboard.type(`Check the sign ${HOSTILE}`);
  await sam.getByLabel("Points, with").fill("-2");
  await leaveBy(sam, "Control+Enter");
  await sees(sam, HOSTILE, ".on-line.comment");
  await sees(sam, "makes 16");
  await isUsable(sam);

  await follow(sam, "Give to all who fail alike");
  await sam.waitForFunction(() => !document.querySelector("#unexplained .warning"));
  await sam.reload();
  assert.equal(await sam.getByLabel("Line of bo").inputValue(), "8");
  assert.equal(await sam.getByRole("checkbox").count(), 1);
  await isUsable(sam);
  await tao.goto(workOf("bo"));
  await tao.getByLabel("Design").fill("7");
  await press(sam, "Give it to those who are ticked");
  await sees(tao, "Check the sign", '[data-line="8"] ~ .on-line.comment');
  await tao.keyboard.type(".5");
  assert.equal(await tao.getByLabel("Design").inputValue(), "7.5");

  for (const key of ["Escape", "c", "5", "Tab", "ArrowDown"]) await tao.keyboard.press(key);
  await leaveBy(tao, "Control+Enter");
  await sees(tao, "-4 from comments");
  assert.equal(await tao.getByLabel("Design").inputValue(), "7.5");
});

test("marks that are not saved are not left unasked, and the keys go through the class", async () => {
  for (const key of ["n", "j", "k"]) await tao.keyboard.press(key);
  assert.equal(tao.trouble.splice(0).filter((it) => it.includes("is not saved")).length, 3);
  assert.equal(shownId(tao), "bo");

  async function markAndGoOn(page) {
    await page.keyboard.press("f");
    await leaveBy(page, "Control+Enter");
    return shownId(page);
  }
  assert.deepEqual((await Promise.all([sam, tao].map(markAndGoOn))).sort(), ["cy", "di"]);
  assert.deepEqual(await Promise.all([sam, tao].map(markAndGoOn)), [undefined, undefined]);
  await sees(sam, "Nothing left to mark");
  await ada.reload();
  assert.ok(!(await ada.content()).includes("Check the sign"));
  assert.deepEqual(await ada.locator(".by-hand td").allTextContents(), ["not yet / 20", "not yet / 10"]);
});

test("a comment is edited for all, and a colleague's edit is replaced only after it is seen", async () => {
  for (const page of [sam, tao]) await page.goto(`${CLASS}comments`);
  await sam.getByLabel("Points, with").fill("-1");
  await tao.getByLabel("Comment 1").fill("Tao's words");
  await press(tao, "Save for all who have it");
  await sam.reload();
  await click(sam, "Save for all who have it");
  await sees(sam, "Tao's words", "[role=alert]");
  await isUsable(sam);
  await sam.getByLabel("Replace it with mine").check();
  await press(sam, "Save for all who have it");
  await kim.goto(workOf("bo"));
  await sees(kim, "makes 18");
});

test("drafts follow a replaced hand-in, and comments stay with theirs", async () => {
  await sam.goto(workOf("cy"));
  await line(sam, 3).click();
  await sam.keyboard.type("On the first");
  await press(sam, "Add");
  await sam.getByLabel("Style").fill("11");
  await line(sam, 1).click();
  await sam.keyboard.type("Half written");
  await handIn(cy, `// Second work\n${right}`);
  await follow(sam, "Show the hand-in that counts");
  await sees(sam, "You typed this for another hand-in", "#marks");
  await sees(sam, "which no longer counts");
  await press(sam, "Add");
  await sees(sam, "Half written", '[data-line="1"] + .on-line');
  await press(sam, "Discard");
  assert.equal(await sam.getByLabel("Style").inputValue(), "20");
  await press(sam, "Save the marks");
  await sees(sam, "130", ".score");
});

test("a half-written answer outlives a new request and a colleague's answer", async () => {
  for (const page of [sam, tao]) await page.goto("/requests");
  await ada.getByLabel("Your question").fill(`Why? ${HOSTILE}`);
  await press(ada, "Ask a question");
  await sam.getByLabel("Answer").fill("Half");
  await cy.getByLabel("Your question").fill("My style, please");
  await press(cy, "Ask for a second look");
  await sees(sam, "My style, please");
  await sam.keyboard.type(" an");
  await tao.locator("#answer-1").fill("Read line 6");
  await Promise.all([tao.waitForEvent("load"), tao.locator("#request-1").getByRole("button", { name: "Send" }).click()]);
  await sees(sam, "A colleague was first", "#request-1");
  await sam.keyboard.type(" answer");
  assert.equal(await sam.locator("#answer-1").inputValue(), "Half an answer");
  await isUsable(sam);
  await press(sam, "Discard mine");
  assert.equal(await sam.locator(".request").count(), 1);
  await sees(ada, "Read line 6", "#requests");
});

test("a name is found with its accents or without", async () => {
  await kim.goto("/teacher");
  for (const typed of ["lukova", "ŁUKÓ di", "luko\u0301va"]) {
    await kim.getByLabel("Search by").fill(typed);
    assert.deepEqual(await kim.locator("tr[data-text]:visible").evaluateAll((rows) => rows.map((it) => it.dataset.text)), ["di Di Łukóva Example B"]);
  }
});

test("a section gets an extension, a notebook is handed in for a student, and the extension is undone", async () => {
  await kim.goto("/teacher");
  await kim.getByText("Give an extension").click();
  await kim.getByLabel("Search by").fill("A");
  await click(kim, "Tick all who are shown");
  await kim.getByLabel("Extension").fill("2d");

  const cell = (source) => ({ cell_type: "code", source, metadata: {}, outputs: [] });
  const notebook = { nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [cell("a, b = input().split()"), cell("t = int(a) + int(b)\nprint(t)")] };
  await tao.goto(workOf("eli"));
  await isUsable(tao);
  await tao.getByLabel("Their files").setInputFiles(file("lab.ipynb", JSON.stringify(notebook)));
  await press(tao, "Hand it in");
  await kim.locator("#students tr", { hasText: /Eli.*before marks/s }).waitFor({ state: "attached" });
  await sees(kim, "2 ticked");
  await press(kim, "Give it");
  await isUsable(kim);

  await tao.goto(workOf("eli"));
  await sees(tao, "Accepted", "#runs");
  await tao.reload();
  await line(tao, "2:1").click();
  assert.equal(await tao.getByLabel("Line", { exact: true }).inputValue(), "2:1");
  await tao.keyboard.type("Name it total");
  await press(tao, "Add");
  await sees(tao, "Name it total", '[data-line="2:1"] + .on-line');

  const bo = await open("bo", "/");
  await sees(bo, "(extended)");
  await cy.goto("/");
  assert.ok(await cy.getByText("(extended)").isHidden());
  await kim.goto("/history");
  await isUsable(kim);
  const undo = await kim.locator(".entry", { hasText: "Extension" }).getByRole("button").getAttribute("aria-label");
  await confirm(kim, undo);
  await sees(kim, "undone by");
  await bo.getByText("(extended)").waitFor({ state: "hidden" });
});

test("a student sees released marks and comments without a reload", async () => {
  await ada.evaluate(() => (window.neverReloaded = true));
  await kim.goto(CLASS);
  await confirm(kim, "Release the marks");
  await sees(ada, HOSTILE, ".on-line.comment");
  assert.equal(await ada.locator(".score b").textContent(), "27");
  assert.ok(await ada.evaluate(() => window.neverReloaded));
  await isUsable(ada);
});

test("the staff's pages fit a phone, and none has raised trouble", async () => {
  const phone = await open("kim", "/", PHONE);
  for (const path of ["/", workOf("ada"), `${CLASS}alike?student=ada&comment=1`, `${CLASS}comments`, "/requests", "/history", "/teacher"]) {
    await phone.goto(path);
    await isUsable(phone);
  }
  // The browser logs the edit that was refused as a conflict.
  assert.deepEqual([kim, sam, tao, ada, cy, phone].flatMap((it) => it.trouble).filter((it) => !it.includes("409")), []);
});
