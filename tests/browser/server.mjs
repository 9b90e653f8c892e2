// A server on a free port of loopback, and browsers that visit it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after } from "node:test";
import axe from "axe-core";
import { binary, checkout, launch, scratchFolder, watchForTrouble } from "./launch.mjs";

export const HIDDEN_INPUT = "4000000007";
export const HOSTILE = "<img src=x onerror=alert(1)>";

const browser = await launch();
const cache = scratchFolder();

/** A folder that holds the problem `sum`, for the command that begins with `words` to serve. */
export function site(...words) {
  const folder = scratchFolder();
  cpSync(`${checkout}/tests/fixtures/contest`, folder, { recursive: true });
  const options = { cwd: folder, env: { ...process.env, SEEDJUDGE_CACHE: cache }, stdio: ["ignore", "pipe", "ignore"] };
  let server, url;
  after(() => server?.kill("SIGKILL"));

  /** On the port that it had before, if it had one. */
  async function serve(...flags) {
    server = spawn(binary, [...words, ".", ...flags, "--port", url?.port ?? "0"], options);
    for await (const line of createInterface(server.stdout)) {
      if (line.startsWith("Listening on ")) return (url = new URL(line.split(" ")[2]));
    }
    throw new Error("the server did not start");
  }

  /** Goes to a page in a browser of its own, by way of signing in if there is a slip. */
  async function visit(path, slip, device) {
    const page = await (await browser.newContext({ baseURL: url.href, ...device })).newPage();
    const trouble = watchForTrouble(page);
    await page.goto(slip ? `/sign-in?next=${encodeURIComponent(path)}` : path);
    if (slip) {
      await page.getByLabel(/^(Team id|Id)/).fill(slip.id);
      await page.getByLabel("Password").fill(slip.password);
      await press(page, "Sign in");
    }
    return Object.assign(page, { trouble });
  }
  /** What someone in a course signs in with. */
  const slipOf = (id) => ({ id, password: readFileSync(`${folder}/passwords.csv`, "utf8").match(RegExp(`^${id},.*,(.*)$`, "m"))[1] });
  const kill = () => server.kill("SIGKILL") && once(server, "exit");
  return { folder, serve, visit, slipOf, kill, seedjudge: (...words) => execFileSync(binary, words, options) };
}

/** Presses a button that leads to another page. */
export async function press(page, name) {
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name, exact: true }).click()]);
}

/** Follows a link, and waits until the scripts of its page have run. */
export async function follow(page, name, where = "body") {
  await Promise.all([page.waitForEvent("load"), page.locator(where).getByRole("link", { name }).click()]);
}

/** Presses a button that asks first. */
export async function confirm(page, name) {
  page.removeAllListeners("dialog").once("dialog", (dialog) => dialog.accept());
  await press(page, name);
}

/** Waits for text to appear. Nothing here reloads a page. */
export const sees = (page, text, where = "main") => page.locator(where).getByText(text).first().waitFor();

/** The page or frame fits its screen, and the accessibility checker finds nothing serious. */
export async function isUsable(page) {
  const { width } = ("page" in page ? page.page() : page).viewportSize();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, page.url());
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact));
  assert.deepEqual(serious.flatMap((it) => it.nodes.map((node) => `${it.id}: ${node.html} ${node.failureSummary}`)), [], page.url());
}
