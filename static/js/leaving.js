// Leaving a page loses nothing: a link waits for what is being saved, and anything else asks first.
"use strict";

const posting = new Set();
let leaving = false;
let onward = null; // the address of a link that is waiting

const isSaving = () => posting.size || [...document.forms].some((form) => timers.has(form));

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST") posting.add(ctx);
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  leaving ||= Boolean(ctx.hx.redirect);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  posting.delete(ctx);
  setTimeout(() => { // by then a request that was queued has started
    if (!onward || isSaving()) return;
    location.assign(onward);
    onward = null;
  });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href]:not([href^="#"], [target], [download])');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  leaving ||= link.hasAttribute("data-discards");
  // A second tap stops waiting.
  onward = isSaving() && !leaving && onward !== link.href ? link.href : null;
  if (onward) event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  const typed = [...document.querySelectorAll("textarea")].some((each) => edits.has(each));
  const unsaved = [...document.querySelectorAll("[data-saves]")].some(isEdited);
  if (!leaving && (typed || unsaved)) event.preventDefault();
});

addEventListener("pageshow", () => (leaving = false));
