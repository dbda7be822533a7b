// Putting away what is shown on the table needs no request: it is a cookie of this browser's.
"use strict";

function hidePutAway() {
  const stamp = document.cookie.match(/(?:^|; )put_away=(\d+)/)?.[1];
  document.querySelector(`[data-shown="${stamp}"]`)?.remove();
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-puts-away]")) return;
  event.preventDefault();
  const campaign = new URL("../..", form.action).pathname;
  document.cookie = `put_away=${form.elements.stamp.value};path=${campaign};max-age=86400;samesite=lax`;
  hidePutAway();
  noticeNeeds();
  focusOn(document.querySelector("main"));
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.closest(".tray, dialog")) document.querySelector("[data-puts-away] button")?.click();
});

// A page that was kept, or fetched ahead, may still have it.
document.addEventListener("htmx:finally:swap", hidePutAway);
addEventListener("pageshow", hidePutAway);
