// Two markers on one student, while work arrives and the rubric changes.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOSTILE, confirm, follow, press, sees, site } from "./server.mjs";

const ADA = "/teacher/sum/students/ada.html";

test("unsaved marks that come back after a skip keep colleagues away again", async () => {
  const { folder, serve, visit, slipOf } = site("serve");
  appendFileSync(`${folder}/sum.toml`, '[[rubric]]\nname = "Style"\npoints = 20\n');
  writeFileSync(`${folder}/roster.csv`, "id\nada\nbo\n");
  writeFileSync(`${folder}/course.toml`, 'title = "Programming 1"\nroster = "roster.csv"\nstaff.sam = { name = "Sam Example", role = "assistant" }\n[[assignment]]\nproblem = "sum"\n');
  await serve();
  const open = (path, id) => visit(path, slipOf(id));
  for (const id of ["ada", "bo"]) {
    const student = await open("/assignments/sum", id);
    await student.getByLabel("choose files").setInputFiles(`${folder}/right.c`);
    await press(student, "Hand in");
    await sees(student, "not marked yet");
  }
  const sam = await open(ADA, "sam");
  await Promise.all([sam.waitForResponse("**/claim"), sam.getByLabel("Style").fill("3")]);
  await confirm(sam, "Next unmarked");
  const teacher = await open(ADA, "teacher");
  assert.ok(await teacher.locator("#claim").isHidden());
  await Promise.all([sam.waitForResponse("**/claim"), sam.goto(ADA)]);
  await teacher.reload();
  await sees(teacher, "Sam Example is marking this student");
});

test("nothing that a marker types or saves is lost", async () => {
  const { folder, serve, visit, slipOf } = site("serve");
  const read = (name) => readFileSync(`${folder}/${name}`, "utf8");
  const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
  const problem = read("sum.toml");
  const setRubric = (name, points) => write("sum.toml", `${problem}[[rubric]]\nname = "${name}"\npoints = ${points}\n`);
  setRubric("Style", 20);
  write("course.toml", 'title = "Programming 1"\nroster = "roster.csv"\n[[assignment]]\nproblem = "sum"\n');
  write("roster.csv", "id,name\nada,Ada Example\n");
  await serve();
  const open = (path, id) => visit(path, slipOf(id));
  const ada = await open("/", "ada");
  async function handIn(comment) {
    await ada.goto("/assignments/sum");
    await ada.getByLabel("Source").fill(`${read("right.c")}// ${comment}\n`);
    await press(ada, "Hand in");
  }
  await handIn("first work");
  await sees(ada, "not marked yet");
  const [kim, sam] = [await open(ADA, "teacher"), await open(ADA, "teacher")];
  await sam.getByLabel("Style").fill("10");
  await sam.getByLabel("Comment").fill("Mine");
  await kim.getByLabel("Style").fill("15");
  await kim.getByLabel("Comment").fill(HOSTILE);
  await press(kim, "Save the marks");

  // A draft that a reload brings back was still written without the other's marks in sight.
  await sam.reload();
  await sam.getByRole("button", { name: "Save the marks" }).click();
  await sees(sam, HOSTILE, "[role=alert]");
  assert.equal(await sam.getByLabel("Comment").inputValue(), "Mine");

  await handIn("second work");
  await sam.getByRole("link", { name: "Show the hand-in that counts" }).waitFor();
  assert.ok((await sam.content()).includes("first work") && !(await sam.content()).includes("second work"));
  await sam.getByLabel("Replace it with mine").check();
  await press(sam, "Save the marks");
  await sees(sam, "These marks are for another hand-in");
  await sees(sam, "110", "#runs li:last-child");
  await press(sam, "Save the marks");
  await sees(ada, "110", ".score");

  setRubric("Looks", 10);
  await follow(sam, "the class");
  await confirm(sam, "Regrade");
  await follow(sam, "decide on them");
  await sam.getByLabel("Scale them to Looks").check();
  await press(sam, "Apply");
  await sees(sam, "Every mark and override fits");
  await sees(ada, "105", ".score");

  await follow(sam, "Students");
  await confirm(sam, "New password for ada");
  const password = await sam.locator("code").textContent();
  await sam.reload();
  assert.equal(await sam.locator("code").textContent(), password);
});
