// An entrant and a judge go through a contest, each in a browser of their own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { binary, checkout, launch, scratchFolder, watchForTrouble } from "./launch.mjs";

const HIDDEN_INPUT = "4000000007";
const HOSTILE = "<img src=x onerror=alert(1)>";
const MINUTE = 60_000;

const browser = await launch();
const cache = scratchFolder();

/** Four hours long and frozen after three, with its server running. */
async function contestAtMinute(minute, letters = "A") {
  const folder = scratchFolder();
  cpSync(`${checkout}/tests/fixtures/contest`, folder, { recursive: true });
  const options = { cwd: folder, env: { ...process.env, SEEDJUDGE_CACHE: cache }, stdio: ["ignore", "pipe", "ignore"] };
  const problems = [...letters].map((letter) => `${letter} = "sum.toml"\n`).join("");
  const setStart = (start) =>
    writeFileSync(
      `${folder}/contest.toml`,
      `title = "Cup"\nstart = ${new Date(start).toISOString()}\nduration = "4h"\nfreeze = "3h"
       [problems]\n${problems}[teams]\nada = "Ada"\nbo = "${HOSTILE}"\n`,
    );
  setStart(Date.now() - minute * MINUTE);
  const run = (...words) => execFileSync(binary, ["contest", ...words], options);
  const slips = JSON.parse(run("passwords", ".", "--json", "-"));
  let server;

  async function serve(port) {
    server = spawn(binary, ["contest", "serve", ".", "--port", port], options);
    for await (const line of createInterface(server.stdout)) {
      if (line.startsWith("Listening on ")) return new URL(line.split(" ")[2]);
    }
    throw new Error("the server did not start");
  }
  after(() => server.kill("SIGKILL"));
  const url = await serve("0");

  async function open(path, id) {
    const page = await (await browser.newContext({ baseURL: url.href })).newPage();
    const trouble = watchForTrouble(page);
    if (id) {
      await page.goto("/");
      await page.getByLabel("Team id").fill(id);
      await page.getByLabel("Password").fill(slips.find((slip) => slip.id === id).password);
      await press(page, "Sign in");
    }
    await page.goto(path);
    return Object.assign(page, { trouble });
  }
  const kill = () => server.kill("SIGKILL") && once(server, "exit");
  return { folder, run, open, setStart, kill, restart: () => serve(url.port) };
}

/** Presses a button that leads to another page. */
async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
}

/** Waits for text to appear. Nothing here reloads a page. */
const sees = (page, text, where = "main") => page.locator(where).getByText(text).first().waitFor();

test("an entrant fails, tries again and climbs a board that updates by itself", async () => {
  const { folder, open } = await contestAtMinute(60);
  const [board, bo] = [await open("/board?projector"), await open("/", "bo")];
  await board.evaluate(() => (window.neverReloaded = true));
  const firstReading = await bo.getByRole("timer").textContent();
  assert.match(firstReading, /^(2:5\d:\d\d|3:00:00)$/);

  await bo.getByRole("link", { name: "Adding Up" }).click();
  await sees(bo, "<script>alert(1)</script>");
  await bo.getByLabel("Source").fill(readFileSync(`${folder}/narrow.c`, "utf8"));
  await press(bo, "Submit");
  await sees(bo, "wrong answer");
  assert.ok(!(await bo.content()).includes(HIDDEN_INPUT));
  await sees(board, "1 try", ".standings .rejected");

  await bo.getByRole("link", { name: "Try again" }).click();
  await bo.getByLabel("choose a file").setInputFiles(`${folder}/right.c`);
  await press(bo, "Submit");
  await sees(bo, "accepted");
  await sees(board, "2 tries", ".standings .first");
  assert.deepEqual(await board.locator("tbody .team").allTextContents(), [HOSTILE, "Ada"]);
  assert.ok(await board.evaluate(() => window.neverReloaded));

  const reading = await bo.getByRole("timer").textContent();
  await bo.waitForFunction((old) => document.querySelector("[role=timer]").textContent < old, reading);
  await bo.setViewportSize({ width: 360, height: 700 });
  for (const path of ["/", "/problems/A", "/runs/1", "/board", "/messages"]) {
    await bo.goto(path);
    assert.equal(await bo.evaluate(() => document.documentElement.scrollWidth), 360, path);
  }
  assert.deepEqual([...board.trouble, ...bo.trouble], []);
});

test("a judge answers, announces, reads a diff and rejudges", async () => {
  const { folder, open, run } = await contestAtMinute(60);
  const [ada, judge] = [await open("/messages", "ada"), await open("/messages", "judge")];
  const ask = async (question) => {
    await ada.getByLabel("Message").fill(question);
    await press(ada, "Ask");
    await sees(judge, question);
  };
  await ask("Can they be negative?");
  await judge.getByLabel("Answer").fill("Read the");
  await ask(HOSTILE);
  await judge.keyboard.type(" statement.");
  await Promise.all([judge.waitForEvent("load"), judge.getByRole("button", { name: "Answer" }).last().click()]);
  await sees(ada, "Read the statement.");

  await ada.goto("/");
  await judge.getByLabel("Message").fill("The tests of A will change.");
  await press(judge, "Announce");
  await sees(ada, "The tests of A will change.", "#announcement");

  await judge.goto("/judge");
  run("submit", ".", "ada", "A", "narrow.c");
  await judge.getByRole("link", { name: "Run 1" }).click();
  await sees(judge, HIDDEN_INPUT, ".failure");
  await sees(judge, "as a cheat would", ".source");
  await sees(judge, "32-bit", ".hint");
  writeFileSync(`${folder}/sum/hidden/billions.in`, "40 2\n");
  writeFileSync(`${folder}/sum/hidden/billions.out`, "42\n");
  await press(judge, "Rejudge");
  await sees(judge, "Before rejudging: WA");
  await sees(ada, "accepted");
  assert.deepEqual([...ada.trouble, ...judge.trouble], []);
});

test("after the end an entrant sees the failing case, and the judge unfreezes", async () => {
  const { open, run } = await contestAtMinute(300);
  run("submit", ".", "ada", "A", "narrow.c", "--at", "10");
  run("submit", ".", "bo", "A", "right.c", "--at", "200");
  const [ada, judge] = [await open("/runs/1", "ada"), await open("/board", "judge")];
  await sees(ada, HIDDEN_INPUT, ".failure");
  const [download] = await Promise.all([ada.waitForEvent("download"), ada.getByText("all test data").click()]);
  assert.ok(readFileSync(await download.path()).includes("billions.in"));

  await ada.goto("/board");
  await sees(ada, "1 try", ".standings .pending");
  assert.deepEqual(judge.trouble, []);
  judge.removeAllListeners("dialog").once("dialog", (dialog) => dialog.accept());
  await press(judge, "Unfreeze");
  await sees(ada, "200", ".standings .first");
  assert.deepEqual(ada.trouble, []);
});

test("a board of thirteen problems fits a laptop and a projector", async () => {
  const { open } = await contestAtMinute(60, "ABCDEFGHIJKLM");
  for (const path of ["/board", "/board?projector"]) {
    const page = await open(path);
    const last = await page.getByRole("columnheader", { name: "M", exact: true }).boundingBox();
    const sheet = await page.locator(".sheet").boundingBox();
    assert.ok(last.x + last.width <= Math.min(sheet.x + sheet.width, page.viewportSize().width), path);
  }
});

test("a waiting page outlives a restart, and shows the problems when the clock starts", async () => {
  const { open, kill, restart, setStart } = await contestAtMinute(-60);
  const ada = await open("/", "ada");
  await sees(ada, "The contest starts at");
  await kill();
  await sees(ada, "The server is not answering", "body");
  setStart(Date.now() + 5000);
  await restart();
  await sees(ada, "Adding Up");
  await ada.locator("#offline").waitFor({ state: "hidden" });
});
