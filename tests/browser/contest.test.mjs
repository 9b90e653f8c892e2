// An entrant and a judge go through a contest, each in a browser of their own.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HIDDEN_INPUT, HOSTILE, confirm, follow, press, sees, site } from "./server.mjs";

const MINUTE = 60_000;

/** Four hours long and frozen after three, with its server running. */
async function contestAtMinute(minute, letters = "A", moreTeams = "") {
  const { folder, serve, visit, kill, seedjudge } = site("contest", "serve");
  const problems = [...letters].map((letter) => `${letter} = "sum.toml"\n`).join("");
  const setStart = (start) =>
    writeFileSync(
      `${folder}/contest.toml`,
      `title = "Cup"\nstart = ${new Date(start).toISOString()}\nduration = "4h"\nfreeze = "3h"
       [problems]\n${problems}[teams]\nada = "Ada"\nbo = "${HOSTILE}"\n${moreTeams}`,
    );
  setStart(Date.now() - minute * MINUTE);
  const run = (...words) => seedjudge("contest", ...words);
  const slips = JSON.parse(run("passwords", ".", "--json", "-"));
  await serve();
  const open = (path, id) => visit(path, slips.find((slip) => slip.id === id));
  return { folder, run, open, setStart, kill, restart: serve };
}

test("an entrant fails, tries again and climbs a board that updates by itself", async () => {
  const { folder, open } = await contestAtMinute(60);
  const [board, bo] = [await open("/board?projector"), await open("/", "bo")];
  await board.evaluate(() => (window.neverReloaded = true));
  const firstReading = await bo.getByRole("timer").textContent();
  assert.match(firstReading, /^(2:5\d:\d\d|3:00:00)$/);

  await follow(bo, "Adding Up");
  await sees(bo, "<script>alert(1)</script>");
  await bo.getByLabel("Source").fill(readFileSync(`${folder}/narrow.c`, "utf8"));
  await press(bo, "Submit");
  await sees(bo, "wrong answer");
  assert.ok(!(await bo.content()).includes(HIDDEN_INPUT));
  await sees(board, "1 try", ".standings .rejected");

  await follow(bo, "Try again");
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
  await follow(judge, "Run 1");
  await sees(judge, HIDDEN_INPUT, ".failure");
  await sees(judge, "as a cheat would", ".source");
  await sees(judge, "32-bit", ".hint");
  writeFileSync(`${folder}/sum/hidden/billions.in`, "40 2\n");
  writeFileSync(`${folder}/sum/hidden/billions.out`, "42\n");
  await press(judge, "Rejudge");
  await sees(judge, "Before rejudging: WA");
  await sees(judge, "wrong answer", ".result");
  await judge.goto("/problems/A");
  await confirm(judge, "Rejudge problem A");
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
  await confirm(judge, "Unfreeze");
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

test("a form whose reply is slow or lost makes one run, however often it is sent", async () => {
  const { folder, open } = await contestAtMinute(60);
  const ada = await open("/problems/A", "ada");
  await ada.getByLabel("Source").fill(readFileSync(`${folder}/narrow.c`, "utf8"));
  let sent = 0;
  let loseReply;
  const lost = new Promise((done) => (loseReply = done));
  await ada.route("/problems/A", async (route) => {
    if (route.request().method() !== "POST" || ++sent > 1) return route.continue();
    await route.fetch();
    await lost;
    await route.abort();
  });
  await ada.getByRole("button", { name: "Submit" }).dblclick();
  await sees(ada, "wrong answer");
  loseReply();
  await sees(ada, "The server did not answer");
  await ada.reload();
  await press(ada, "Submit");
  assert.deepEqual([new URL(ada.url()).pathname, sent], ["/runs/1", 2]);
});

test("one answer does not cost the judge another, and the badge counts what is unread", async () => {
  const { open } = await contestAtMinute(60);
  const [ada, judge] = [await open("/messages", "ada"), await open("/messages", "judge")];
  for (const question of ["First?", "Second?"]) {
    await ada.getByLabel("Message").fill(question);
    await press(ada, "Ask");
    await sees(judge, question);
  }
  await judge.locator("#answer-1").fill("Half an answer");
  await judge.locator("#answer-2").fill("Yes.");
  await Promise.all([judge.waitForEvent("load"), judge.getByRole("button", { name: "Answer" }).first().click()]);
  assert.equal(await judge.locator("#answer-1").inputValue(), "Half an answer");
  await sees(ada, "Yes.");

  await ada.setViewportSize({ width: 320, height: 400 });
  await ada.goto("/problems/A");
  assert.ok(await ada.locator("#news").isHidden());
  const [input, output] = await Promise.all([0, 1].map((it) => ada.locator(".sample figure").nth(it).boundingBox()));
  assert.ok(input.y + input.height <= output.y, "the samples are one above the other");
  await ada.getByRole("link", { name: "Scoreboard" }).focus();
  await ada.evaluate(() => scrollTo(0, 400));
  await press(judge, "Answer");
  await sees(ada, "1", "#tabs");
  assert.ok((await ada.locator("#news").boundingBox()).y > 0, "the badge has not scrolled away");
  assert.equal(await ada.evaluate(() => document.activeElement.textContent), "Scoreboard");
  assert.deepEqual([...ada.trouble, ...judge.trouble], []);
});

test("an open page takes up a corrected statement and a longer contest", async () => {
  const { folder, open, run, setStart } = await contestAtMinute(300);
  const ada = await open("/problems/A", "ada");
  await sees(ada, "The contest has ended");
  appendFileSync(`${folder}/sum/statement.md`, "\nBoth are positive.\n");
  run("rejudge", ".");
  await sees(ada, "Both are positive.");
  setStart(Date.now() - 60 * MINUTE);
  await ada.getByLabel("Source").fill(readFileSync(`${folder}/right.c`, "utf8"));
  await press(ada, "Submit");
  await sees(ada, "accepted");
});

test("a projector shows long names whole, lingers on the top, and says when the server is gone", async () => {
  const team = (_, number) => `t${number} = "The Northern University of Applied Sciences, Team ${number}"\n`;
  const { open, kill } = await contestAtMinute(60, "ABCDEFGHIJKLM", Array.from({ length: 60 }, team).join(""));
  const board = await open("/board");
  await board.clock.install();
  await board.goto("/board?projector");
  const isCut = (cell) => cell.scrollWidth > cell.clientWidth || cell.scrollHeight > cell.clientHeight;
  assert.ok(!(await board.locator("tbody .team").last().evaluate(isCut)));
  for (const [wait, screens] of [[20_000, 1], [8000, 2]]) {
    await board.clock.fastForward(wait);
    await board.waitForFunction((screens) => scrollY >= screens * 0.7 * innerHeight - 1, screens, { timeout: 5000 });
  }
  await kill();
  await sees(board, "The server is not answering", "body");
  assert.ok((await board.locator("#offline").boundingBox()).y >= 0);
});
