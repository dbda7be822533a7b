// What a page does once every script is there. With no signal, the service worker answers with a
// page that is only a frame, and this fills it from the person's own copies.
"use strict";

async function fillFrame() {
  const copy = await copyOfThisPage();
  if (copy) {
    history.replaceState(null, "", copy.address + location.hash);
    return showCopy(copy, copy.address);
  }
  const line = ({ address, title, at }) =>
    made("a", { className: "item", href: address }, made("span", { className: "grow" }, made("b", {}, title.replace(/ · [^·]*$/, "")), " ", made("small", {}, ageOf(at))));
  const kept = (await newestCopies(20)).map(line);
  document.getElementById("copies").append(...kept);
  document.getElementById("copies").hidden = !kept.length;
  document.getElementById("no-copy").hidden = false;
}

function keepFirstPage() {
  // Back may have brought it from the browser's cache, at any age. Its refresh is kept instead.
  if (cameBack()) shownAt = null;
  else keepCopy({ shown: document, parts: firstParts, title: document.title, files: ownFiles }, location.href);
}

/** With no signal, a page of unknown age gives way to its copy, which is at least as new. */
async function preferCopy() {
  const copy = !shownAt && (await copyOfThisPage());
  if (!copy || shownAt || wouldLoseWork()) return;
  history.replaceState(null, "", copy.address + location.hash);
  showCopy(copy, copy.address, placeNow());
}

/** What the server says is gone. Back may bring such a word from before it was given back. */
function forgetWhatIsGone() {
  if (cameBack()) return;
  for (const word of document.querySelectorAll("[data-lost-seat]")) forgetCampaign(word.dataset.lostSeat);
  if (document.querySelector("[data-gone]")) forgetCopy(location.pathname);
}

/** The browser's own cache knows nothing of who is signed in, and no refresh comes with no signal. */
function leaveAnothersPage() {
  if (!person || isStillSignedIn()) return;
  document.body.hidden = true;
  reload();
}

document.addEventListener("DOMContentLoaded", async () => {
  const isFrame = Boolean(document.getElementById("no-copy"));
  if (isFrame) setLink(false);
  if (cameBack()) leaveAnothersPage();
  if (isStillSignedIn()) cookie("guests").split(".").filter(Boolean).forEach(adoptFromGuest);
  forgetWhatIsGone();
  adoptStored();
  restoreDrafts();
  if (isFrame) await fillFrame();
  else keepFirstPage();
  if (isFrame) checkLink();
  resume();
  showOutbox();
});

document.addEventListener("link:down", preferCopy);
addEventListener("pageshow", ({ persisted }) => persisted && leaveAnothersPage());
// A tab that was left open. One whose session has only lapsed stays, with what is typed in it.
document.addEventListener("visibilitychange", () => !document.hidden && cookie("person") && leaveAnothersPage());

addEventListener("load", () => {
  if (!person) return;
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
  // Only an installed app asks, since some browsers put the question to the reader.
  if (matchMedia("(display-mode: standalone)").matches) navigator.storage?.persist?.();
});

const signedOut = cookie("signed_out");
if (signedOut) {
  for (const key of storedKeys(`fenaria/${signedOut}/`)) localStorage.removeItem(key);
  forgetCopies("", signedOut).then(() => (document.cookie = "signed_out=;path=/;max-age=0"));
}
