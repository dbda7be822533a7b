// What a form does when it is sent or edited, and what it does with the answer.
"use strict";

const TYPING_PAUSE = 200;
const READ_AGAIN = 2000;
const typingTimers = new Map(); // live form → the timer of its next preview
const previews = new Map(); // form → the button that asked for it, if any
let refusal = null; // the last one that was about a field: its form, field and text
let departed = null; // the command whose answer is taking us to another page

const savesItself = (form) => form.hasAttribute("data-saves");
const awaitsPreview = (form) => typingTimers.has(form) || previews.has(form);
const addressOf = (form, button) => (button?.getAttribute("formaction") ?? form.getAttribute("action")).split("#")[0];
const withButton = (form, button) => [...valuesOf(form), ...(button?.name ? [[button.name, button.value]] : [])];

document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=31536000;samesite=lax`;

function cancelPreview(form) {
  clearTimeout(typingTimers.get(form));
  typingTimers.delete(form);
  previews.delete(form);
}

/** Have the server show the form again, as it is by the time that its turn comes. */
function preview(form, { delay = 0, button = previews.get(form) } = {}) {
  cancelPreview(form);
  if (delay) typingTimers.set(form, setTimeout(preview, delay, form, { button }));
  else previews.set(form, button);
  showProgress();
  if (!delay) queueMicrotask(savesItself(form) ? resume : work);
}

/** The next preview to fetch. One that also saves is a command, and joins the queue instead. */
function nextPreview() {
  for (const [form, button] of [...previews]) {
    if (isQueued(form) || (linkDown && !savesItself(form))) continue;
    previews.delete(form);
    if (!form.isConnected) continue;
    const [address, values] = [addressOf(form, button), withButton(form, button)];
    const sent = { form, at: now() };
    const receive = (answer) => receivePreview(sent, button, answer);
    if (form.hasAttribute("hx-get")) {
      return { method: "GET", address: `${address.split("?")[0]}?${new URLSearchParams(values)}`, receive };
    }
    if (button?.name !== "preview") values.push(["preview", "1"]);
    if (!savesItself(form)) return { method: "POST", address, body: String(new URLSearchParams(values)), receive };
    enqueue(newCommand(form, address, values, { autosave: true }), form);
    if (!stalled) break;
  }
  return null;
}

async function receivePreview(sent, button, answer) {
  const { form } = sent;
  if (answer?.reason || answer?.redirect) refuseHeldTaps();
  if (answer?.reason) return showReason(form, answer.reason);
  if (isUnanswered(answer)) {
    if (queue.length && !stalled) return; // it gave way to a tap, whose answer previews again
    checkLink();
    return setTimeout(() => awaitsPreview(form) || preview(form, { button }), READ_AGAIN);
  }
  reconnected();
  if (answer.redirect) return visit(answer.redirect);
  await showPage(answer, sent);
  saveDraft(form);
}

/** Whether the button's last tap is still unanswered, with nothing typed since. */
function isSecondTap(command, form, button, earlier) {
  if (!earlier || earlier.address !== command.address || button?.hasAttribute("data-repeats")) return false;
  // With no signal no answer will come, so the same blow or roll again is another one.
  if (linkDown && earlier.waits && !keepsDraft(form)) return false;
  const values = ({ body }) => body.replace(/once=\w+$/, "");
  const sameButton = buttonsTapped.get(earlier) === button && earlier.form === command.form;
  return (values(earlier) === values(command) && !earlier.cleared) || (sameButton && lastEdit(form) <= earlier.at);
}

function labelOf(form, button) {
  const [opener, title] = [chosenOpener(form), form.querySelector(".tray h2")];
  const rolled = opener ? nameOfChoice(opener) : title && plainText(title);
  const own = button?.getAttribute("aria-label") ?? (button && plainText(button));
  return (form.dataset.offline || (mayWait(form, button) && rolled) || own)?.slice(0, 60);
}

function commandFor({ form, submitter: button, timeout }, dice) {
  const values = withButton(form, button);
  const details = { label: labelOf(form, button), timeout, waits: mayWait(form, button) };
  if (details.waits) Object.assign(details, { typed: typedIn(form), where: document.querySelector("h1")?.textContent });
  if (dice && linkDown) {
    details.faces = throwFaces(dice);
    values.push(["thrown", `d${dice.sides} ${details.faces.map(([face]) => face).join(" ")}`]);
  }
  return newCommand(form, addressOf(form, button), values, details);
}

/** No answer will come to put the form away, so it is made ready for the next tap now. */
function settleOffline(command) {
  const button = buttonsTapped.get(command);
  const form = button?.form;
  if (!form?.isConnected || lastEdit(form) > command.at) return;
  const opener = chosenOpener(form) ?? form.closest("details")?.querySelector("summary");
  if (!keepsDraft(form) && !button.hasAttribute("data-repeats")) {
    form.reset();
    forgetEdits(form, command.at);
    closeTrays();
    if (!form.getClientRects().length) focusOn(opener);
  }
  if (command.faces) showThrown(command, opener);
}

function submit(tap) {
  const { confirm: question, request } = tap;
  const { form, submitter: button } = request;
  if (form.hasAttribute("hx-get") || (isLive(form) && (!button || button.name === "preview"))) {
    if (linkDown && !savesItself(form)) needsLink();
    return preview(form, { button });
  }
  if (!mayWait(form, button) && linkDown) return needsLink();
  const needed = linkDown && form.elements[button?.dataset.needs];
  if (needed?.value?.trim() === "") return needed.focus();
  const dice = diceOf(form, button);
  const place = dice && button.getBoundingClientRect(); // before any change makes this slow
  const command = commandFor(request, dice);
  if (isSecondTap(command, form, button, departed)) return visit(departed.redirect);
  if ([...queue, ...heldCommands()].some((earlier) => isSecondTap(command, form, button, earlier))) return retry();
  if (question && !confirm(question)) return;
  for (const kind of ["failed", "restored", "needs-link"]) dismiss(kind);
  refusal = null;
  leaving = false;
  buttonsTapped.set(command, button);
  const sendsFile = form.enctype === "multipart/form-data";
  if (!sendsFile) {
    cancelPreview(form); // the command carries its edits
    if (!button?.hasAttribute("data-leaves-text")) command.cleared = clearFields(form);
  }
  const go = () => (sendsFile ? upload(command, form) : (enqueue(command, form), resume()));
  const cup = dice && !linkDown && newCup(command);
  if (isUnchecked(form)) holdTap(form, button, go, command);
  else go();
  if (cup) tumble(cup, dice, place); // once the tap is on its way
}

const isHere = (command) => new URL(command.page).pathname === location.pathname;

async function receive(command, answer) {
  const here = isHere(command);
  const form = here ? buttonsTapped.get(command)?.form ?? findForm(command.form) : null;
  const returned = findForm(command.form, answer.shown);
  const version = returned?.elements.version?.value;
  const refused = answer.status >= 400;
  if (version && !(refused && command.waits)) rebase(command, version);
  if (refused) {
    stay();
  } else if (command.autosave && returned?.querySelector("[aria-invalid]")) {
    draftSaved(command.form, 0, version);
  } else {
    draftSaved(command.form, command.at, version);
    if (form) forgetEdits(form, command.at);
  }
  if (command.faces && !refused) showVerdict(command, answer);
  if (refused && command.waits && (command.late || !here)) return receiveLateRefusal(command, answer);
  if (!refused && answer.isPage && answer.address) keepCopy(answer, answer.address);
  if (answer.result) return here ? showResult(answer, form) : refresh();
  if (answer.reason || !(answer.isPage || answer.redirect)) {
    giveBack(command);
    return showReason(form, answer.reason);
  }
  // The result of a roll that waited is in a notice, and must not cover what is being done now.
  if (!here || command.faces) return receiveElsewhere(command, answer);
  if (answer.redirect) {
    departed = Object.assign(command, { redirect: answer.redirect });
    return visit(answer.redirect);
  }
  await showPage(answer, { form, at: command.at });
  if (refused) giveBack(command);
  if (command.autosave) return showConflict(form, refused);
  // The answer knew nothing of what has been typed into the page's live forms since, or elsewhere.
  for (const each of document.querySelectorAll("form[data-live]")) {
    if (lastEdit(each) > (each === form ? command.at : 0) && !faulted.has(each)) preview(each);
  }
  if (form?.isConnected) showOutcome(form, refused);
}

/** Its reader has moved on, so it is kept with its reason, and the rest of the queue goes on. */
function receiveLateRefusal(command, { reason, shown, status }) {
  const fault = reason ?? shown.querySelector("[role=alert], .error");
  keepRefused(command, summaryOf(fault) || wording.refused, status === 409);
  refresh();
}

function receiveElsewhere(command, answer) {
  showFlashes(answer.shown);
  if (answer.status >= 400) {
    const fault = answer.shown.querySelector("[role=alert]");
    warn(`${wording.refused} ${summaryOf(fault)}`, { [wording.show]: () => location.assign(command.page) });
  }
  refresh();
}

const summaryOf = (fault) => (fault?.querySelector("p") ?? fault)?.textContent ?? "";

/** An autosave must not move the page, so a notice leads to what stopped it. */
function showConflict(form, refused) {
  const fault = refused && form?.querySelector("[role=alert]");
  dismiss("conflict");
  if (!fault || isInView(fault)) return;
  const show = (notice) => {
    notice.remove();
    reveal(fault);
  };
  notify("conflict", summaryOf(fault), { [wording.show]: show });
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function showOutcome(form, refused) {
  dismiss("conflict");
  const fault = form.querySelector("[aria-invalid], [role=alert]");
  if (refused && !savesItself(form)) faulted.add(form);
  if (fault) return reveal(fault);
  const details = form.closest("details[data-closes]");
  details?.removeAttribute("open");
  details?.querySelector("summary").focus({ preventScroll: true });
  details?.scrollIntoView({ block: "nearest" }); // a long one began above the screen
}

function reveal(fault) {
  unfold(fault);
  fault.scrollIntoView({ block: "center" });
  focusOn(fault);
}

/** A refusal that came without the page: beside its field, or else as a notice. */
function showReason(form, reason) {
  refusal = reason && { form, field: reason.dataset.field, text: reason.textContent };
  const control = placeRefusal();
  if (control) reveal(control);
  else warn(reason?.textContent ?? wording.refused);
}

function placeRefusal() {
  const control = refusal?.form?.isConnected && refusal.form.elements[refusal.field];
  if (!control?.closest || control.type === "hidden") return null;
  refusal.error ??= Object.assign(document.createElement("p"), { id: "refusal", className: "error" });
  if (document.getElementById("refusal") !== refusal.error) document.getElementById("refusal")?.remove();
  refusal.error.textContent = refusal.text;
  refusal.error.setAttribute("role", "alert");
  (control.closest(".field:not(.short)") ?? refusal.form).append(refusal.error);
  control.setAttribute("aria-invalid", "true");
  return control;
}

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.job || !ctx.request.form) return;
  event.preventDefault();
  submit(ctx);
});

document.addEventListener("input", ({ target, isTrusted }) => {
  const { form } = target;
  if (form === refusal?.form) refusal = null;
  if (!form || !isLive(form)) return;
  const typed = isTrusted && target.matches("textarea, [type=text], [type=search], [type=date]");
  preview(form, { delay: typed ? TYPING_PAUSE : 0 });
});

document.addEventListener("focusout", ({ target: { form } }) => {
  if (typingTimers.has(form)) preview(form);
});

document.addEventListener("htmx:finally:swap", placeRefusal);
addEventListener("pageshow", () => (departed = null));
