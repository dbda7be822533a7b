// "Copy the link". Without HTTPS there is no navigator.clipboard, and a table's Wi-Fi has none.
"use strict";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  document.getElementById(button.dataset.copies).select();
  if (document.execCommand("copy")) flash(button.dataset.copied);
});
