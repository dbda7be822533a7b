// Lets the app open with no signal. It holds nothing of anybody's: only static files, and an empty
// frame, which fills itself from its person's copies. `fenaria/offline/views.py` sets SITE.
"use strict";

const FILES = "files";
const WORKER_SLOW = 1500;
const WORKER_PATIENCE = 2500;
const HASH = /\.[0-9a-f]{12}(?=\.\w+$)/;
const LEFT_ALONE = /^\/(api|tv)\//;
let silentAt = 0;

/** A file has one place, whatever its version, so a copy of an older page still finds its styles. */
const placeOf = (address) => new URL(address, location).pathname.replace(HASH, "");
const keptFile = (address) => caches.match(placeOf(address), { cacheName: FILES, ignoreVary: true });
const isSameVersion = (kept, address) => HASH.test(address) && kept?.url === new URL(address, location).href;

async function keepFile(address, response) {
  if (response.status !== 200 || response.redirected) throw new Error(`Could not keep ${address}`);
  await (await caches.open(FILES)).put(placeOf(address), response);
}

/** Resolves only if the server stops answering while `isOver` is false. A slow page is waited for. */
async function silence(isOver) {
  while (Date.now() - silentAt > 2 * WORKER_PATIENCE) {
    await new Promise((resolve) => setTimeout(resolve, WORKER_SLOW));
    if (isOver()) return new Promise(() => {});
    const signal = AbortSignal.timeout(WORKER_PATIENCE);
    await fetch("/healthz", { signal, cache: "no-store" }).catch(() => (silentAt = Date.now()));
  }
  // It was silent a moment ago, so the link has only this long to show that it is back.
  return new Promise((resolve) => setTimeout(resolve, 200));
}

/** The network's answer, or else the kept one. A gateway's error says that the server is away. */
async function orKept(asking, kept) {
  if (!kept) return asking;
  let over = false;
  const response = await Promise.race([asking.catch(() => null), silence(() => over)]);
  over = true;
  const isAway = !response || (response.status >= 502 && !response.headers.has("Content-Security-Policy"));
  if (!isAway) silentAt = 0;
  return isAway ? kept : response;
}

async function answerVisit({ request, preloadResponse }) {
  const asking = Promise.resolve(preloadResponse).then((response) => response ?? fetch(request));
  asking.catch(() => {});
  return orKept(asking, await keptFile(SITE.frame));
}

async function answerFile({ request }) {
  const kept = await keptFile(request.url);
  if (isSameVersion(kept, request.url)) return kept;
  const giveUp = new AbortController(); // or it would hold one of the browser's few connections
  const asking = fetch(request, { signal: giveUp.signal }).then((response) => {
    keepFile(request.url, response.clone()).catch(() => {});
    return response;
  });
  const otherwise = kept ?? Response.error();
  const response = await orKept(asking, otherwise);
  if (response === otherwise) giveUp.abort();
  return response;
}

async function keepMissing(addresses) {
  for (const address of addresses.filter((each) => each.startsWith(SITE.static))) {
    const kept = await keptFile(address);
    if (!kept || (HASH.test(address) && !isSameVersion(kept, address))) await keepFile(address, await fetch(address));
  }
}

/**
 * Everything is fetched before anything is kept, so the frame and its scripts are of one version.
 * The running worker serves them from then on, and this one takes over once the app is closed.
 * It must not call `skipWaiting`: Chromium loses a visit that reaches a worker as it is replaced.
 */
async function install() {
  const addresses = [...SITE.files, SITE.frame];
  const responses = await Promise.all(addresses.map((address) => fetch(address).then(whole)));
  await Promise.all(responses.map((response, n) => keepFile(addresses[n], response)));
}

async function whole(response) {
  if (!response.ok) throw new Error(`Could not fetch ${response.url}`);
  await response.clone().arrayBuffer();
  return response;
}

addEventListener("install", (event) => {
  // Or a tap would wait for this worker to wake, only to be passed on.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" }).catch(() => {});
  event.waitUntil(install());
});
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));
addEventListener("message", (event) => event.waitUntil(keepMissing(event.data).catch(() => {})));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { origin, pathname } = new URL(url);
  if (method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith(SITE.static)) event.respondWith(answerFile(event));
  else if (mode !== "navigate") return;
  // A visit has been asked for already, and must not be asked for twice.
  else if (LEFT_ALONE.test(pathname)) event.respondWith(Promise.resolve(event.preloadResponse).then((each) => each ?? fetch(event.request)));
  else event.respondWith(answerVisit(event));
});
