// A form that does not get through says why, and a statement is drawn whole.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { press, sees, site } from "./server.mjs";

const { folder, serve, visit, seedjudge } = site("contest", "serve");
writeFileSync(
  `${folder}/contest.toml`,
  `title = "Cup"\nstart = ${new Date(Date.now() - 60_000).toISOString()}\nduration = "4h"
   [problems]\nA = "sum.toml"\n[teams]\nada = "Ada"\n`,
);
appendFileSync(`${folder}/sum/statement.md`, "\nThere are ${n \\choose 2} \\over 3$ ways.[^send]\n\n[^send]: Or fewer.\n");
const slips = JSON.parse(seedjudge("contest", "passwords", ".", "--json", "-"));
await serve();
const open = (path, id = "ada") => visit(path, slips.find((slip) => slip.id === id));
const submit = (page) => page.getByRole("button", { name: "Submit" }).click();
const right = readFileSync(`${folder}/right.c`, "utf8");

test("a file that was saved again or removed after it was chosen is named, and can be chosen again", async () => {
  const [ada, file] = [await open("/problems/A"), `${folder}/mine.c`];
  for (const change of [() => writeFileSync(file, right), () => rmSync(file)]) {
    writeFileSync(file, "int unfinished;");
    utimesSync(file, 1e9, 1e9);
    await ada.getByLabel("choose a file").setInputFiles(file);
    assert.equal(await ada.getByRole("alert").count(), 0);
    change();
    await submit(ada);
    await sees(ada, "mine.c changed or moved after you chose it");
  }
  writeFileSync(file, right);
  await ada.getByLabel("choose a file").setInputFiles(file);
  await press(ada, "Submit");
  await sees(ada, "accepted");
});

test("a file of 40 MiB is refused as it is chosen, and by the server if it is sent anyway", async () => {
  const [ada, file] = [await open("/problems/A"), `${folder}/video.c`];
  writeFileSync(file, Buffer.alloc(40 << 20, " "));
  await ada.getByLabel("choose a file").setInputFiles(file);
  await sees(ada, "video.c: 40 MiB is over the limit of 256 KiB");
  await Promise.all([ada.waitForEvent("load"), ada.locator("#send").evaluate((form) => form.submit())]);
  await sees(ada, "video.c is over the limit of 256 KiB");
});

test("a server that hangs, a proxy's error and a lost network are told apart", async () => {
  const ada = await open("/problems/A");
  await ada.clock.install();
  await ada.reload();
  await ada.getByLabel("Source").fill(right);
  await ada.route("/problems/A", () => {});
  await submit(ada);
  await ada.clock.fastForward(5000);
  await sees(ada, "Still waiting for the server");
  await ada.clock.fastForward(70_000);
  await sees(ada, "The server did not answer within 70 s");
  assert.equal(await ada.getByText("Still waiting").count(), 0);
  await sees(ada, "The server is not answering", "body");

  for (const [status, cause] of [[413, "too large for the proxy"], [502, "error 502"]]) {
    await ada.route("/problems/A", (route) => (route.request().method() === "POST" ? route.fulfill({ status }) : route.continue()));
    await submit(ada);
    await sees(ada, cause);
  }
  await ada.unrouteAll({ behavior: "ignoreErrors" });
  await ada.context().setOffline(true);
  await submit(ada);
  await sees(ada, "This device is offline");
  assert.equal(await ada.getByLabel("Source").inputValue(), right);
});

test("a question whose reply was lost is asked once, even after a reload", async () => {
  const ada = await open("/messages");
  await ada.getByLabel("Message").fill("Can they be negative?");
  const loseReply = async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    await route.fetch();
    await route.abort();
  };
  await ada.route("/messages", loseReply);
  await ada.getByRole("button", { name: "Ask" }).click();
  await sees(ada, "The server did not answer");
  await ada.unrouteAll({ behavior: "ignoreErrors" });
  await ada.reload();
  await press(ada, "Ask");
  assert.equal(await ada.locator(".message").count(), 1);
});

test("a statement's footnote and its plain TeX are drawn", async () => {
  const ada = await open("/problems/A");
  assert.equal(await ada.locator(".statement mfrac mfrac").count(), 1);
  await ada.locator(".footnote-reference a").click();
  assert.match(await ada.locator(":target").textContent(), /Or fewer/);
  assert.deepEqual(ada.trouble, []);
});
