// The TV: it follows the table, keeps the screen on, and needs nobody to touch it.
// Televisions have old browsers, so this file stands alone and keeps to older syntax.
"use strict";

const SILENCE = 50000; // more than two missed heartbeats
const TRY_AGAIN = 2000;
const PATIENCE = 4000; // before it says that the connection is lost

const byId = (id) => document.getElementById(id);
const assetsOf = (page) => [...page.querySelectorAll("link, script")].map((each) => each.outerHTML).join();
let source, watchdog, complaint, retry;
let asked = 0;

function lost() {
  complaint = complaint || setTimeout(() => (byId("tv-lost").hidden = false), PATIENCE);
}

function found() {
  clearTimeout(complaint);
  complaint = null;
  byId("tv-lost").hidden = true;
}

async function refresh() {
  const mine = ++asked;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), SILENCE / 5);
  clearTimeout(retry);
  try {
    const response = await fetch(location.pathname, { signal: patience.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A proxy's error page has neither of these.
    if (page.getElementById("tv-ended")) return location.reload();
    if (!page.getElementById("tv")) throw new Error(response.statusText);
    if (mine === asked) show(page);
  } catch (unanswered) {
    lost();
    if (mine === asked) retry = setTimeout(refresh, TRY_AGAIN);
  }
}

/** Only the parts that changed are replaced, so that dice fall once. */
function show(page) {
  if (assetsOf(page) !== assetsOf(document)) return location.reload(); // the site was upgraded
  for (const part of page.querySelectorAll("[data-part]")) {
    if (!part.isEqualNode(byId(part.id))) byId(part.id).replaceWith(part);
  }
  byId("tv").className = page.getElementById("tv").className;
  document.title = page.title;
  found();
}

function expect(within) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => (lost(), refresh(), connect()), within);
}

function connect() {
  if (source) source.close();
  source = new EventSource(byId("tv").dataset.stream);
  expect(SILENCE);
  source.addEventListener("beat", () => expect(SILENCE));
  source.addEventListener("message", () => (expect(SILENCE), refresh()));
  source.addEventListener("error", ({ target }) => {
    lost();
    if (target.readyState !== EventSource.CLOSED) return;
    refresh(); // which learns whether the link was revoked
    expect(TRY_AGAIN);
  });
}

function stayAwake() {
  if (document.hidden) return;
  if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(playFilm);
  else playFilm();
}

/** A table's Wi-Fi has no HTTPS, and so no wake lock. Browsers also stay awake for a video. */
function playFilm() {
  const film = byId("tv-film");
  if (!film.srcObject) {
    const canvas = document.createElement("canvas");
    film.srcObject = canvas.captureStream();
    setInterval(() => canvas.getContext("2d").clearRect(0, 0, 1, 1), 1000);
  }
  film.hidden = false;
  film.play().catch(() => addEventListener("click", stayAwake, { once: true }));
}

byId("tv-fill").hidden = !document.fullscreenEnabled;
setTimeout(() => byId("tv-fill").classList.add("idle"), 8000);
byId("tv-fill").addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("visibilitychange", stayAwake);
addEventListener("online", connect);
stayAwake();
connect();
