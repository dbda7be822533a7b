// Sending forms through htmx, and previewing a live one on every change.
"use strict";

const TYPING_PAUSE = 200;
const timers = new WeakMap();

document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;samesite=lax`;

function preview(form, delay = 0) {
  clearTimeout(timers.get(form));
  timers.delete(form);
  if (delay) timers.set(form, setTimeout(preview, delay, form));
  else htmx.trigger(form, "edited");
}

document.addEventListener("input", ({ target, isTrusted }) => {
  if (!target.form?.hasAttribute("data-live")) return;
  const typed = isTrusted && target.matches("textarea, [type=text], [type=search], [type=date]");
  target.form.toggleAttribute("data-unsaved", true);
  preview(target.form, typed ? TYPING_PAUSE : 0);
});

document.addEventListener("focusout", ({ target: { form } }) => {
  if (form && timers.has(form)) preview(form);
});

document.addEventListener("htmx:config:request", (event) => {
  const { form, submitter } = event.detail.ctx.request;
  if (!form) return;
  if (submitter?.hasAttribute("formaction")) event.detail.ctx.request.action = submitter.formAction;
  // A queued preview would push a waiting submit out of the queue; the submit carries its edits.
  if (!submitter && form.submitting) event.preventDefault();
  if (submitter && form.hasAttribute("data-live")) form.submitting = true;
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { form, submitter, method } = ctx.request;
  ctx.tick = tick;
  if (!form?.hasAttribute("data-live")) return;
  ctx.previewing = !submitter || submitter.name === "preview";
  if (method !== "POST") return;
  // Read the form now, not when the request was queued: its version may have moved on.
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  if (ctx.previewing) body.set("preview", "1");
  Object.assign(ctx.request, { body, keepalive: body.toString().length < 30_000 });
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const { form, submitter } = ctx.request;
  if (!form) return;
  const swapped = ctx.status === "swapped";
  if (submitter && form.submitting) {
    form.submitting = false;
    if (swapped && tick > ctx.tick) preview(form);
  }
  if (form.hasAttribute("data-saves")) form.toggleAttribute("data-unsaved", isEdited(form));
  if (!swapped || ctx.previewing) return;
  // The answer knew nothing of what was typed into the page's other live forms.
  for (const other of document.querySelectorAll("form[data-live]")) {
    if (other !== form && isEdited(other)) preview(other);
  }
  const fault = form.querySelector("[aria-invalid], [role=alert]");
  if (fault) {
    fault.closest("details")?.setAttribute("open", "");
    fault.scrollIntoView({ block: "center" });
    fault.focus();
  } else {
    const details = form.closest("details[data-closes]");
    details?.removeAttribute("open");
    details?.querySelector("summary").focus({ preventScroll: true });
  }
});
