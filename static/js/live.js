// The stream says how many changes the campaign has seen. A page that is behind fetches itself.
"use strict";

const SILENCE = 50_000; // more than two missed heartbeats
const events = () => [...document.querySelectorAll("[data-event]")];
let source, watchdog, offlineTimer;
let wanted = 0;
let stale = false; // whatever the count says
let pressed = false;

function refresh() {
  stale = true;
  work();
}

/** The request that brings the page up to date, if it needs one. */
function nextRefresh() {
  const behind = stale || (page().dataset.stream && wanted > Number(page().dataset.changes));
  if (!behind || pressed || (queue.length && !stalled)) return null;
  const edited = [...document.querySelectorAll("form[data-live]")].filter(isEdited);
  const typing = edited.find((form) => !faulted.has(form));
  if (typing && isQueued(typing) && savesItself(typing)) return null;
  stale = false;
  wanted = 0;
  if (typing && !isQueued(typing)) {
    previews.set(typing, previews.get(typing));
    return nextPreview();
  }
  return { method: "GET", address: location.pathname + location.search, receive: receiveRefresh };
}

async function receiveRefresh(answer) {
  if ([403, 404].includes(answer?.status) && !stalled) {
    await isShutOut();
    return location.reload();
  }
  if (isUnanswered(answer)) {
    if (!queue.length) lost();
    return setTimeout(refresh, READ_AGAIN);
  }
  reconnected();
  if (answer.redirect) return location.replace(answer.redirect);
  if (answer.status >= 400) return document.documentElement.removeAttribute("data-stale");
  const before = new Set(events());
  await showPage({ ...answer, address: null });
  // The oldest of the new lines is what happened; the others followed from it.
  const news = events().findLast((line) => !before.has(line));
  if (news) document.getElementById("announcer").textContent = news.textContent;
}

function reconnected() {
  clearTimeout(offlineTimer);
  offlineTimer = null;
  dismiss("offline");
}

function heard() {
  reconnected();
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE);
}

function lost() {
  offlineTimer ??= setTimeout(notify, 4000, "offline", wording.offline);
}

/** Whoever has lost their seat keeps none of that campaign's drafts and commands. */
async function isShutOut() {
  const { stream } = page().dataset;
  const response = stream && (await fetch(stream, { method: "HEAD" }).catch(() => null));
  if (response?.status === 404) forgetCampaign(new URL("..", response.url).pathname);
  return response?.redirected || [403, 404].includes(response?.status);
}

function forgetCampaign(path) {
  leaving = true;
  for (const command of store.all("command/")) if (command.address.startsWith(path)) dequeue(command);
  for (const key of storedKeys(store.prefix + draftKey(path))) localStorage.removeItem(key);
}

async function refused() {
  if (await isShutOut()) location.reload();
  else watchdog = setTimeout(connect, 2000);
}

function connect() {
  source?.close();
  clearTimeout(watchdog);
  // Browsers allow few connections to one host, so a hidden tab gives its own up.
  if (document.hidden || !page().dataset.stream) return;
  const opened = (source = new EventSource(page().dataset.stream));
  watchdog = setTimeout(() => (lost(), connect()), SILENCE);
  let first;
  opened.addEventListener("open", () => (first = true));
  opened.addEventListener("beat", heard);
  opened.addEventListener("present", ({ data }) => {
    document.documentElement.dataset.present = data;
    document.dispatchEvent(new Event("present"));
  });
  opened.addEventListener("message", ({ data }) => {
    heard();
    // The count falls when the viewer's role changes, or the site is restored.
    stale ||= first && Number(data) < Number(page().dataset.changes);
    wanted = first ? Number(data) : Math.max(wanted, Number(data));
    first = false;
    work();
  });
  opened.addEventListener("error", () => {
    lost();
    if (opened.readyState === EventSource.CLOSED) refused();
  });
}

// Nothing moves under a finger that is down.
document.addEventListener("pointerdown", () => (pressed = true));
for (const type of ["pointerup", "pointercancel", "contextmenu", "change"]) {
  document.addEventListener(type, () => {
    pressed = false;
    setTimeout(work, 50);
  });
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => source && lost());
addEventListener("pageshow", ({ persisted }) => {
  connect();
  // Back and Forward show a page as it was, without asking the server.
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  document.documentElement.toggleAttribute("data-stale", true);
  pressed = false;
  refresh();
  resume();
});
addEventListener("pagehide", () => source?.close());
