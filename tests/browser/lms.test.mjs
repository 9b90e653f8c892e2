// A course as a tool of Open edX's LTI code, which others wrote. Each test goes on from the one before.
// LMS_PYTHON names a Python that has lms/requirements.txt. The people are invented.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { checkout, launch, scratchFolder } from "./launch.mjs";
import { isUsable, press, sees, site } from "./server.mjs";

const DESKTOP = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
const PATIENCE_MS = 30_000;
assert.ok(process.env.LMS_PYTHON, "set LMS_PYTHON to a Python that has tests/browser/lms/requirements.txt");

const { folder, serve, slipOf, kill, seedjudge } = site("serve");
const read = (name) => readFileSync(`${folder}/${name}`, "utf8");
const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
write("again.toml", read("sum.toml").replace("Adding Up", "Adding Again"));
write("roster.csv", `id,name,email
s1,Ada Quill,ada@example.edu
s2,"Nunez, Bo",
s3,Cy Marsh,
s4,Alex Chen,
s5,Di Elsewhere,
`);
write("course.toml", 'title = "Programming 1"\nroster = "roster.csv"\n[[assignment]]\nproblem = "sum"\n[[assignment]]\nproblem = "again"\n');

// To a browser, localhost and 127.0.0.1 are two sites.
const TOOL = `http://localhost:${(await serve()).port}`;
await kill();
const printed = seedjudge("course", "lms", ".", "--url", TOOL).toString();
await serve("--url", TOOL);
const platform = await startLms(["Login initiation", "Redirect", "Deep linking", "Public keyset"].map((name) => printed.match(RegExp(`${name}.*?(http\\S+)`))[1]));
const LMS = platform.issuer;

const browser = await launch();
const [kim, ada, bo] = [await person(DESKTOP), await person(PHONE), await person(DESKTOP)];
const teacher = await person(DESKTOP);
const { password } = slipOf("teacher");

/** Gives the values for `[lms]`. The LMS ends with its input, and so with this process. */
async function startLms(addresses) {
  const words = ["-B", `${checkout}/tests/browser/lms/host.py`, `${scratchFolder()}/lms.db`, ...addresses];
  const host = spawn(process.env.LMS_PYTHON, words, { stdio: ["pipe", "pipe", "inherit"] });
  after(() => host.kill());
  for await (const line of createInterface(host.stdout)) return JSON.parse(line);
  throw new Error("the LMS did not start");
}

/** A context of its own is incognito, where Chromium blocks third-party cookies. */
async function person(device) {
  return (await browser.newContext({ baseURL: TOOL, ...device })).newPage();
}

/** Shows `address` in a frame on a page of the LMS. */
async function framed(page, address) {
  await page.goto(LMS);
  await page.evaluate((src) => {
    const frame = Object.assign(document.createElement("iframe"), { src, name: "tool", style: "display: block; width: 100%; height: 500px; border: 0" });
    return new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  }, address);
  return page.frame("tool");
}

const start = (user, purpose, block) => `${LMS}/start/${user}/${purpose}/${block}`;
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const accountOf = (page) => page.locator("body").getAttribute("data-account");
const doubt = (address) => teacher.getByLabel(`${address}@example.edu`);

async function handIn(page, file) {
  await page.getByLabel("Source").fill(read(file));
  await press(page, "Hand in");
  await page.locator(".result").waitFor();
}

async function gradebookHas(block, expected) {
  const grades = async () => (await (await fetch(`${LMS}/gradebook`)).json())[block];
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end && !isDeepStrictEqual(await grades(), expected); ) await pause(100);
  assert.deepEqual(await grades(), expected);
}

test("the browser keeps a site's cookies from it in another site's frame", async () => {
  const address = `http://localhost:${new URL(LMS).port}/cookies`;
  for (const page of [kim, ada, bo]) {
    await page.goto(address);
    await page.evaluate(() => (document.cookie = "probe=1; SameSite=None; Secure"));
    await page.reload();
    assert.equal(await page.textContent("body"), "Cookies: ['probe']");
    assert.equal(await (await framed(page, address)).textContent("body"), "Cookies: []");
  }
});

test("the LMS is registered by its values, and students wait until the course is linked", async () => {
  await teacher.goto("/sign-in?next=/lms");
  await teacher.getByLabel("Id").fill("teacher");
  await teacher.getByLabel("Password").fill(password);
  await press(teacher, "Sign in");
  await teacher.getByText("For an LMS that asks for each value").click();
  await sees(teacher, `${TOOL}/lti/login`);
  await isUsable(teacher);

  appendFileSync(`${folder}/course.toml`, `[lms]\n${Object.entries(platform).map(([name, value]) => `${name} = "${value}"\n`).join("")}`);
  await sees(teacher, `Registered with ${LMS}`);
  await isUsable(teacher);
  await bo.goto(start("bnunez", "open", "week1"));
  await sees(bo, "Your teacher has not linked this course yet");
  await isUsable(bo);
});

test("a teacher links the course and picks assignments, all in a frame", async () => {
  let frame = await framed(kim, start("kim", "pick", "week1"));
  await sees(frame, "Programming 1, spring");
  await isUsable(frame);
  await frame.getByLabel("Password").fill("not the password");
  await click(frame, "Link the course");
  await frame.getByRole("alert").waitFor();
  await isUsable(frame);
  await frame.getByLabel("Password").fill(password);
  await click(frame, "Link the course");
  await sees(frame, "Adding Again");
  await isUsable(frame);
  await click(frame, "Choose Adding Up");
  await sees(frame, "successfully saved in the LMS", "body");

  frame = await framed(kim, start("kim", "pick", "week2"));
  await click(frame, "Choose Adding Again");
  await sees(frame, "successfully saved in the LMS", "body");
  await sees(teacher, "Linked to Programming 1, spring");
});

test("a student clicks in a frame, lands on the assignment in the account they had, and hands in", async () => {
  const frame = await framed(ada, start("ada", "open", "week1"));
  await sees(frame, "Open it");
  await isUsable(frame);
  const [tab] = await Promise.all([ada.context().waitForEvent("page"), frame.getByRole("link", { name: "Open it" }).click()]);
  await tab.waitForURL(`${TOOL}/assignments/sum`);
  assert.equal(await accountOf(tab), "s1");
  await handIn(tab, "narrow.c");
  await tab.close();
  // 50 of 100, in an activity that is worth 20.
  await gradebookHas("week1", { ada: 10 });
});

test("the roster arrives with its roles", async () => {
  await teacher.getByText("Who is who: 8 in the LMS").click();
  const rows = await teacher.locator("#people tbody tr").evaluateAll((all) => all.map((row) => [...row.cells].slice(0, 3).map((it) => it.textContent)));
  assert.deepEqual(rows, [
    ["Ada Quill ada@example.edu", "student", "s1 (the same id)"],
    ["Eli <b>Newcomer</b> eli@example.edu", "student", "eli@example.edu (made for them)"],
    ["Kim Example kim@example.edu", "teacher", "kim@example.edu (made for them)"],
    ["Sam Example sam@example.edu", "teacher", "sam@example.edu (made for them)"],
  ]);
  await sees(teacher, "No grade is sent for s5, who");
  await isUsable(teacher);
  await kim.goto(start("kim", "open", "week1"));
  await kim.waitForURL(`${TOOL}/teacher/sum/`);
});

test("a name alone joins nobody, and the teacher settles the plain doubts at once", async () => {
  await bo.goto(start("bnunez", "open", "week1"));
  await sees(bo, "a teacher has to say whether it is yours");
  await isUsable(bo);

  const chosen = () => Promise.all(["achen1", "achen2", "bnunez", "cmarsh"].map((it) => doubt(it).inputValue()));
  await doubt("cmarsh").selectOption("new");
  await click(teacher, "Fill in the obvious ones");
  assert.deepEqual(await chosen(), ["", "", "is s2", "new"], "namesakes, and what was chosen, are left alone");
  await teacher.setViewportSize(PHONE.viewport);
  await teacher.reload();
  await sees(teacher, "2 of 4 chosen");
  await doubt("cmarsh").selectOption("is s3");
  for (const it of ["achen1", "achen2"]) await doubt(it).selectOption("is s4");
  await click(teacher, "Join them");
  assert.match(await teacher.locator("select:focus").evaluate((it) => it.validationMessage), /chosen for someone else/);
  assert.deepEqual(await chosen(), ["is s4", "is s4", "is s2", "is s3"]);
  await isUsable(teacher);
  await doubt("achen2").selectOption("new");
  await press(teacher, "Join them");
  assert.equal(await teacher.locator("#doubts").count(), 0);
});

test("a launch in a new window needs no click, and a column is made for work that waits", async () => {
  await bo.goto(LMS);
  const [tab] = await Promise.all([bo.context().waitForEvent("page"), bo.evaluate((address) => void open(address), start("bnunez", "open", "week2"))]);
  await tab.waitForURL(`${TOOL}/assignments/again`);
  assert.equal(await accountOf(tab), "s2");
  await handIn(tab, "right.c");
  await tab.close();
  await sees(teacher, "Its link has no column");
  await isUsable(teacher);
  await gradebookHas("week2", {});
  await press(teacher, "Make one");
  await gradebookHas("week2", { bnunez: 5 });
});

test("an override changes the grade in the LMS", async () => {
  await kim.goto("/teacher/sum/students/s1.html");
  await kim.getByLabel("Score").fill("87");
  await kim.getByLabel("Reason").fill("Oral exam");
  await press(kim, "Save the override");
  await gradebookHas("week1", { ada: 17.4 });
  await teacher.getByText("Week 1, out of 20").click();
  await teacher.getByRole("row", { name: /Ada Quill.*arrived 17\.4 of 20/ }).waitFor();
  await isUsable(teacher);
  await teacher.emulateMedia({ colorScheme: "dark" });
  await teacher.getByText("Who is who").click();
  await isUsable(teacher);
});

test("a launch that is sent again is refused, in words that can be read in a frame", async () => {
  const [sent] = await Promise.all([ada.waitForRequest(`${TOOL}/lti/launch`), ada.goto(start("ada", "open", "week1"))]);
  await ada.waitForURL(`${TOOL}/assignments/sum`);
  const frame = await framed(ada, "about:blank");
  await ada.evaluate(([action, fields]) => {
    const form = Object.assign(document.createElement("form"), { action, method: "post", target: "tool", hidden: true });
    for (const [name, value] of new URLSearchParams(fields)) form.append(Object.assign(document.createElement("input"), { name, value }));
    document.body.appendChild(form).submit();
  }, [sent.url(), sent.postData()]);
  await sees(frame, "This sign-in has been used already");
  await isUsable(frame);
});

test("no other page can be framed", async () => {
  for (const path of ["/", "/sign-in", "/lms", "/assignments/sum", "/teacher/sum/", "/no-such-page"]) {
    const refused = kim.waitForEvent("requestfailed", (it) => it.url().startsWith(TOOL) && it.isNavigationRequest());
    await framed(kim, TOOL + path);
    assert.equal((await refused).failure().errorText, "net::ERR_BLOCKED_BY_RESPONSE", path);
  }
});
