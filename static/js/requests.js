// One request through htmx, and putting its answer on the page.
//
// The server marks where each region of a page begins, with a digest of it. We tell it which
// ones we hold, and it sends `same` in their place. See `fenaria/regions.py`.
"use strict";

const TIMEOUT = 20_000;
const MOST_REGIONS = 400; // so that their names fit in a header
const REGION = /<!--(region|same):([\w+/]+)-->/;
const page = () => document.getElementById("page");
let shownParts = []; // of the page that is shown: what comes first, then each region's digest and markup
let shownPath = location.pathname;
let shownAt = Date.now(); // when the page was last known to be current; null if nobody knows
let ownFiles = ownFilesOf(document);
const scriptsRun = new Set(ownFiles);

/** The regions of a page's markup, in order, with those that it left out taken from the list `held`. */
function regionsOf(text, held) {
  const [start, ...rest] = text.split(REGION);
  const found = [["", start]];
  for (let i = 0; i < rest.length; i += 3) {
    const [kind, name, markup] = rest.slice(i, i + 3);
    const [first, count] = name.split("+").map(Number);
    found.push(...(kind === "same" ? held.slice(first, first + count) : [[name, markup]]));
  }
  return found;
}

const joined = (parts) => parts.map(([, part]) => part).join("");

function pageOf(parts) {
  const markup = joined(parts);
  const shown = new DOMParser().parseFromString(markup, "text/html");
  const isPage = Boolean(shown.getElementById("page"));
  const result = isPage ? null : shown.getElementById("tray");
  return { parts, markup, shown, isPage, result, title: shown.title, files: ownFilesOf(shown) };
}

function takeFirstRegions() {
  const parts = regionsOf(page().outerHTML);
  parts.at(-1)[0] = ""; // its digest runs on past the end of #page
  shownParts = parts;
  const comments = document.createNodeIterator(page(), NodeFilter.SHOW_COMMENT);
  for (let comment; (comment = comments.nextNode()); ) comment.remove();
  page().normalize();
  return parts;
}

/**
 * Send `{ method, address, body }`, and return the answer, or null if none came. `page` is where
 * it was asked from. While it is in flight, `request.abort()` gives it up.
 */
async function exchange(request) {
  const held = shownParts.slice(1, MOST_REGIONS + 1).filter(([digest]) => digest);
  const headers = {
    "HX-Current-URL": request.page ?? location.href,
    "X-CSRFToken": cookie("csrftoken"),
    "X-Person": person,
    "X-Held": held.map(([digest]) => digest).join(" "),
    ...request.headers,
  };
  const job = { request };
  const options = { job, headers, source: request.source, fetch: request.fetch };
  const stopDoubting = request.fetch ? null : doubtWhileWaiting(); // an upload fills the link itself
  await htmx.ajax(request.method, request.address, options);
  stopDoubting?.();
  if (!job.ctx) return null;
  const { response, hx, text } = job.ctx;
  const found = pageOf(regionsOf(text, held));
  const fetched = response.raw.redirected || request.method === "GET";
  return {
    ...found,
    status: response.status,
    later: response.headers.has("Retry-After"),
    lostSeat: response.headers.get("X-Lost-Seat"),
    redirect: hx.redirect,
    address: hx.replaceurl ?? (fetched ? response.raw.url : null),
    reason: found.shown.querySelector("[data-reason]"),
  };
}

/** Nothing came, or only word that the server cannot say yet. */
function isUnanswered(answer) {
  if (!answer || answer.later || answer.status >= 500 || answer.status === 408) return true;
  return answer.status < 400 && !(answer.isPage || answer.redirect || answer.result); // such as a hotel's sign-in page
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (!ctx.job) return;
  const { request } = ctx.job;
  request.abort = ctx.request.abort;
  if (request.method !== "POST") return;
  ctx.request.body = typeof request.body === "string" ? new URLSearchParams(request.body) : request.body;
  ctx.request.keepalive = request.autosave && request.body.length < 30_000; // outlives a closed tab
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.job) ctx.request.timeout = ctx.job.request.timeout ?? TIMEOUT;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.job) ctx.job.ctx = ctx;
  const overtaken = !ctx.sourceElement.isConnected; // the page that asked has given way to another
  if (ctx.job || overtaken || ctx.response.status >= 400) event.preventDefault();
  if (ctx.job || ctx.response.status < 400) return;
  const reason = new DOMParser().parseFromString(ctx.text, "text/html").querySelector("[data-reason]");
  if (reason) warn(reason.textContent);
});

const inHead = (address) => [...document.head.children].find((each) => each.getAttribute("href") === address);

/** A page that is swapped in brings its own styles before it shows, and its scripts after. */
function loadStyles(files) {
  const load = (href) =>
    new Promise((resolve) => {
      document.head.append(made("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
      setTimeout(resolve, SLOW);
    });
  return Promise.all(files.filter((each) => each.endsWith(".css") && !inHead(each)).map(load));
}

function takeOwnFiles(files) {
  for (const each of ownFiles) if (!files.includes(each)) inHead(each)?.remove();
  for (const src of files.filter((each) => each.endsWith(".js") && !scriptsRun.has(each))) {
    scriptsRun.add(src);
    document.head.append(made("script", { src, async: false, onerror: () => scriptsRun.delete(src) }));
  }
  ownFiles = files;
}

/** Morph the answer in. `sent` is the form that it answers, and when that was read. */
async function showPage(answer, sent) {
  const { files } = answer;
  if (String(files) !== String(ownFiles)) await loadStyles(files);
  const landings = focusLandings();
  const moved = answer.address && new URL(answer.address, location).pathname !== location.pathname;
  if (answer.address && new URL(answer.address, location).href !== location.href) history.replaceState(null, "", answer.address);
  shownParts = answer.parts;
  const path = (shownPath = location.pathname);
  shownAt = Date.now();
  answering = sent;
  faulted.delete(sent?.form);
  const sourceElement = document.body;
  await htmx.swap({ text: answer.markup, target: "#page", select: "#page", swap: "outerMorph", sourceElement });
  answering = null;
  takeOwnFiles(files);
  if (shownPath === path) document.documentElement.removeAttribute("data-stale");
  if (moved) {
    scrollTo(0, 0);
    focusOn(document.querySelector("h1"));
  } else if (landings && [document.body, landings[0]].includes(document.activeElement)) {
    focusOn(landings.find((each) => each?.getClientRects().length));
  }
  connectIfElsewhere();
  if (!isStale()) releaseTapsIfUnchanged();
}

/**
 * A swap may remove what has the focus. A keyboard user then carries on from the nearest thing
 * left: the choice that opened the form, or the part of the page that held it.
 */
function focusLandings() {
  const focused = document.activeElement;
  if (focused === document.body) return null;
  const { form } = focused;
  const opener = [...(form?.elements ?? [])].find((each) => each.checked && !form.contains(each));
  return [focused, opener, focused.closest("section"), focused.closest(".cols > *"), document.querySelector("main")];
}

function focusOn(element) {
  if (element?.tabIndex < 0) element.tabIndex = -1; // a section cannot take the focus without it
  element?.focus({ preventScroll: true });
}

const firstParts = takeFirstRegions();
