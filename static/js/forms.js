// What HTML forms cannot do alone: live previews, steppers, errors in place and retries.
"use strict";

const TYPING_PAUSE = 200;
const DOUBLE_TAP = 350;
const timers = new WeakMap();
let leaving = false;
let lastTap = {};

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

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-discards]")) leaving = true;
  // After a tap on a choice, the field that is typed next needs no tap. Arrow keys stay where they are.
  const next = event.detail && event.target.type === "radio" && event.target.closest("[data-then]");
  if (next) document.getElementById(next.dataset.then).focus();
  const button = event.target.closest("button");
  if (button?.dataset.step) {
    const stepper = button.parentElement;
    const input = stepper.querySelector("input");
    const stepped = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
    input.value = Math.min(stepper.dataset.most, Math.max(stepper.dataset.least, stepped));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (button?.form && button.type === "submit") {
    // A fast server renews the one-use token between the two halves of a double tap.
    const again = lastTap.button === button && event.timeStamp - lastTap.at < DOUBLE_TAP;
    if (event.detail > 1 ? lastTap.button : again && event.pointerType === "touch") {
      event.preventDefault();
    }
    lastTap = { button, at: event.timeStamp };
  }
  if (!button?.form || button.type !== "submit") lastTap = {};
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

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { form } = ctx.request;
  leaving ||= Boolean(ctx.hx.redirect);
  if (form) dismiss("failed");
  if (ctx.response.status < 400) return;
  const page = new DOMParser().parseFromString(ctx.text, "text/html");
  const reason = page.querySelector("[data-reason]");
  if (page.getElementById("page") && !reason) return; // the form itself, with its errors
  event.preventDefault();
  if (!form) return;
  if (reason && ctx.response.status < 500) showReason(form, reason);
  else offerRetry(ctx, reason?.textContent);
});

function showReason(form, { textContent, dataset }) {
  const control = form.elements[dataset.field];
  if (!control?.closest || control.type === "hidden") {
    notify("failed", textContent, { label: notices.dataset.dismiss });
    return;
  }
  form.querySelector("[data-shown]")?.remove();
  const error = Object.assign(document.createElement("p"), { className: "error", textContent });
  error.role = "alert";
  error.dataset.shown = "";
  (control.closest(".field:not(.short)") ?? form).append(error);
  control.setAttribute("aria-invalid", "true");
  control.focus();
  error.scrollIntoView({ block: "center" });
}

function offerRetry(ctx, text = notices.dataset.unsaved) {
  const { form, submitter } = ctx.request;
  const token = form.elements.once?.value;
  const run = () => {
    if (ctx.previewing) return preview(form);
    if (token) form.elements.once.value = token; // if it did land, it must not land again
    form.requestSubmit(submitter?.isConnected ? submitter : undefined);
  };
  notify("failed", text, { label: notices.dataset.retry, run });
  if (ctx.previewing) addEventListener("online", run, { once: true });
}

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx?.request.form) offerRetry(ctx);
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

// A swap may remove what has the focus. A keyboard user then carries on from the nearest thing left:
// the choice that opened the form, or the part of the page that held it.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const focused = document.activeElement;
  if (focused === document.body) return;
  const { form } = focused;
  const opener = [...(form?.elements ?? [])].find((each) => each.checked && !form.contains(each));
  ctx.landings = [focused, opener, focused.closest("section"), focused.closest(".cols > *"), focused.closest("main")];
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.landings || ![document.body, ctx.landings[0]].includes(document.activeElement)) return;
  const landing = ctx.landings.find((each) => each?.getClientRects().length);
  if (landing?.tabIndex < 0) landing.tabIndex = -1; // a section cannot take the focus without it
  landing?.focus({ preventScroll: true });
});

// A search, or a redirect that was morphed in, has an address of its own.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.status !== "swapped" || !ctx.request.form) return;
  const { headers, redirected, url: fetched } = ctx.response.raw;
  const url = redirected || ctx.request.method === "GET" ? fetched : headers.get("Content-Location");
  if (!url) return;
  const moved = new URL(url, location).pathname !== location.pathname;
  history.replaceState(null, "", url);
  if (!moved) return;
  scrollTo(0, 0);
  Object.assign(document.querySelector("h1"), { tabIndex: -1 }).focus();
  connect();
});

addEventListener("beforeunload", (event) => {
  const typed = [...document.querySelectorAll("textarea")].some((each) => edits.has(each));
  const failed = notices.querySelector('[data-kind="failed"]') && document.querySelector("[data-saves][data-unsaved]");
  if (!leaving && (typed || failed)) event.preventDefault();
});

addEventListener("pageshow", () => (leaving = false));
