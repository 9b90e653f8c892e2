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

/** Keeps a course's "5 hours left" true on a page that stays open, in the words of `time_left.rs`. */
function countDown() {
  for (const left of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-left]"))) {
    left.dataset.until ??= String(Date.now() + Number(left.dataset.left) * 1000);
    const minutes = Math.floor((Number(left.dataset.until) - Date.now()) / 60_000);
    const [hours, days] = [Math.floor(minutes / 60), Math.floor(minutes / 1440)];
    if (days >= 2) left.textContent = `${days} days`;
    else if (hours >= 2) left.textContent = `${hours} hours`;
    else left.textContent = minutes >= 2 ? `${minutes} minutes` : "under 2 minutes";
  }
}

function rows() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("tr[data-team]"))];
}

function decorate() {
  tick();
  countDown();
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
setInterval(countDown, 5000);
keepCurrent(slideRows);
if (document.documentElement.classList.contains("projector")) turnPages();
decorate();
