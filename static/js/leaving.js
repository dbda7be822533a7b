// Leaving loses no save: a link waits for it to land, and anything else asks first.
"use strict";

const saves = new Set(); // in flight
let leaving = false;
let onward; // the address of a link that is waiting

const isSaving = () =>
  saves.size || [...document.forms].some((form) => form.submitting || ("saves" in form.dataset && timers.has(form)));

function waitToGo(address) {
  onward = address;
  if (address) notify("waiting", notices.dataset.saving);
  else dismiss("waiting");
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { form, method } = ctx.request;
  if (method === "POST" && (!ctx.previewing || "saves" in form.dataset)) saves.add(ctx);
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (!ctx.hx.redirect) return;
  leaving = true;
  ctx.hx.redirect = onward ?? ctx.hx.redirect;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const landed = !ctx.status.startsWith("error") && ctx.response?.status < 400;
  if (saves.delete(ctx) && !landed) waitToGo(null);
  setTimeout(() => { // by then a queued one has started
    if (!onward || isSaving()) return;
    location.assign(onward);
    waitToGo(null);
  });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href]:not([href^="#"], [target], [download])');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  leaving ||= "discards" in link.dataset;
  if (leaving || !isSaving()) return;
  event.preventDefault();
  waitToGo(link.href);
});

// Whoever carries on has changed their mind.
for (const type of ["input", "submit", "beforeunload"]) addEventListener(type, () => waitToGo(null), true);

addEventListener("beforeunload", (event) => {
  const typed = [...document.querySelectorAll("textarea")].some((each) => edits.has(each));
  const unsaved = [...document.querySelectorAll("[data-saves]")].some(isEdited);
  if (!leaving && (typed || unsaved || isSaving())) event.preventDefault();
});

addEventListener("pageshow", () => (leaving = false));
