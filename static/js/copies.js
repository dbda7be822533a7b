// Copies of the pages that say `offline`, for their person: to show at once, or with no signal.
// They are in IndexedDB, which a table's Wi-Fi has too, and in memory in case that is blocked.
"use strict";

const MOST_COPIES = 200;
const copies = new Map(); // address → copy
const filesKept = new Set();

const shelf = new Promise((resolve) => {
  const opening = indexedDB.open("fenaria", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("pages").createIndex("at", "at");
  opening.onsuccess = () => resolve(opening.result);
  opening.onerror = () => resolve(null);
}).catch(() => null);

/** The result of the request that `use` makes, or nothing if storage fails. */
async function onShelf(mode, use) {
  try {
    const transaction = (await shelf).transaction("pages", mode);
    const request = use(transaction.objectStore("pages"));
    await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    return request.result;
  } catch {
    return undefined;
  }
}

const shelfKey = (address, whose = person) => `${whose} ${address}`;
const keysFrom = (start) => IDBKeyRange.bound(start, `${start}\uffff`);
const campaignPath = (address) => address.match(/^\/c\/[^/]+\//)?.[0];

function shortAddress(address) {
  const { pathname, search } = new URL(address, location);
  return pathname + search;
}

/** The stylesheets and scripts that are a page's own, as addresses. */
const ownFilesOf = ({ head }) =>
  [...head.querySelectorAll(":scope > :is([rel=stylesheet], script[src]):not([data-site])")].map(
    (each) => each.getAttribute("href") ?? each.getAttribute("src"),
  );

/** Keep an answer's page, as that of `address`, and as where the tab at `alias` leads. */
async function keepCopy({ shown, parts, title, files }, address, alias) {
  const { dataset } = shown.getElementById("page");
  if (!("keeps" in dataset) || !isStillSignedIn()) return;
  const copy = {
    address: shortAddress(shown.getElementById("tray")?.dataset.page ?? address),
    at: Date.now(),
    title,
    edition: dataset.edition,
    role: dataset.role,
    files,
    parts,
  };
  const last = await findCopy(copy.address);
  if (last && last.role !== copy.role) await forgetCopies(campaignPath(copy.address));
  await Promise.all([putCopy(copy.address, copy), alias && alias !== copy.address && putCopy(alias, { leadsTo: copy.address })]);
  keepFiles(copy);
}

function putCopy(address, copy) {
  copies.set(address, copy);
  return onShelf("readwrite", (pages) => pages.put(copy, shelfKey(address)));
}

async function findCopy(address) {
  if (!isStillSignedIn()) return undefined;
  const found = copies.get(address) ?? (await onShelf("readonly", (pages) => pages.get(shelfKey(address))));
  if (found) copies.set(address, found);
  return found?.leadsTo ? findCopy(found.leadsTo) : found;
}

async function newestCopies(most) {
  const all = isStillSignedIn() && (await onShelf("readonly", (pages) => pages.getAll(keysFrom(shelfKey("")))));
  return (all || []).filter((each) => each.at && !each.address.includes("?")).sort((a, b) => b.at - a.at).slice(0, most);
}

function forgetCopy(address) {
  for (const each of copies.keys()) if (each.split("?")[0] === address) copies.delete(each);
  return onShelf("readwrite", (pages) => (pages.delete(keysFrom(shelfKey(`${address}?`))), pages.delete(shelfKey(address))));
}

/** Every copy whose address begins with `path`. */
function forgetCopies(path, whose = person) {
  copies.clear();
  return onShelf("readwrite", (pages) => pages.delete(keysFrom(shelfKey(path, whose))));
}

async function forgetOldestCopies() {
  const keys = (await onShelf("readonly", (pages) => pages.index("at").getAllKeys())) ?? [];
  for (const key of keys.filter((each) => each.startsWith(shelfKey(""))).slice(0, -MOST_COPIES)) {
    onShelf("readwrite", (pages) => pages.delete(key));
  }
}

/** The service worker keeps the static files that pass through it, which a page's may not have. */
async function keepFiles({ files, parts }) {
  if (!navigator.serviceWorker) return;
  const named = parts.flatMap(([, markup]) => [...markup.matchAll(/ href="(\/static\/[^"#]+)/g)].map((each) => each[1]));
  const wanted = [...new Set([...files, ...named])].filter((each) => !filesKept.has(each));
  for (const each of wanted) filesKept.add(each);
  if (wanted.length) (await navigator.serviceWorker.ready).active.postMessage(wanted);
}
