// Every response is the whole page, morphed in. This decides when it may change a form control:
// only if the user has not touched the control, or the response answers that very edit.
"use strict";

const edits = new WeakMap(); // control → the tick of its last unsaved edit
let tick = 0;
let answering = null; // during a swap: the form that was sent, when, and whether it was saved

const isEdited = (form) => [...form.elements].some((control) => edits.has(control));

function markEdited(control) {
  const group = control.type === "radio" && control.form?.elements[control.name];
  for (const each of group?.length ? group : [control]) edits.set(each, ++tick);
}

function isAnswered(control) {
  return answering?.form === control.form && edits.get(control) <= answering.tick;
}

function takeValue(control, fresh) {
  if (control.type === "checkbox" || control.type === "radio") {
    control.checked = fresh.checked;
  } else if (control.type === "select-one") {
    const { value } = fresh; // its options are morphed after this
    queueMicrotask(() => (control.value = value));
  } else if (control.type === "password" || control.type === "file") {
    if (answering?.saved) control.value = "";
  } else if (control.value.trim() !== fresh.value.trim()) {
    control.value = fresh.value;
  }
}

htmx.registerExtension("typing", {
  htmx_before_morph_node(control, { newNode: fresh }) {
    if (!control.matches?.("input, textarea, select") || control.name !== fresh.name) return;
    if (control.type === "hidden") {
      // Half-typed values must go on naming the version that they started from.
      const foreign = control.form && answering?.form !== control.form;
      return !(control.name === "version" && foreign && isEdited(control.form));
    }
    if (edits.has(control)) {
      if (!isAnswered(control)) return false;
      if (answering.saved) edits.delete(control);
    }
    takeValue(control, fresh);
  },
});

document.addEventListener("input", (event) => markEdited(event.target), true);

document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const form = ctx.request.form;
  const saved = ctx.response.status < 300 && (!ctx.previewing || form.hasAttribute("data-saves"));
  answering = form ? { form, tick: ctx.tick, saved } : null;
  // A morph skips whatever already matches the server's markup, so look at saved controls now.
  if (answering?.saved) for (const control of form.elements) {
    if (isAnswered(control)) control.dataset.sent = "";
  }
});
