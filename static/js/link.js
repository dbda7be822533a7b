// Whether the server can be reached. A link may be up and carry nothing, so the browser's own word
// is only a hint: the link is down when a small question goes unanswered.
"use strict";

const SLOW = 1500; // so long without an answer puts the link in doubt
const LEAST_PATIENCE = 2500;
const PATIENCE_WHILE_DOWN = 8000;
const ASK_AGAIN = 2000;
let linkDown = false;
let patience = LEAST_PATIENCE;
let checking = null; // the question in flight
let doubtTimer, checkTimer;

/** A proxy's error page, or a hotel's sign-in page, is not the server. */
async function reachesServer(signal) {
  const response = await fetch("/healthz", { signal, cache: "no-store" }).catch(() => null);
  return Boolean(response?.headers.get("Content-Type") === "text/plain" && !response.redirected);
}

async function checkLink() {
  if (checking) return;
  const mine = (checking = new AbortController());
  const asked = performance.now();
  const timer = setTimeout(() => mine.abort(), linkDown ? PATIENCE_WHILE_DOWN : patience);
  const reached = await reachesServer(mine.signal);
  clearTimeout(timer);
  if (checking !== mine) return;
  checking = null;
  // A link that is only slow is given longer, or it would go down again at every request.
  if (reached) patience = Math.max(LEAST_PATIENCE, 2 * (performance.now() - asked));
  setLink(reached);
}

function setLink(up) {
  for (const timer of [doubtTimer, checkTimer]) clearTimeout(timer);
  doubtTimer = checking = null;
  if (!up && !document.hidden) checkTimer = setTimeout(checkLink, ASK_AGAIN);
  if (linkDown === !up) return;
  linkDown = !up;
  document.documentElement.toggleAttribute("data-link-down", linkDown);
  if (up) dismiss("needs-link");
  document.dispatchEvent(new Event(up ? "link:up" : "link:down"));
}

/** The server was heard from. */
const reconnected = () => setLink(true);

/** A stream broke. It usually mends itself, so that is given time. */
function lost() {
  doubtTimer ??= setTimeout(checkLink, 2 * SLOW);
}

/** Check the link for as long as a request goes unanswered. Returns what stops that. */
function doubtWhileWaiting() {
  let timer;
  const doubt = (pause) => (timer = setTimeout(() => (checkLink(), doubt(4 * SLOW)), pause));
  doubt(SLOW);
  return () => clearTimeout(timer);
}

function needsLink(text = wording.needsLink) {
  const notice = notify("needs-link", text);
  setTimeout(() => notice.remove(), 6000);
  checkLink();
}

function checkLinkAfresh() {
  checking?.abort();
  checking = null;
  checkLink();
}

addEventListener("offline", checkLinkAfresh);
addEventListener("online", checkLinkAfresh);
document.addEventListener("visibilitychange", () => linkDown && !document.hidden && checkLinkAfresh());

// A plain form would give the page up for the browser's own error.
document.addEventListener("submit", (event) => {
  if (!linkDown || event.target.matches("[hx-post], [hx-get], [method=dialog]")) return;
  event.preventDefault();
  needsLink();
});
