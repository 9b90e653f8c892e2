// The clock, the scoreboard's motion and the forms' manners. Every page works without it.

import { keepCurrent, pause } from "./live.js";

const still = matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The server says how long is left, so the entrant's own clock may be set to anything. */
function tick() {
  const timer = document.querySelector("[data-remaining]");
  if (!(timer instanceof HTMLElement)) return;
  timer.dataset.until ??= String(Date.now() + Number(timer.dataset.remaining));
  const seconds = Math.max(0, Math.ceil((Number(timer.dataset.until) - Date.now()) / 1000));
  const two = (/** @type {number} */ count) => String(Math.floor(count) % 60).padStart(2, "0");
  timer.textContent = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}

function rows() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("tr[data-team]"))];
}

function decorate() {
  tick();
  rows().find((row) => row.dataset.team === document.body.dataset.team)?.classList.add("own");
  const news = document.getElementById("news");
  if (!news || "judge" in document.body.dataset) return;
  const [key, count] = [`read ${document.body.dataset.team}`, news.textContent ?? ""];
  if (location.pathname === "/messages") localStorage.setItem(key, count);
  news.classList.toggle("read", localStorage.getItem(key) === count);
}

/**
 * Each team's row slides from its old place to its new one.
 * @param {() => void} replace
 */
function slideRows(replace) {
  const before = new Map(rows().map((row) => [row.dataset.team, row.offsetTop]));
  replace();
  decorate();
  for (const row of still ? [] : rows()) {
    const distance = (before.get(row.dataset.team) ?? row.offsetTop) - row.offsetTop;
    if (distance) row.animate({ translate: [`0 ${distance}px`, "0 0"] }, { duration: 700, easing: "ease-in-out" });
  }
}

/** Shows a long board one screenful after another, and lingers on the first. */
async function turnPages() {
  for (;;) {
    await pause(scrollY === 0 ? 20000 : 8000);
    const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    scrollTo({ top: atEnd ? 0 : scrollY + innerHeight * 0.7, behavior: still ? "instant" : "smooth" });
  }
}

/** @param {HTMLInputElement} input */
function checkFile(input) {
  const file = input.files?.[0];
  const limit = Number(input.dataset.limit);
  input.setCustomValidity(file && file.size > limit ? `The limit is ${limit / 1024} KiB.` : "");
  const ending = file?.name.toLowerCase().split(".").pop() ?? "";
  for (const option of input.form?.querySelectorAll("option") ?? []) {
    if (option.dataset.endings?.split(" ").includes(ending)) option.selected = true;
  }
}

/** @param {SubmitEvent} event */
function submitOnce(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return event.preventDefault();
  // A double click would otherwise cost a second penalty.
  submitter?.toggleAttribute("disabled", true);
  pause(5000).then(() => submitter?.toggleAttribute("disabled", false));
}

document.addEventListener("submit", submitOnce);
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "file") checkFile(target);
});
setInterval(tick, 250);
keepCurrent(slideRows);
if (document.documentElement.classList.contains("projector")) turnPages();
decorate();
