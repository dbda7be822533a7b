// Where the user is after a swap: the focus and the address.
"use strict";

// A swap may remove what has the focus. A keyboard user then carries on from the nearest thing left:
// the choice that opened the form, or the part of the page that held it.
document.addEventListener("htmx:before:swap", ({ detail: { ctx } }) => {
  const focused = document.activeElement;
  if (focused === document.body) return;
  const { form } = focused;
  const opener = [...(form?.elements ?? [])].find((each) => each.checked && !form.contains(each));
  ctx.landings = [focused, opener, focused.closest("section"), focused.closest(".cols > *"), focused.closest("main")];
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.landings || ![document.body, ctx.landings[0]].includes(document.activeElement)) return;
  const landing = ctx.landings.find((each) => each?.getClientRects().length);
  if (landing?.tabIndex < 0) landing.tabIndex = -1; // a section cannot take the focus without it
  landing?.focus({ preventScroll: true });
});

// A search, or a redirect that was morphed in, has an address of its own.
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx.status !== "swapped" || !ctx.request.form) return;
  const { headers, redirected, url: fetched } = ctx.response.raw;
  const url = redirected || ctx.request.method === "GET" ? fetched : headers.get("Content-Location");
  if (!url) return;
  const moved = new URL(url, location).pathname !== location.pathname;
  history.replaceState(null, "", url);
  if (!moved) return;
  scrollTo(0, 0);
  Object.assign(document.querySelector("h1"), { tabIndex: -1 }).focus();
  connect();
});
