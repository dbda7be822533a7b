// A tap is a command: an address, values and an id, fixed at the tap. Commands wait in one queue
// for the person, which outlives the page, and are sent one at a time until each is answered.
// The server answers a known id with its first result, so sending one again is always safe.
"use strict";

const RETRY_PAUSE = 8000;
const RECENT = 10 * 60_000; // an older tap may no longer be meant, so it waits to be asked for
const queue = [];
const buttonsTapped = new WeakMap(); // command → its button, on the page where it was tapped
let stalled = false; // the first in the queue got no answer
let retryTimer;
let working = false;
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
  if (stalled) showStalled();
}

function dequeue(command) {
  store.remove(commandKey(command));
  if (queue.includes(command)) queue.splice(queue.indexOf(command), 1);
}

/** Take up what an earlier page, or another tab, has not had answered. */
function adoptStored() {
  const others = store.all("command/").filter(({ id }) => !queue.some((each) => each.id === id));
  queue.push(...others.sort((a, b) => a.at - b.at));
  if (others.includes(queue[0]) && !isRecent(queue[0])) stall();
}

const isRecent = (command) => command.autosave || Date.now() - command.at < RECENT;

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
    goOn();
  }
}

async function read(request) {
  const answer = await exchange((reading = request));
  reading = null;
  await request.receive(answer);
}

async function send(command) {
  if (command.stored && !store.get(commandKey(command))) return settledElsewhere(command);
  const answer = await exchange({ ...command });
  if (isUnanswered(answer)) {
    command.timeout = (command.timeout ?? TIMEOUT) + TIMEOUT; // perhaps it is only slow
    return queue.includes(command) && stall(answer?.reason?.textContent);
  }
  dequeue(command);
  dismiss("unsent");
  reconnected();
  await receive(command, answer);
}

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
  showStalled();
  stay();
  clearTimeout(retryTimer);
  retryTimer = setTimeout(resume, RETRY_PAUSE);
}

function showStalled() {
  const [first, ...others] = queue;
  const more = others.length ? ` (+${others.length})` : "";
  const label = first.label && `${first.label}${more}: `;
  const text = (label ?? "") + first.trouble;
  const discard = () => {
    dequeue(first);
    dismiss("unsent");
    stalled = false;
    if (queue.length && !isRecent(queue[0])) stall();
    refresh(); // it may have landed after all
  };
  // Replacing it would take the focus from its buttons, and announce it again.
  if (noticeOf("unsent")?.firstChild.textContent === text) return;
  notify("unsent", text, { [wording.retry]: retry, [wording.discard]: discard });
}

function retry() {
  stalled = false;
  work();
}

/** Send what is waiting, without being asked. */
function resume() {
  adoptStored();
  if (!stalled || isRecent(queue[0])) retry();
  else work();
}

function showProgress() {
  const busy = working || leaving || typingTimers.size > 0 || uploads.size > 0;
  document.documentElement.classList.toggle("htmx-request", busy);
  for (const form of document.querySelectorAll("form[hx-post]")) {
    const queued = queue.length > 0 && isQueued(form);
    form.toggleAttribute("data-unsaved", queued || awaitsPreview(form));
  }
}

addEventListener("online", resume);
document.addEventListener("visibilitychange", () => document.hidden || resume());
document.addEventListener("DOMContentLoaded", () => {
  adoptStored();
  restoreDrafts();
  resume();
});
