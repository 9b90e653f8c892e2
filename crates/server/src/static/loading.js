// Runs before the page is drawn. Until the other scripts have run or failed, base.css hides the forms that
// they look after: what was sent earlier would pass by the drafts and the editor.

{
  /** A script that stalls must not keep anyone from handing in. */
  const PATIENCE_MS = 10_000;
  const showForms = () => document.documentElement.classList.remove("loading");

  document.documentElement.classList.add("loading");
  document.addEventListener("DOMContentLoaded", showForms);
  setTimeout(showForms, PATIENCE_MS);
}
