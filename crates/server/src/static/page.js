// The clock, the count of unread messages and the scoreboard's motion. Every page works without it.

import { restoreDrafts, watchForms } from "./forms.js";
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
  rows().find((row) => row.dataset.team === document.body.dataset.account)?.classList.add("own");
  restoreDrafts();
  countUnread();
}

function countUnread() {
  const news = document.getElementById("news");
  if (!news?.dataset.times) return;
  const [key, times] = [`read until ${document.body.dataset.account}`, news.dataset.times.split(" ").map(Number)];
  if (location.pathname === "/messages") localStorage.setItem(key, String(Math.max(...times)));
  const unread = times.filter((time) => time > Number(localStorage.getItem(key))).length;
  [news.textContent, news.hidden] = [String(unread), unread === 0];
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
  // Not `scrollY`, which is still the old place while the page glides.
  for (let top = 0; ; ) {
    await pause(top === 0 ? 20000 : 8000);
    const atEnd = top + innerHeight >= document.documentElement.scrollHeight - 2;
    top = atEnd ? 0 : top + innerHeight * 0.7;
    scrollTo({ top, behavior: still ? "instant" : "smooth" });
  }
}

watchForms();
setInterval(tick, 250);
keepCurrent(slideRows);
if (document.documentElement.classList.contains("projector")) turnPages();
decorate();
