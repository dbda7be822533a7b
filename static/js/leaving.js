// A link waits for the saves that came before it, so that the next page shows them.
"use strict";

let leaving = false; // another page is loading
let onward = null; // the address of a link that is waiting

const isSaving = () =>
  uploads.size > 0 ||
  heldTaps.length > 0 ||
  (!stalled && (queue.length > 0 || [...document.forms].some((form) => savesItself(form) && awaitsPreview(form))));

function stay() {
  onward = null;
  dismiss("waiting");
}

function visit(address) {
  leaving = true;
  location.assign(onward ?? address);
  stay();
}

function reload() {
  leaving = true;
  location.reload();
}

function goOn() {
  if (!onward || isSaving()) return;
  if (!linkDown) return visit(onward);
  switchTo(onward);
  stay();
}

/** Whether the page holds something that the browser could not keep. */
function wouldLoseWork() {
  const typed = [...document.forms].some((form) => unkept.has(form) && isEdited(form));
  return typed || uploads.size > 0 || heldTaps.length > 0 || queue.some((command) => !command.stored);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href]:not([href^="#"], [target], [download], [data-discards])');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || leaving || !isSaving()) return;
  event.preventDefault();
  onward = link.href;
  notify("waiting", wording.saving);
});

// Whoever carries on has changed their mind.
for (const type of ["input", "submit", "beforeunload"]) addEventListener(type, stay, true);
for (const type of ["input", "pageshow"]) addEventListener(type, () => (leaving = false), true);

// Only what the browser could not keep is worth a question.
addEventListener("beforeunload", (event) => {
  if (wouldLoseWork() && !leaving) event.preventDefault();
});
