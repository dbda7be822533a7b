// What needs you: #alerts, the tab's title, and a vibration.
//
// A live page brings its alerts with every refresh. Any other page, and a tab in the background,
// fetches them alone.
"use strict";

const ARRIVING = 400; // so long, taps go through a prompt that has just come under the thumb
const BACKGROUND_PAUSE = 15_000;
const MOST_BACKGROUND_CHECKS = 1000; // about one long evening
const alerts = () => document.getElementById("alerts");
const needsIn = (bar) => [...(bar?.querySelectorAll("[data-need]") ?? [])];
const namesOf = (needs) => needs.map((each) => each.dataset.need);
let needsKnown = namesOf(needsIn(alerts()));
let alertStream, backgroundTimer, arrivingTimer;

function retitle(needs) {
  const plain = document.title.replace(/^● .* ● /, "");
  document.title = needs.length ? `● ${needs[0].querySelector("b").textContent} ● ${plain}` : plain;
}

function noticeNeeds(bar = alerts()) {
  if (opening) return; // a copy's needs may be long past
  const needs = needsIn(bar);
  const news = needs.find((each) => !needsKnown.includes(each.dataset.need));
  const changed = String(namesOf(needs)) !== String(needsKnown);
  needsKnown = namesOf(needs);
  retitle(needs);
  if (changed) {
    document.documentElement.toggleAttribute("data-alert-arriving", true);
    clearTimeout(arrivingTimer);
    arrivingTimer = setTimeout(() => document.documentElement.removeAttribute("data-alert-arriving"), ARRIVING);
  }
  if (!news) return;
  document.getElementById("alert-announcer").textContent = news.querySelector("b").textContent;
  // Browsers allow it only once the page has been touched.
  if (!answering && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 80, 120]);
}

async function fetchAlerts() {
  const response = alerts() && !linkDown && (await fetch(alerts().dataset.address).catch(() => null));
  if (!response?.ok || response.redirected) return;
  const bar = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("alerts");
  if (!bar) return;
  if (!page().dataset.stream && alerts().innerHTML !== bar.innerHTML) alerts().innerHTML = bar.innerHTML;
  noticeNeeds(bar);
}

function checkInBackground(left) {
  if (left) backgroundTimer = setTimeout(() => (fetchAlerts(), checkInBackground(left - 1)), BACKGROUND_PAUSE);
}

function listenForAlerts() {
  const { stream, changes } = alerts()?.dataset ?? {};
  const streams = stream && !document.hidden && !linkDown && !page().dataset.stream;
  clearTimeout(backgroundTimer);
  if (stream && document.hidden) checkInBackground(MOST_BACKGROUND_CHECKS);
  if (!streams) {
    alertStream?.close();
    alertStream = null;
  } else if (!alertStream) {
    let seen = changes;
    alertStream = new EventSource(stream);
    let isForOthers = false; // a change that comes with topics asks nothing of this seat
    alertStream.addEventListener("topics", () => (isForOthers = true));
    alertStream.addEventListener("message", ({ data }) => {
      if (data !== seen && !isForOthers) fetchAlerts();
      [seen, isForOthers] = [data, false];
    });
  }
}

/** At the table, "Your turn" shows only while the turn's card is out of view. */
const turnWatcher = new IntersectionObserver((entries) => {
  const { target, isIntersecting } = entries.at(-1);
  document.documentElement.toggleAttribute("data-turn-out-of-view", target.isConnected && !isIntersecting);
});

function watchAlerts() {
  turnWatcher.disconnect();
  for (const card of document.querySelectorAll("[data-turn]")) turnWatcher.observe(card);
  noticeNeeds();
  listenForAlerts();
}

document.addEventListener("htmx:finally:swap", watchAlerts);
for (const type of ["visibilitychange", "link:up", "link:down"]) document.addEventListener(type, listenForAlerts);
addEventListener("pageshow", watchAlerts);
addEventListener("pagehide", () => {
  alertStream?.close();
  alertStream = null;
});
