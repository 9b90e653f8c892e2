// The form of doubts: fills in those that have one plain answer, for the teacher to read and send.

function lists() {
  return [.../** @type {NodeListOf<HTMLSelectElement>} */ (document.querySelectorAll("#doubts select"))];
}

/** @param {HTMLSelectElement} list */
function suggestions(list) {
  return [...list.options].filter((it) => "suggested" in it.dataset).map((it) => it.value);
}

/**
 * @param {string} account
 * @param {string[]} wanted
 */
function isWantedTwice(account, wanted) {
  return wanted.indexOf(account) !== wanted.lastIndexOf(account);
}

function fillIn() {
  const wanted = lists().flatMap((list) => list.value || suggestions(list));
  for (const list of lists().filter((it) => it.value === "" && "alike" in it.dataset)) {
    const accounts = suggestions(list);
    if (accounts.length === 1 && !isWantedTwice(accounts[0], wanted)) list.value = accounts[0];
  }
  document.getElementById("doubts")?.dispatchEvent(new Event("input", { bubbles: true }));
}

function review() {
  const chosen = lists().map((it) => it.value).filter((it) => it !== "");
  // The server refuses this too, but the browser can point at the row.
  for (const list of lists()) {
    const isShared = list.value !== "new" && isWantedTwice(list.value, chosen);
    list.setCustomValidity(isShared ? "This account is chosen for someone else too." : "");
  }
  document.getElementById("chosen")?.replaceChildren(`${chosen.length} of ${lists().length} chosen`);
  document.getElementById("suggestions")?.removeAttribute("hidden");
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("#suggestions button")) fillIn();
});
document.addEventListener("input", review);
// What was chosen is put back just after the form is replaced.
document.addEventListener("replaced", () => queueMicrotask(review));
review();
