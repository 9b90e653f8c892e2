// Runs before the page is drawn. Until the other scripts have run or failed, base.css hides the forms that
// they look after: what was typed or sent earlier would pass by the drafts and the editor.

document.documentElement.classList.add("loading");
document.addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading"));
