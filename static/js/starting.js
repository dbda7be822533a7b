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
  if (!cameBack()) keepCopy({ shown: document, parts: firstParts }, location.href);
}

document.addEventListener("DOMContentLoaded", async () => {
  const isFrame = Boolean(document.getElementById("no-copy"));
  if (isFrame) setLink(false);
  for (const word of document.querySelectorAll("[data-lost-seat]")) forgetCampaign(word.dataset.lostSeat);
  adoptStored();
  restoreDrafts();
  if (isFrame) await fillFrame();
  else keepFirstPage();
  if (isFrame) checkLink();
  resume();
  showOutbox();
});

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
