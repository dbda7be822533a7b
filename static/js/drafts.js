// What is typed into a form and not yet saved is kept, and comes back when the form does.
"use strict";

const TOKENS = ["csrfmiddlewaretoken", "once"];
const RESTORED_FOR = 15_000;
const formsSeen = new WeakMap(); // form → its key when it was last looked at
const unkept = new WeakSet(); // forms whose draft could not be stored

const isLive = (form) => form.hasAttribute("data-live");
const isSecret = (form) => form.matches("[data-secret]") || Boolean(form.querySelector("[type=password]"));
const keepsDraft = (form) => form.matches("[hx-post]:not([data-no-draft])") && !isSecret(form);
const fieldsOf = (form) =>
  [...form.elements].filter((each) => each.matches("[name]:not(button, [type=file])") && !TOKENS.includes(each.name));
const valuesOf = (form) =>
  [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !TOKENS.includes(name));

/** Names a form on any rendering of its page. */
function formKey(form) {
  const hidden = fieldsOf(form).filter((each) => each.type === "hidden" && each.name !== "version");
  return `${form.getAttribute("action")}#${form.getAttribute("id") ?? hidden.map((each) => each.value)}`;
}

const findForm = (key, within = document) => [...within.forms].find((form) => formKey(form) === key);
const draftKey = (key) => `draft/${key}`;

/** A live form is kept whole, since its fields may decide which other fields it has. */
function saveDraft(form) {
  if (!keepsDraft(form) || !isEdited(form)) return;
  const names = fieldsOf(form).filter((each) => isLive(form) || edits.has(each) || each.hasAttribute("data-keeps")).map((each) => each.name);
  const values = valuesOf(form).filter(([name]) => names.includes(name) && name !== "version");
  const draft = { at: lastEdit(form), names, values, version: form.elements.version?.value };
  if (store.set(draftKey(formKey(form)), draft)) unkept.delete(form);
  else unkept.add(form);
}

/** The form was saved as it stood at `at`. What was typed since then builds on `version`. */
function draftSaved(key, at, version) {
  const draft = store.get(draftKey(key));
  if (draft?.at > at) store.set(draftKey(key), { ...draft, version: version ?? draft.version });
  else store.remove(draftKey(key));
}

function discardDraft(form) {
  store.remove(draftKey(formKey(form)));
  forgetEdits(form, now());
}

/** Empty the fields that say `data-clears`, for the next thing to be typed. Returns what they held. */
function clearFields(form) {
  const fields = fieldsOf(form).filter((each) => each.hasAttribute("data-clears"));
  const held = fields.map(({ name, value }) => [name, value]);
  for (const each of fields) each.value = "";
  if (fields.length) store.remove(draftKey(formKey(form)));
  return fields.length ? held : undefined;
}

/** What a refused or discarded command took goes back, before whatever was typed since. */
function giveBack({ cleared, form: key }) {
  const form = findForm(key);
  for (const [name, text] of (form && cleared) || []) {
    const field = form.elements[name];
    if (!field.value.startsWith(text)) field.value = `${text}\n${field.value}`.trimEnd();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

function accepts(control, value) {
  if (isChoice(control)) return control.value === value;
  return !control.options || [...control.options].some((option) => option.value === value);
}

/** Put values into their controls. Returns the controls that changed, and the values left over. */
function fill(controls, values) {
  const left = [...values];
  const before = new Map(controls.map((each) => [each, isChoice(each) ? each.checked : each.value]));
  for (const control of controls) {
    const index = left.findIndex(([name, value]) => name === control.name && accepts(control, value));
    if (isChoice(control)) control.checked = index >= 0;
    else if (index >= 0) control.value = left[index][1];
    if (index >= 0) left.splice(index, 1);
  }
  return [controls.filter((each) => before.get(each) !== (isChoice(each) ? each.checked : each.value)), left];
}

function restoreDraft(form, draft) {
  const controls = fieldsOf(form).filter((each) => draft.names.includes(each.name) && each.name !== "version");
  const [changed, left] = fill(controls, draft.values);
  const missing = isLive(form) ? left : [];
  if (!changed.length && !missing.some(([, value]) => value)) return false;
  clock = Math.max(clock, draft.at);
  for (const control of controls) edits.set(control, draft.at);
  for (const control of controls) chosenOnce.add(control);
  for (const control of changed) if (control.type !== "hidden") unfold(control);
  if (draft.version && form.elements.version) form.elements.version.value = draft.version;
  if (!isLive(form)) return true;
  // The preview's answer has the rows that these belong in, and takes their place.
  const carrier = made("span", { id: `restoring-${draft.at}`, hidden: true });
  for (const [name, value] of missing) {
    carrier.append(made("input", { type: "hidden", name, value }));
  }
  form.append(carrier);
  preview(form);
  return true;
}

/** Only for forms that have just appeared: an open one must not take up another tab's typing. */
function restoreDrafts() {
  const restored = [];
  for (const form of [...document.forms].filter(keepsDraft)) {
    const key = formKey(form);
    if (formsSeen.get(form) === key) continue;
    formsSeen.set(form, key);
    const draft = !isEdited(form) && store.get(draftKey(key));
    if (draft && restoreDraft(form, draft)) restored.push(form);
    else if (draft) store.remove(draftKey(key));
  }
  const unsent = restored.filter((form) => !savesItself(form) && !isQueued(form));
  if (!unsent.length) return;
  const discard = () => {
    if (!confirm(wording.discardDraft)) return;
    unsent.forEach(discardDraft);
    location.reload();
  };
  const notice = notify("restored", wording.restored, { [wording.discard]: discard });
  setTimeout(() => notice.remove(), RESTORED_FOR);
}

document.addEventListener("input", ({ target: { form } }) => {
  dismiss("restored");
  if (form) saveDraft(form);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-discards]")?.closest("form");
  if (form) discardDraft(form);
});

document.addEventListener("htmx:finally:swap", restoreDrafts);
