// Tabs and steps are radio buttons, and CSS shows the chosen panel. This chooses one for the reader.
"use strict";

function showPanel(within, number) {
  const tab = within.closest(".tabbed")?.querySelector(`[data-tab="${number}"]`);
  if (tab) tab.checked = true;
  return tab;
}

/** Bring an element out of whatever panel and closed `details` hide it. */
function unfold(element) {
  for (let each = element; (each = each.parentElement?.closest("details")); ) each.open = true;
  const panel = element.closest("[data-panel]");
  if (panel) showPanel(panel, panel.dataset.panel);
}

function showLinked(hash) {
  const linked = document.getElementById(hash.slice(1));
  if (linked) unfold(linked);
  return linked;
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest('a[href^="#"]');
  if (link) showLinked(link.hash);
  const button = target.closest("[data-show-panel]");
  const tab = button && showPanel(button, button.dataset.showPanel);
  if (!tab?.getClientRects().length) return;
  scrollTo(0, 0);
  tab.focus({ preventScroll: true });
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.tab) scrollTo(0, 0);
});

showLinked(location.hash)?.scrollIntoView();
