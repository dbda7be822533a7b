// A tap is a command: an address, values and an id, fixed at the tap. Commands wait in one queue
// for the person, which outlives the page, and are sent one at a time until each is answered.
// The server answers a known id with its first result, so sending one again is always safe.
//
// A command `waits` if its form says `data-offline`: it is still meant however long that takes.
// It is `late` once it has had to, and its refusal is then kept to be read. See outbox.js.
"use strict";

const RETRY_PAUSE = 8000;
const RECENT = 10 * 60_000; // an older tap may no longer be meant, so it waits to be asked for
const queue = [];
const buttonsTapped = new WeakMap(); // command → its button, on the page where it was tapped
let stalled = false; // the first in the queue got no answer
let retryTimer;
let working = false;
let sending = null; // the command in flight
let reading = null; // a preview or a refresh in flight

const commandKey = (command) => `command/${command.id}`;
const isQueued = (form) => queue.some((command) => command.form === formKey(form));

/** `crypto.randomUUID` needs HTTPS, which a table's Wi-Fi has not. */
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function newCommand(form, address, values, details) {
  const id = newId();
  const body = String(new URLSearchParams([...values, ["once", id]]));
  return { id, at: now(), method: "POST", address, body, page: location.href, form: formKey(form), ...details };
}

function enqueue(command, form) {
  adoptStored();
  // A visitor's commands are nobody's yet, and their addresses may be invitations.
  command.stored = Boolean(person) && !isSecret(form) && store.set(commandKey(command), { ...command, stored: true });
  queue.push(command);
  if (linkDown) stall();
  else if (stalled) showStalled();
}

function dequeue(command) {
  store.remove(commandKey(command));
  if (queue.includes(command)) queue.splice(queue.indexOf(command), 1);
  stopTumbling(command);
  stalled &&= queue.length > 0;
}

/** Take up what an earlier page, or another tab, has not had answered. */
function adoptStored() {
  const others = store.all("command/").filter(({ id }) => !queue.some((each) => each.id === id));
  queue.push(...others.sort((a, b) => a.at - b.at));
  if (others.length && linkDown) stall();
}

function isStillMeant({ at, autosave, waits, insisted }) {
  return insisted || autosave || Date.now() - at < (waits ? KEPT_FOR : RECENT);
}

/** Commands first, in order; then previews; then a refresh. So no answer overtakes another. */
async function work() {
  if (working) return queue.length && !stalled && reading?.abort?.();
  working = true;
  try {
    while (!leaving) {
      const request = queue.length && !stalled ? null : nextPreview() ?? nextRefresh();
      showProgress();
      if (request) await read(request);
      else if (queue.length && !stalled) await send(queue[0]);
      else break;
    }
  } finally {
    working = false;
    showProgress();
    showOutbox();
    goOn();
  }
}

async function read(request) {
  const answer = request.answer ?? (await exchange((reading = request)));
  reading = null;
  if (answer?.lostSeat) await forgetCampaign(answer.lostSeat);
  if (!request.dropped) await request.receive(answer);
}

/** Its answer would be for a page that is no longer shown. */
function dropReading() {
  if (reading) reading.dropped = true;
  reading?.abort?.();
}

async function send(command) {
  if (command.stored && !store.get(commandKey(command))) return settledElsewhere(command);
  if (!isStillMeant(command)) return stall();
  const headers = isTumbling(command) ? { "X-Result-First": "1" } : {};
  const answer = await exchange((sending = { ...command, headers }));
  sending = null;
  if (answer?.lostSeat) {
    await forgetCampaign(answer.lostSeat);
    dequeue(command);
    if (location.pathname.startsWith(answer.lostSeat)) return reload();
  } else if (isUnanswered(answer) || holdsQueue(command, answer)) {
    command.timeout = (command.timeout ?? TIMEOUT) + TIMEOUT; // perhaps it is only slow
    if (!answer?.reason) checkLink();
    return queue.includes(command) && stall(answer?.reason?.textContent);
  }
  dequeue(command);
  dismiss("unsent");
  reconnected();
  await receive(command, answer);
}

/** These judge the command itself. Any other refusal may pass, and would befall those behind it. */
const holdsQueue = (command, { status }) => command.late && status >= 400 && ![400, 409, 422].includes(status);

function settledElsewhere(command) {
  dequeue(command);
  dismiss("unsent");
  const form = findForm(command.form);
  if (form && !store.get(draftKey(command.form))) forgetEdits(form, command.at);
  refresh();
}

/** Taps made while their form's last save was on its way build on that save. */
function rebase(saved, version) {
  const before = new URLSearchParams(saved.body).get("version");
  for (const command of queue.filter((each) => each.form === saved.form)) {
    const values = new URLSearchParams(command.body);
    if (String(values.getAll("version")) !== before) continue;
    values.set("version", version);
    command.body = String(values);
    if (command.stored) store.set(commandKey(command), command);
  }
}

function stall(reason) {
  stalled = true;
  queue[0].trouble = reason ?? wording.unsaved;
  for (const command of queue) {
    stopTumbling(command);
    if (!command.waits || command.late || !linkDown) continue;
    command.late = true;
    settleOffline(command);
    if (command.stored && store.get(commandKey(command))) store.set(commandKey(command), { ...command, trouble: null });
  }
  showStalled();
  if (!linkDown) stay();
  clearTimeout(retryTimer);
  retryTimer = setTimeout(resume, RETRY_PAUSE);
}

function showStalled() {
  const [first, ...others] = queue;
  const more = others.length ? ` (+${others.length})` : "";
  const label = first.label && `${first.label}${more}: `;
  const text = (label ?? "") + (first.trouble ?? wording.unsaved);
  showOutbox();
  if (linkDown && first.waits) return dismiss("unsent");
  // Replacing it would take the focus from its buttons, and announce it again.
  if (noticeOf("unsent")?.firstChild.textContent === text) return;
  notify("unsent", text, { [wording.retry]: retry, [wording.discard]: () => discard(queue[0]) });
}

function discard(command) {
  if (!command) return;
  dequeue(command);
  giveBack(command);
  dismiss("unsent");
  if (linkDown && queue.length) stall();
  else stalled = false;
  refresh(); // it may have landed after all
}

/** The reader asks for it, however old the taps are. */
function retry() {
  for (const command of queue) command.insisted = true;
  if (linkDown) return checkLinkAfresh();
  stalled = false;
  work();
}

/** Send what is waiting, without being asked. */
function resume() {
  adoptStored();
  stalled &&= linkDown;
  work();
}

function showProgress() {
  const busy = working || leaving || typingTimers.size > 0 || uploads.size > 0;
  document.documentElement.classList.toggle("htmx-request", busy);
  for (const form of document.querySelectorAll("form[hx-post]")) {
    const queued = queue.length > 0 && isQueued(form);
    form.toggleAttribute("data-unsaved", queued || awaitsPreview(form));
  }
}

document.addEventListener("link:up", resume);
document.addEventListener("link:down", () => {
  // A request on a silent link would hold up the next for as long as it hung.
  reading?.abort?.();
  if (sending?.waits || sending?.autosave) sending.abort?.();
  if (queue.length) stall();
});
addEventListener("online", resume);
document.addEventListener("visibilitychange", () => document.hidden || resume());
