// The trays in which rolls are set up and shown. Each works without this, but for a page load.
//
// One kind is opened by a radio button or a summary, and is in the page already. The other, #tray,
// is named by the page's address, so that it outlives a refresh.
"use strict";

const addressedTray = () => document.getElementById("tray");
let trayOpener = null;
let trayFocused = "";

function closeAddressedTray() {
  if (!addressedTray()) return;
  history.replaceState(null, "", addressedTray().dataset.page);
  addressedTray().remove();
  trayFocused = "";
}

function putAway(form) {
  for (const control of form.elements) if (!form.contains(control)) control.checked = false;
  form.closest("details")?.removeAttribute("open");
}

/** A hidden tab has no frames. */
const afterNextFrame = () => new Promise((done) => (requestAnimationFrame(() => setTimeout(done)), setTimeout(done, 50)));

/** A roll's tray has come alone, to be seen sooner. The page under it is fetched next. */
async function showResult({ result, address }, form) {
  const path = shownPath;
  faulted.delete(form);
  if (form && !isEdited(form)) putAway(form);
  addressedTray()?.remove();
  page().querySelector("#alerts").before(result);
  htmx.process(result);
  await afterNextFrame();
  if (shownPath !== path) return;
  if (result.isConnected) history.replaceState(null, "", address);
  focusNewTray();
  await read(fetchingPage());
}

/** Forget what was chosen in the trays that the page holds, but for one form's. */
function closeTrays(kept) {
  for (const tray of document.querySelectorAll("form > .tray")) {
    const form = tray.parentElement;
    if (form === kept || !tray.getClientRects().length) continue;
    putAway(form);
    cancelPreview(form);
    forgetEdits(form, now());
  }
  closeAddressedTray();
}

function closeAndReturn() {
  closeTrays();
  focusOn(trayOpener?.isConnected ? trayOpener : document.querySelector("main"));
  refresh();
}

/** A tray that a tap has brought takes the focus, once. */
function focusNewTray() {
  const tray = addressedTray()?.querySelector(".tray");
  const shown = addressedTray()?.dataset.shows ?? "";
  if (tray && shown !== trayFocused) focusOn(tray);
  trayFocused = shown;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const filler = target.closest("[data-fills]");
  if (filler) {
    const field = document.getElementById(filler.dataset.fills);
    field.value = "adds" in filler.dataset ? `${field.value} ${filler.value}`.trim() : filler.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (target.closest("[data-closes-tray]")) {
    event.preventDefault();
    closeAndReturn();
  } else if (target.closest("[data-opens-tray]")) {
    trayOpener = target.closest("[data-opens-tray]");
    if (!trayOpener.href) return closeTrays(trayOpener.form ?? trayOpener.nextElementSibling);
    event.preventDefault();
    if (linkDown) return needsLink();
    const { href } = trayOpener;
    closeTrays();
    history.replaceState(null, "", href);
    opening = null;
    refresh();
  }
}, true); // before a link can be taken for leaving the page

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && document.querySelector(".tray [data-closes-tray]") && target.closest(".tray, [data-opens-tray]")) {
    return closeAndReturn();
  }
  // A digit picks that face, and moves on to the next die.
  const dice = /^[1-6]$/.test(key) && !target.matches("[type=text]") && target.closest(".real-dice[open]");
  const picker = dice && (target.closest(".die-picker") ?? dice.querySelector(".die-picker"));
  if (!picker) return;
  const face = picker.querySelector(`[value="${key}"]`);
  face.click();
  (picker.nextElementSibling?.querySelector("input") ?? face).focus();
  event.preventDefault();
});

// In a crowd, a referee's line is sent the rest of its targets as it opens.
document.addEventListener("toggle", ({ target }) => {
  const link = target.open && !linkDown && target.querySelector("[data-all-targets]");
  if (!link) return;
  history.replaceState(null, "", link.search);
  opening = null;
  refresh();
}, true);

// Folding real dice away gives the throw back to the app.
document.addEventListener("toggle", ({ target }) => {
  if (!target.matches(".real-dice:not([open])")) return;
  for (const input of target.querySelectorAll("input")) {
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
}, true);

document.addEventListener("htmx:finally:swap", focusNewTray);
