// A page that is shown from memory may be out of date. A tap on it is held until the page is
// current, and counts only if it still means the same. If the link goes down first, it is a tap
// with no signal.
"use strict";

const heldTaps = []; // each with its form and button, what it meant, and what sends it

const isStale = () => document.documentElement.hasAttribute("data-stale");
const isUnchecked = (form) => isStale() && !linkDown && page().contains(form);
const heldCommands = () => heldTaps.map(({ command }) => command).filter(Boolean);

/** What a form would do, and what its reader saw around it. New lines do not change a message. */
function meaningOf(form, button) {
  const around = form.querySelector("[data-clears]") ? form : form.closest("li, section, [id]:not(form)");
  const hidden = fieldsOf(form).filter((each) => each.type === "hidden").map((each) => each.value);
  return JSON.stringify([button?.getAttribute("formaction"), form.getAttribute("action"), hidden, plainText(around)]);
}

/** `command` is the tap's, unless its form is a plain one. */
function holdTap(form, button, go, command) {
  heldTaps.push({ form, button, go, command, meant: meaningOf(form, button) });
  if (!reading) refresh();
}

/** Nothing is done, and what they took from their forms goes back. */
function refuseTaps(taps, explain) {
  if (!taps.length) return;
  for (const { command } of taps.reverse().filter((each) => each.command)) {
    stopTumbling(command);
    giveBack(command);
  }
  stay();
  explain();
}

function refuseHeldTaps(reason = wording.outOfDate) {
  refuseTaps(heldTaps.splice(0), () => warn(reason));
}

function releaseTaps(stands, explain) {
  const taps = heldTaps.splice(0);
  const standing = taps.filter(stands);
  refuseTaps(taps.filter((each) => !standing.includes(each)), explain);
  for (const { go } of standing) go();
}

function releaseTapsIfUnchanged() {
  const stands = ({ form, button, meant }) => (button ?? form).isConnected && meaningOf(form, button) === meant;
  releaseTaps(stands, () => warn(wording.outOfDate));
}

document.addEventListener("link:down", () => releaseTaps(({ command }) => command?.waits, needsLink));

// On the window, so that a script which deals with a form itself has had its turn.
addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || !form.matches("[method=post]:not([hx-post])") || !isUnchecked(form)) return;
  event.preventDefault();
  if (!heldTaps.some((each) => each.form === form)) holdTap(form, button, () => form.requestSubmit(button));
});
