// A student writes, tries and hands in with nothing but a browser, and loses nothing.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HIDDEN_INPUT, HOSTILE, follow, isUsable, press, sees, site } from "./server.mjs";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
};
const SUM = "/assignments/sum";
const STUDENTS = ["desktop", "phone", "keys", "tabs", "network", "plain", "slow", "stalled", "failed", "back", "drop", "closed"];

const { folder, serve, visit, slipOf } = site("serve");
const read = (name) => readFileSync(`${folder}/${name}`, "utf8");
const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
write("course.toml", 'title = "Programming 1"\nroster = "roster.csv"\n[[assignment]]\nproblem = "sum"\nattempts = 5\n');
write("roster.csv", `id,name\n${STUDENTS.map((id) => `${id},Ada Example\n`).join("")}`);
write("main.c", read("broken.c"));
write("bounds.h", "#define MOST 100\n");
write("sum.toml", `starter = "main.c"\nprovide = ["bounds.h"]\n${read("sum.toml")}`);
await serve();
const open = (id, device) => visit(SUM, slipOf(id), device);
const right = read("right.c");
const wrong = right.replace("a + b", "a - b");
const code = (page) => page.getByLabel("Source of");
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const saved = (page) => sees(page, "Draft saved");

/** Presses a button that asks, and answers it. */
async function answer(page, name, text) {
  page.removeAllListeners("dialog").once("dialog", (dialog) => dialog.accept(text));
  await click(page, name);
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`from the starter to full marks on a ${name}`, async () => {
    await isUsable(await visit("/sign-in", undefined, device));
    const ada = await open(name, device);
    assert.equal(await code(ada).inputValue(), read("main.c"));
    assert.equal(await code(ada).evaluate((it) => getComputedStyle(it).fontSize), device.isMobile ? "16px" : "14px");
    await click(ada, "bounds.h (read only)");
    assert.equal(await code(ada).inputValue(), read("bounds.h"));
    assert.ok(!(await code(ada).isEditable()));
    await click(ada, "main.c");

    await click(ada, "Try");
    await sees(ada, "main.c, line 1:", "#marks");
    await isUsable(ada);
    await code(ada).fill(`// ${HOSTILE}\n${read("main.c")}`);
    await ada.getByRole("button", { name: "main.c, line 2:" }).click();
    assert.equal(await code(ada).evaluate((it) => it.selectionStart), HOSTILE.length + 4);
    await code(ada).fill(wrong);
    assert.equal(await ada.locator("#bands div").count(), 0);
    assert.equal(await ada.locator("#numbers").textContent(), "1\n2\n3\n4\n5\n6\n7\n8\n9");

    await ada.locator("summary", { hasText: "Your own input" }).click();
    await ada.getByLabel("Your own input").fill("5000 679");
    await click(ada, "Run on this input");
    await sees(ada, "4321", "#try-result");
    await click(ada, "Try");
    await sees(ada, "It passes 0 of", "#try-result");
    await sees(ada, "0 of 5 used");
    assert.ok(!(await ada.content()).includes(HIDDEN_INPUT));
    await isUsable(ada);

    await press(ada, "Hand in");
    await sees(ada, "makes every public case pass");
    await isUsable(ada);
    await follow(ada, "Try again");
    await sees(ada, "main.c, line 6:", "#marks");
    assert.equal(await code(ada).inputValue(), wrong);
    await code(ada).fill('#include "lib/all.h"\n');
    await answer(ada, "Add a file", "spare.h");
    await answer(ada, "Remove");
    await answer(ada, "Add a file", "al.h");
    await code(ada).fill(right);
    await answer(ada, "Rename", "lib/all.h");
    await sees(ada, "main.c, lib/all.h", "#to-send");
    await press(ada, "Hand in");
    await sees(ada, "100", ".score");

    await ada.goto("/");
    await isUsable(ada);
    await ada.goto(SUM);
    await code(ada).fill("// more to come");
    await saved(ada);
    await follow(ada, "Compare two attempts");
    await sees(ada, "a - b", ".changes .removed");
    await isUsable(ada);
    await follow(ada, "Go on from attempt 1");
    await sees(ada, "changes that you have not handed in");
    assert.equal(await code(ada).inputValue(), "// more to come");
    await click(ada, "Replace it with attempt 1");
    await saved(ada);
    await ada.reload();
    assert.equal(await code(ada).inputValue(), wrong);
    assert.deepEqual(ada.trouble, []);
  });
}

test("the keyboard indents, undoes, and is never trapped", async () => {
  const ada = await open("keys");
  const isInEditor = () => code(ada).evaluate((it) => it === document.activeElement);
  await ada.getByRole("button", { name: "bounds.h" }).focus();
  await ada.keyboard.press("Tab");
  assert.ok(await isInEditor());
  await ada.keyboard.press("Tab");
  assert.ok(!(await isInEditor()));

  await code(ada).fill("");
  await ada.keyboard.type("if (a) {\nb;\n}");
  const typed = "if (a) {\n    b;\n}";
  assert.equal(await code(ada).inputValue(), typed);
  await ada.keyboard.press("ControlOrMeta+a");
  await ada.keyboard.press("Tab");
  assert.equal(await code(ada).inputValue(), "    if (a) {\n        b;\n    }");
  await ada.keyboard.press("Shift+Tab");
  assert.equal(await code(ada).inputValue(), typed);
  await ada.keyboard.press("ControlOrMeta+z");
  assert.match(await code(ada).inputValue(), /^ {4}if/);
  await ada.keyboard.press("Escape");
  await ada.keyboard.press("Tab");
  assert.ok(!(await isInEditor()));

  await code(ada).fill("print(sum(map(int, input().split())))");
  await ada.getByLabel("Language").selectOption("python");
  await sees(ada, "main.py", "#to-send");
  await code(ada).press("Control+Enter");
  await sees(ada, "AC", "#try-result");
});

test("two tabs do not overwrite each other unseen", async () => {
  const [one, other] = [await open("tabs"), await open("tabs")];
  await code(one).fill("// one");
  await saved(one);
  await code(other).fill("// other");
  await sees(other, "has saved a different draft");
  await other.reload();
  await other.getByText("The other draft").click();
  assert.equal(await other.getByLabel("The other main.c").inputValue(), "// one");
  await isUsable(other);
  await click(other, "Keep this one");
  await saved(other);
  await code(one).fill("// one again");
  await click(one, "Take the other");
  assert.equal(await code(one).inputValue(), "// other");
});

test("nothing typed is lost to a reload, a lost reply, a dead network or an expired session", async () => {
  const ada = await open("network");
  const elsewhere = async () => code(await open("network")).inputValue();
  await code(ada).fill("// reloaded at once");
  await ada.reload();
  assert.equal(await code(ada).inputValue(), "// reloaded at once");

  await ada.route("**/draft", (route) => route.fetch().then(() => route.abort()));
  await code(ada).fill("// its reply is lost");
  await sees(ada, "Your draft is not saved");
  await ada.unrouteAll({ behavior: "wait" });
  await ada.context().setOffline(true);
  await code(ada).fill("// offline");
  await click(ada, "Try");
  await sees(ada, "The try did not get through");
  await ada.context().setOffline(false);
  await saved(ada);
  assert.equal(await elsewhere(), "// offline");

  await ada.context().clearCookies();
  await code(ada).fill("// signed out");
  await ada.reload();
  await ada.getByLabel("Id").fill("network");
  await ada.getByLabel("Password").fill(slipOf("network").password);
  await press(ada, "Sign in");
  await saved(ada);
  assert.equal(await elsewhere(), "// signed out");
});

test("dropped files are handed in, in place of the editor's", async () => {
  const ada = await open("drop");
  const dataTransfer = await ada.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "mine.c"));
    return transfer;
  }, right);
  await code(ada).dispatchEvent("drop", { dataTransfer });
  await sees(ada, "mine.c, and nothing from the editor");
  await press(ada, "Hand in");
  await sees(ada, "100", ".score");
  await ada.goto(SUM);
  assert.equal(await ada.getByLabel("Source of mine.c").inputValue(), right);
});

test("without scripts, pasted text is tried and handed in", async () => {
  const ada = await open("plain", { javaScriptEnabled: false });
  const box = ada.getByLabel("Source");
  await box.fill(right);
  await press(ada, "Try");
  await sees(ada, "AC", "#try-result");
  assert.equal(await box.inputValue(), right);
  await press(ada, "Hand in");
  await sees(ada, "main.c", "#receipt");
});

/** Reloads with the clock stopped and the scripts on their way. Gives what lets them arrive. */
async function reloadSlowly(page) {
  let release;
  const released = new Promise((done) => (release = done));
  await page.route("**/static/page.js", (route) => released.then(() => route.fallback()), { times: 1 });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.reload({ waitUntil: "commit" });
  await page.locator("#send .primary").waitFor({ state: "attached" });
  return () => Promise.all([page.waitForEvent("load"), page.clock.resume(), release()]);
}

test("on a slow network, the form waits for its scripts", async () => {
  const ada = await open("slow");
  const arrive = await reloadSlowly(ada);
  await sees(ada, "0 of 5 used");
  assert.equal(await ada.locator("#send :is(textarea, input, button):visible").count(), 0);
  await arrive();
  await code(ada).fill(right);
  await saved(ada);
});

test("scripts that stall keep nobody from the form, and lose nothing when they come", async () => {
  const ada = await open("stalled");
  await ada.locator("summary", { hasText: "Your own input" }).click();
  await ada.getByLabel("Your own input").fill("1 1");
  const arrive = await reloadSlowly(ada);
  await ada.clock.fastForward(10_000);
  await ada.getByLabel("Source", { exact: true }).fill(right);
  await ada.locator("summary", { hasText: "Your own input" }).click();
  await ada.getByLabel("Your own input").fill("2 2");
  await arrive();
  await ada.reload();
  assert.equal(await ada.getByLabel("Your own input").inputValue(), "2 2");
  await press(ada, "Hand in");
  await sees(ada, "100", ".score");
});

test("when the editor fails to load, a try hands nothing in, and what was tried is not swapped", async () => {
  const ada = await open("failed");
  const box = ada.getByLabel("Source", { exact: true });
  async function openWithoutEditor() {
    await ada.route("**/static/editor.js", (route) => route.abort(), { times: 1 });
    await ada.goto(SUM);
  }
  await openWithoutEditor();
  await ada.getByLabel("choose files").setInputFiles(`${folder}/right.c`);
  await press(ada, "Try");
  await sees(ada, "Choose them again");
  assert.equal(await box.inputValue(), "");

  await openWithoutEditor();
  await box.fill(right);
  await press(ada, "Try");
  await sees(ada, "AC", "#try-result");
  await sees(ada, "0 of 5 used");
  await ada.reload();
  assert.equal(await box.inputValue(), right);
  await press(ada, "Hand in");
  await sees(ada, "100", ".score");
  await ada.goto(SUM);
  assert.equal(await code(ada).inputValue(), right);
});

test("going back brings no chosen file in place of what is listed", async () => {
  const ada = await open("back");
  await ada.getByLabel("choose files").setInputFiles(`${folder}/right.c`);
  await ada.goto("/");
  await ada.goBack();
  await sees(ada, "main.c", "#to-send");
  await press(ada, "Hand in");
  await sees(ada, "main.c", "#receipt");
});

// The last, since it closes the assignment for all.
test("tries end when the assignment closes, by button and by key", async () => {
  const ada = await open("closed");
  await code(ada).fill(right);
  await sees(ada, "Ctrl+Enter tries", "#keys");
  write("course.toml", `${read("course.toml")}closes = "2020-01-01T00:00:00Z"\n`);
  await sees(ada, "Tries ended when the assignment closed");
  assert.ok(await ada.getByRole("button", { name: "Try", exact: true }).isDisabled());
  assert.doesNotMatch(await ada.locator("#keys").textContent(), /Ctrl/);
  await code(ada).press("Control+Enter");
  assert.equal(await ada.locator("#tried").textContent(), "");
  assert.equal(await code(ada).inputValue(), right);
});
