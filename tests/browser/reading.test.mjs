// What a student reads on a phone.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { press, sees, site } from "./server.mjs";

const HOUR = 3_600_000;
const BROKEN = `#include <stdio.h>
/* Adds two numbers. */
int main(void) {
    long long first, second;
    if (scanf("%lld %lld", &first, &second) == 2) printf("%lld\\n", first + second + forgotten);
    return 0
}
`;

test("an error sits on its line, and a phone cuts nothing off", async () => {
  const { folder, serve, visit, slipOf } = site("serve");
  const due = new Date(Date.now() + 80 * HOUR).toISOString();
  writeFileSync(`${folder}/course.toml`, `title = "Programming 1"\nroster = "roster.csv"\n[[assignment]]\nproblem = "sum"\ndue = "${due}"\n`);
  writeFileSync(`${folder}/roster.csv`, "id,name\nada,Ada Example\n");
  await serve();
  const ada = await visit("/assignments/sum", slipOf("ada"), { viewport: { width: 360, height: 700 } });
  await ada.locator("input[type=file]").setInputFiles({ name: "sum.c", mimeType: "text/plain", buffer: Buffer.from(BROKEN) });
  await press(ada, "Hand in");
  await sees(ada, "forgotten", ".lines .meant");
  await sees(ada, "forgotten", ".has-error + .on-line");
  assert.deepEqual(await ada.locator(".has-error").evaluateAll((lines) => lines.map((it) => it.dataset.line)), ["5", "6"]);
  for (const part of ["html", ".lines", ".compiler", ".source pre"]) {
    assert.ok(await ada.locator(part).first().evaluate((it) => it.scrollWidth <= it.clientWidth), part);
  }
  assert.ok(await ada.locator("#account").getByText("Ada Example").isVisible());
  assert.ok((await ada.getByRole("button", { name: "Sign out" }).boundingBox()).height >= 44);

  await ada.clock.install();
  await ada.goto("/");
  await sees(ada, "3 days left");
  await sees(ada, "Does not build");
  await ada.clock.fastForward(50.5 * HOUR);
  await sees(ada, "29 hours left");
  assert.deepEqual(ada.trouble, []);
});
