// The stream says how many changes the campaign has seen. A page that is behind fetches itself.
"use strict";

const SILENCE = 50_000; // more than two missed heartbeats
const page = () => document.getElementById("page");
const events = () => [...document.querySelectorAll("[data-event]")];
let source, watchdog, offlineTimer;
let wanted = 0;
let astray = false; // the count fell: the viewer's role changed, or the site was restored
let busy = 0; // requests in flight
let pressed = false;

function catchUp() {
  const behind = page().dataset.stream && (astray || wanted > Number(page().dataset.changes));
  if (!behind || busy || pressed || leaving) return;
  astray = false;
  wanted = 0; // if the fetch fails, the next connection says again how far behind we are
  const unsaved = [...document.querySelectorAll("form[data-live]")].find(isEdited);
  if (unsaved) preview(unsaved);
  else refresh();
}

async function refresh() {
  const before = new Set(events());
  await htmx.ajax("GET", location.pathname + location.search, {
    source: page(),
    target: "#page",
    select: "#page",
    swap: "outerMorph",
  });
  // The oldest of the new lines is what happened; the others followed from it.
  const news = events().findLast((line) => !before.has(line));
  if (news) document.getElementById("announcer").textContent = news.textContent;
}

function heard() {
  clearTimeout(watchdog);
  clearTimeout(offlineTimer);
  offlineTimer = null;
  dismiss("offline");
  watchdog = setTimeout(connect, SILENCE);
}

function lost() {
  offlineTimer ??= setTimeout(notify, 4000, "offline", notices.dataset.offline);
}

async function refused() {
  const response = await fetch(page().dataset.stream, { method: "HEAD" }).catch(() => null);
  if (response?.redirected || [403, 404].includes(response?.status)) location.reload();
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
  opened.addEventListener("message", ({ data }) => {
    heard();
    astray ||= first && Number(data) < Number(page().dataset.changes);
    wanted = first ? Number(data) : Math.max(wanted, Number(data));
    first = false;
    catchUp();
  });
  opened.addEventListener("error", () => {
    lost();
    if (opened.readyState === EventSource.CLOSED) refused();
  });
}

document.addEventListener("htmx:before:request", () => busy++);
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.tick !== undefined) busy--;
  if (ctx.sourceElement === page() && ctx.status !== "swapped") watchdog = setTimeout(connect, 2000);
  setTimeout(catchUp);
});

// A refresh that was overtaken by the answer to a form would put the older page back.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.request.form) page().overtaken = busy > 1;
  else if (ctx.sourceElement === page() && page().overtaken) event.preventDefault();
  if (!ctx.request.form) page().overtaken = false;
});

// Nothing moves under a finger that is down.
document.addEventListener("pointerdown", () => (pressed = true));
for (const type of ["pointerup", "pointercancel", "contextmenu", "change"]) {
  document.addEventListener(type, () => {
    pressed = false;
    setTimeout(catchUp, 50);
  });
}

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", () => source && lost());
addEventListener("pageshow", connect);
addEventListener("pagehide", () => source?.close());
