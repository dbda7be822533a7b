// The main tabs are fetched ahead, shown at once from their copies, and then brought up to date.
// With the link down, any page that has a copy opens the same way.
"use strict";

const AHEAD_PAUSE = 500; // the page's own requests go first
const FRESH_ENOUGH = 10 * 60_000;
const PASSING = / id="tray"| data-flash/;
const places = new Map(); // path → where its reader was, for Back and Forward
let switches = 0;

const isTab = (link) => Boolean(link.closest("nav.tabs")) && "edition" in page().dataset;
const isCurrentEdition = (copy) => copy?.edition === page().dataset.edition && copy?.role === page().dataset.role;

function placeNow() {
  const ids = (selector) => [...page().querySelectorAll(selector)].map((each) => each.id);
  const panel = page().querySelector("[data-tab]:checked")?.dataset.tab;
  return { top: scrollY, open: ids("details[id][open]"), panel, link: document.activeElement.getAttribute("href") };
}

function returnTo({ top, open, panel, link }) {
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  if (panel) page().querySelector(`[data-tab="${panel}"]`)?.toggleAttribute("checked", true);
  scrollTo(0, top);
  focusOn([...document.links].find((each) => each.getAttribute("href") === link) ?? document.querySelector("h1"));
}

/** Without what was only for its moment. Most copies have none, and are spared a parsing. */
function markupOf({ parts }) {
  const markup = joined(parts);
  if (!PASSING.test(markup)) return markup;
  const shown = new DOMParser().parseFromString(markup, "text/html");
  for (const passing of shown.querySelectorAll("#tray, [data-flash]")) passing.remove();
  return shown.getElementById("page").outerHTML;
}

/** Put a copy in the page's place, and ask for `asked` to bring it up to date. */
async function showCopy(copy, asked, place) {
  const mine = ++switches;
  dropReading();
  refusal = departed = null;
  for (const form of document.forms) cancelPreview(form);
  for (const kind of ["failed", "restored", "conflict", "needs-link", "waiting"]) dismiss(kind);
  refuseHeldTaps();
  document.dispatchEvent(new Event("page:leaving"));
  await loadStyles(copy.files);
  if (mine !== switches) return;
  shownParts = copy.parts;
  shownPath = location.pathname;
  shownAt = copy.at;
  document.title = copy.title;
  document.documentElement.toggleAttribute("data-stale", true);
  const text = markupOf(copy);
  opening = asked;
  const swapped = htmx.swap({ text, target: "#page", select: "#page", swap: "outerHTML settle:0", sourceElement: document.body });
  refresh();
  await swapped;
  takeOwnFiles(copy.files);
  if (place) {
    returnTo(place);
  } else {
    scrollTo(0, 0);
    showLinked(location.hash)?.scrollIntoView();
    focusOn(document.querySelector("main [autofocus]") ?? document.querySelector("h1"));
  }
  document.getElementById("announcer").textContent = copy.title;
  connectIfElsewhere();
  showOutbox();
}

/** Go to an address: to its copy if that will do, or else by a real visit. */
async function switchTo(href) {
  const asked = shortAddress(href);
  const copy = await findCopy(asked);
  if (linkDown && !copy) return needsLink(wording.noCopy);
  if (!linkDown && !(copy && isCurrentEdition(copy) && !wouldLoseWork())) return location.assign(href);
  const place = placeNow();
  const address = copy.address + new URL(href, location).hash;
  places.set(shownPath, place);
  history.replaceState({ place }, "");
  if (copy.address === shortAddress(location.href)) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  await showCopy(copy, asked);
}

/** The copy of the page at the browser's address. One with a tray or a filter has its plain one. */
const copyOfThisPage = async () => (await findCopy(shortAddress(location.href))) ?? findCopy(location.pathname);

async function fetchAhead() {
  if (!("edition" in page().dataset) || navigator.connection?.saveData) return;
  for (const link of document.querySelectorAll("nav.tabs a:not(.wide), .side .brand")) {
    const address = shortAddress(link.href);
    const copy = await findCopy(address);
    const isFresh = copy?.edition === page().dataset.edition && Date.now() - copy.at < FRESH_ENOUGH;
    if (isFresh || linkDown || leaving || document.hidden) continue;
    const headers = { "HX-Request": "true", "X-Person": person, "X-Visit": "ahead" };
    const response = await fetch(address, { headers, priority: "low" }).catch(() => null);
    const text = response?.ok && (await response.text().catch(() => null));
    const answer = text && pageOf(regionsOf(text));
    if (answer?.isPage) await keepCopy(answer, response.headers.get("HX-Replace-Url") ?? response.url, address);
  }
}

// After the listener in leaving.js, which holds a link back until what came before it is saved.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href]:not([href^="#"], [target])');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || !(linkDown || isTab(link))) return;
  event.preventDefault();
  switchTo(link.href);
});

addEventListener("popstate", async () => {
  if (location.pathname === shownPath) return;
  places.set(shownPath, placeNow());
  const copy = await copyOfThisPage();
  if (!copy || !(linkDown || isCurrentEdition(copy))) return location.reload();
  showCopy(copy, shortAddress(location.href), places.get(location.pathname) ?? history.state?.place);
});

addEventListener("load", () => setTimeout(() => fetchAhead().then(forgetOldestCopies), AHEAD_PAUSE));
