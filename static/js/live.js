// The stream says how many changes the campaign has seen. A page that is behind fetches itself,
// unless the stream has named the topics of a change, and the page follows none of them.
// The table's page shows everyone, so for such a change it is sent a patch. See `fenaria/patches.py`.
"use strict";

const SILENCE = 50_000; // more than two missed heartbeats
const events = () => [...document.querySelectorAll("[data-event]")];
const cameBack = () => performance.getEntriesByType("navigation")[0]?.type === "back_forward";
let source, watchdog;
let opening = null; // the address that was asked for, while its copy stands in
let wanted = 0;
let patches = []; // each with the counts that it leads from and to
let stale = false; // whatever the count says
let pressed = false;

function refresh() {
  stale = true;
  work();
}

/** The request that brings the page up to date, if it needs one. */
function nextRefresh() {
  const behind = stale || (page().dataset.stream && wanted > Number(page().dataset.changes));
  if (!behind || pressed || linkDown || (queue.length && !stalled)) return null;
  const edited = [...document.querySelectorAll("form[data-live]")].filter(isEdited);
  const typing = edited.find((form) => !faulted.has(form));
  if (typing && isQueued(typing) && savesItself(typing)) return null;
  const patched = !stale && !edited.length && patchedPage();
  stale = false;
  wanted = 0;
  patches = [];
  if (patched) return { answer: patched, receive: showRefreshed };
  if (typing && !isQueued(typing)) {
    opening = null;
    previews.set(typing, previews.get(typing));
    return nextPreview();
  }
  return fetchingPage();
}

function fetchingPage() {
  const headers = opening ? { "X-Visit": "opening" } : {};
  return { method: "GET", address: opening ?? shortAddress(location.href), headers, receive: receiveRefresh };
}

/** The page as the stream's patches leave it, if they all fit and bring it up to date. */
function patchedPage() {
  if (!patches.length || isStale() || !isStillSignedIn() || addressedTray() || PASSING.test(joined(shownParts))) return null;
  const parts = [...shownParts];
  let count = Number(page().dataset.changes);
  for (const { from, to, pairs } of patches) {
    if (from !== count) continue;
    for (const [digests, markup] of pairs) {
      const run = digests.split(" ");
      const places = [...parts.keys()].filter((at) => run.every((each, n) => parts[at + n]?.[0] === each));
      if (places.length !== 1) return null;
      parts.splice(places[0], run.length, ...regionsOf(markup, parts.slice(places[0])).slice(1));
    }
    count = to;
  }
  parts[0] = ["", parts[0][1].replace(/ data-changes="\d+"/, ` data-changes="${count}"`)];
  const patched = count === wanted && pageOf(parts);
  return patched && !outdatesUndo(patched.shown) && { ...patched, title: document.title, files: ownFiles, address: location.href };
}

/** Undo is offered while its line is in the log, and Redo until the next line comes. */
function outdatesUndo(patched) {
  const bar = patched.getElementById("undo-bar");
  if (!bar) return false;
  const hasNewLine = [...patched.querySelectorAll("[id^=event-]")].some(({ id }) => !document.getElementById(id));
  return !patched.getElementById(bar.dataset.line) || (bar.matches("[data-redo]") && hasNewLine);
}

async function receiveRefresh(answer) {
  if (answer?.lostSeat || ([403, 404].includes(answer?.status) && !stalled)) {
    // A page that is refused while its campaign is not has been deleted, or made secret.
    if (!answer.later && page().dataset.stream && !(await isShutOut())) await forgetCopy(location.pathname);
    return reload();
  }
  if (answer?.reason || answer?.redirect) refuseHeldTaps(answer.reason?.textContent);
  if (isUnanswered(answer)) {
    if (!queue.length) checkLink();
    return setTimeout(refresh, READ_AGAIN);
  }
  reconnected();
  if (answer.redirect) return location.replace(answer.redirect);
  if (answer.status >= 400) return refuseHeldTaps();
  const { edition = document.body.dataset.edition } = answer.shown.getElementById("page").dataset;
  // The site was upgraded. Drafts and commands outlive the reload.
  if (edition !== document.body.dataset.edition && !wouldLoseWork()) return location.reload();
  await showRefreshed(answer);
}

async function showRefreshed(answer) {
  const [before, alias] = [new Set(events()), opening];
  const leadsElsewhere = alias && new URL(answer.address, location).pathname !== location.pathname;
  opening = null;
  keepCopy(answer, answer.address, alias);
  // Its tray may have been closed since it was asked for.
  const markup = alias || new URL(answer.address, location).search === location.search ? answer.markup : markupOf(answer);
  await showPage({ ...answer, markup, address: leadsElsewhere ? answer.address : null });
  if (alias) return;
  // The oldest of the new lines is what happened; the others followed from it.
  const news = events().findLast((line) => !before.has(line));
  if (news) document.getElementById("announcer").textContent = news.textContent;
}

/** A tray shows other people: its targets, or the rest of a group. */
function followsAny(topics) {
  const followed = page().dataset.follows?.split(" ");
  return !followed || Boolean(addressedTray()) || topics.some((each) => each && followed.includes(each));
}

function heard() {
  reconnected();
  if (!isStale() && !stale && !wanted) shownAt = Date.now();
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE);
}

async function isShutOut() {
  const { stream } = page().dataset;
  const response = stream && (await fetch(stream, { method: "HEAD" }).catch(() => null));
  const lostSeat = response?.headers?.get("X-Lost-Seat");
  if (lostSeat) await forgetCampaign(lostSeat);
  return response?.redirected || [403, 404].includes(response?.status);
}

/** The reader's own tap may have shut them out, as leaving does. Its answer says where to go. */
async function refused() {
  if ((await isShutOut()) && !sending && !leaving) location.reload();
  else watchdog = setTimeout(connect, 2000);
}

/** After a swap, which may have brought a page of another campaign, or one that is not live. */
function connectIfElsewhere() {
  if ((source && shortAddress(source.url)) !== (page().dataset.stream ?? null)) connect();
}

function connect() {
  source?.close();
  source = null;
  clearTimeout(watchdog);
  // Browsers allow few connections to one host, so a hidden tab gives its own up.
  if (document.hidden || linkDown || !page().dataset.stream) return;
  const opened = (source = new EventSource(page().dataset.stream));
  watchdog = setTimeout(() => (lost(), connect()), SILENCE);
  let first, topics, patch;
  opened.addEventListener("patch", ({ data }) => (patch = JSON.parse(data)));
  opened.addEventListener("topics", ({ data }) => (topics = data.split(" ")));
  opened.addEventListener("open", () => (first = true));
  opened.addEventListener("beat", heard);
  opened.addEventListener("present", ({ data }) => {
    document.documentElement.dataset.present = data;
    document.dispatchEvent(new Event("present"));
  });
  opened.addEventListener("message", ({ data }) => {
    heard();
    const isPassedOver = topics && !followsAny(topics);
    if (isPassedOver && patch) patches.push({ from: patch[0], to: Number(data), pairs: patch[1] });
    topics = patch = null;
    if (isPassedOver && !opened.url.endsWith("?patches")) return;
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
document.addEventListener("link:down", connect);
document.addEventListener("link:up", () => {
  connect();
  // Any other page may be showing something once, such as a new token.
  if (!page().matches("[data-stream], [data-keeps], :has(#no-copy)")) return;
  document.documentElement.toggleAttribute("data-stale", true);
  refresh();
});
addEventListener("pageshow", ({ persisted }) => {
  connect();
  // Back and Forward show a page as it was, without asking the server.
  if (!persisted && !cameBack()) return;
  document.documentElement.toggleAttribute("data-stale", true);
  pressed = false;
  refresh();
  resume();
});
addEventListener("pagehide", () => source?.close());
