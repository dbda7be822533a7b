// What waits for a connection, and what was refused once it had waited: in a strip at the foot of
// the page, in the list that it opens, and before signing out.
"use strict";

const strip = document.getElementById("link-strip");
const outbox = document.getElementById("outbox");
const AGES = [["day", 86_400_000], ["hour", 3_600_000], ["minute", 60_000]];

const mayWait = (form, button) => [form, button].some((each) => each?.hasAttribute("data-offline"));
const refusedKey = (command) => `refused/${command.id}`;
const refusedHere = new Map(); // id → a refused command that could not be stored
const refusedCommands = () => [...store.all("refused/"), ...refusedHere.values()].sort((a, b) => a.at - b.at);
const plainText = (element) => element.textContent.replace(/\s+/g, " ").trim();
const isTyped = (control) => control.matches("textarea, [type=text]") && control.value.trim() !== "";

/** What was typed into a form, to show beside its command. */
function typedIn(form) {
  const named = (each) => (each.type === "text" && each.labels[0] ? `${plainText(each.labels[0])} ` : "");
  return fieldsOf(form).filter(isTyped).map((each) => named(each) + each.value).join(" · ");
}

function ageOf(at) {
  const age = Date.now() - at;
  const [unit, length] = AGES.find(([, each]) => age >= each) ?? [];
  return unit ? new Intl.RelativeTimeFormat(document.documentElement.lang).format(-Math.floor(age / length), unit) : wording.justNow;
}

function keepRefused(command, reason, conflict) {
  const refused = { ...command, reason, conflict };
  if (!store.set(refusedKey(command), refused)) refusedHere.set(command.id, refused);
  showOutbox();
}

function dropRefused(command) {
  store.remove(refusedKey(command));
  refusedHere.delete(command.id);
  showOutbox();
}

/** On its own page, so that the answer can show both versions, or the field that is wrong. */
function sendAgain(refused) {
  if (linkDown) return needsLink();
  const { reason, conflict, ...command } = { ...refused, at: now(), late: false, insisted: true };
  dropRefused(refused); // first, since that makes room for it
  command.stored = store.set(commandKey(command), { ...command, stored: true });
  const here = isHere(command) || !command.stored; // unless it would not outlive this page
  outbox.close();
  if (!here) leaving = true; // so that the next page is the one to send it
  queue.push(command);
  if (here) retry();
  else visit(command.page);
}

function outboxLine({ label, where, at, typed, faces, reason, trouble }, buttons) {
  const button = ([text, onclick]) => made("button", { type: "button", onclick }, text);
  return made(
    "li",
    { className: "stack" },
    made("p", {}, made("b", {}, label ?? wording.draft), " ", made("small", {}, [where, ageOf(at)].filter(Boolean).join(" · "))),
    ...(faces ? [made("p", { className: "small-dice" }, ...faces.map(([face, sides]) => dieShowing(face, sides, "small")))] : []),
    ...(typed ? [made("p", { className: "typed" }, typed)] : []),
    ...(reason ?? (trouble && !linkDown) ? [made("p", { className: "bad" }, reason ?? trouble)] : []),
    made("div", { className: "row" }, ...Object.entries(buttons).map(button)),
  );
}

function outboxLines() {
  const sure = (run) => () => confirm(wording.discardCommand) && run();
  const refused = refusedCommands().map((each) =>
    outboxLine(each, {
      [each.conflict ? wording.showBoth : wording.retry]: () => sendAgain(each),
      [wording.discard]: sure(() => dropRefused(each)),
    }),
  );
  return [...refused, ...queue.map((each) => outboxLine(each, { [wording.discard]: sure(() => discard(each)) }))];
}

function draftLines() {
  const prose = ({ values }) => values.map(([, value]) => value).filter((each) => /\p{L}/u.test(each)).join(" · ");
  const sent = new Set([...queue, ...refusedCommands()].map((each) => draftKey(each.form)));
  const keys = storedKeys(store.prefix + "draft/").map((key) => key.slice(store.prefix.length));
  const drafts = keys.filter((key) => !sent.has(key)).map((key) => store.get(key));
  return drafts.map((each) => outboxLine({ at: each.at, typed: prose(each).slice(0, 500) }, {}));
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text; // or it would be announced again
}

let listed = "";

function showOutbox() {
  const refused = refusedCommands();
  const waiting = linkDown || stalled ? queue : [];
  const count = waiting.length + refused.length;
  const [state, age, opener] = strip.querySelectorAll("b, small, button");
  const hasAge = linkDown && shownAt && !page().querySelector("#no-copy");
  strip.hidden = !linkDown && !refused.length && !waiting.some((each) => each.late);
  setText(state, linkDown ? wording.offline : refused.length ? `${refused[0].label}: ${refused[0].reason}` : wording.held);
  setText(age, hasAge ? wording.updated.replace("{when}", ageOf(shownAt)) : "");
  setText(opener, (refused.length ? wording.countUnsent : wording.countWaiting).replace("{n}", count));
  opener.hidden = !count;

  const signingOut = document.getElementById("unsent");
  const listing = JSON.stringify([[...refused, ...queue].map((each) => [each.id, each.trouble]), linkDown, outbox.open]);
  if (listing === listed) return;
  listed = listing;
  outbox.querySelector("ol").replaceChildren(...(outbox.open ? outboxLines() : []));
  if (!refused.length && !queue.length) outbox.close();
  if (!signingOut) return;
  signingOut.querySelector("ol").replaceChildren(...outboxLines(), ...draftLines());
  signingOut.hidden = !signingOut.querySelector("li");
}

/** Whoever has lost their seat keeps nothing of that campaign. */
async function forgetCampaign(path) {
  adoptStored();
  // The first may be the very tap that gave the seat up, whose answer says where to go.
  const isSpared = (command) => command === queue[0] && !command.waits && !command.autosave && isStillMeant(command);
  for (const command of queue.filter((each) => each.address.startsWith(path) && !isSpared(each))) dequeue(command);
  for (const command of refusedCommands()) if (command.address.startsWith(path)) dropRefused(command);
  for (const key of storedKeys(store.prefix + draftKey(path))) localStorage.removeItem(key);
  await forgetCopies(path);
}

/** What a guest left unsent passes to the account that they moved into, to send or discard. */
function adoptFromGuest(guest) {
  const prefix = `fenaria/${guest}/`;
  for (const key of storedKeys(prefix)) {
    const [name, kept] = [key.slice(prefix.length), withStorage(() => JSON.parse(localStorage.getItem(key)))];
    localStorage.removeItem(key); // first, since that makes room for it
    if (!kept || store.get(name)) continue;
    if (name.startsWith("draft/")) store.set(name, kept);
    else keepRefused({ ...kept, label: kept.label ?? wording.draft }, kept.reason ?? wording.asGuest, kept.conflict);
  }
  forgetCopies("", guest);
}

strip.querySelector("button").addEventListener("click", () => {
  outbox.showModal();
  showOutbox();
});
outbox.querySelector(".round").addEventListener("click", () => outbox.close());
for (const type of ["link:up", "link:down"]) document.addEventListener(type, showOutbox);
addEventListener("storage", showOutbox);
setInterval(() => strip.hidden || showOutbox(), 20_000);
