// A refusal is shown beside its field, and a request that failed can be tried again.
"use strict";

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const { form } = ctx.request;
  if (form) dismiss("failed");
  if (ctx.response.status < 400) return;
  const page = new DOMParser().parseFromString(ctx.text, "text/html");
  const reason = page.querySelector("[data-reason]");
  if (page.getElementById("page") && !reason) return; // the form itself, with its errors
  event.preventDefault();
  if (!form && (!reason || ctx.sourceElement.id === "page")) return; // a live refresh tries again
  if (!form || (reason && ctx.response.status < 500)) showReason(form, reason);
  else offerRetry(ctx, reason?.textContent);
});

function showReason(form, { textContent, dataset }) {
  const control = form?.elements[dataset.field];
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
