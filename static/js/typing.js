// Every answer is a page, morphed in. This decides when it may change a form control:
// only if the user has not touched the control, or the answer is to that very edit.
"use strict";

const edits = new WeakMap(); // control → when it was last edited, until that is saved
const faulted = new WeakSet(); // forms that show why they were not saved
const chosenOnce = new WeakSet(); // `data-keeps` controls that were edited, saved or not
let answering = null; // during a swap: the form that was sent, and when
let clock = 0;

/** The time, but never the same twice, so that edits and taps have one order across reloads. */
const now = () => (clock = Math.max(clock + 1, Date.now()));
const lastEdit = (form) => Math.max(0, ...[...form.elements].map((each) => edits.get(each) ?? 0));
const isEdited = (form) => lastEdit(form) > 0;
const isChoice = (control) => control.type === "checkbox" || control.type === "radio";

function markEdited(control) {
  const group = control.type === "radio" && control.form?.elements[control.name];
  for (const each of group?.length ? group : [control]) {
    edits.set(each, now());
    chosenOnce.add(each);
  }
}

/** What was typed up to `at` is saved, so the next page may replace it. */
function forgetEdits(form, at) {
  for (const control of form.elements) {
    if (!(edits.get(control) <= at)) continue;
    edits.delete(control);
    if (control.type === "password" || control.type === "file") control.value = "";
    control.dataset.sent = ""; // or the morph would skip it, as matching the server's markup
  }
}

function takeValue(control, fresh) {
  if (isChoice(control)) {
    control.checked = fresh.checked;
  } else if (control.type === "select-one") {
    const { value } = fresh; // its options are morphed after this
    queueMicrotask(() => (control.value = value));
  } else if (!["password", "file"].includes(control.type) && control.value.trim() !== fresh.value.trim()) {
    control.value = fresh.value;
  }
}

htmx.registerExtension("typing", {
  htmx_before_morph_node(node, { newNode: fresh }) {
    if (faulted.has(node) || node.dataset?.tab) return false;
    if (!node.matches?.("input, textarea, select") || node.name !== fresh.name) return;
    const own = answering?.form === node.form;
    if (node.type === "hidden") {
      // Half-typed values must go on naming the version that they started from.
      return own || node.name !== "version" || !node.form || !isEdited(node.form);
    }
    if (node.hasAttribute("data-keeps") && (edits.has(node) || chosenOnce.has(node))) return false;
    if (edits.has(node) && !(own && edits.get(node) <= answering.at)) return false;
    takeValue(node, fresh);
  },
});

document.addEventListener("input", (event) => markEdited(event.target), true);
