// A game term opens its sentence beneath it. That lies outside the page, so no refresh closes it.
"use strict";

const definition = made("p", { className: "definition" });
definition.setAttribute("aria-live", "polite");
document.body.append(definition);
let openTerm = null;

function define(term) {
  openTerm = term;
  definition.textContent = term?.dataset.sentence ?? "";
  if (!term) return;
  const [word, margin] = [term.getBoundingClientRect(), 12];
  const { offsetWidth: width, offsetHeight: height } = definition;
  const left = Math.min(word.left, document.documentElement.clientWidth - width - margin);
  const fitsBelow = word.bottom + height + 80 < innerHeight;
  definition.style.left = `${Math.max(margin, left)}px`;
  definition.style.top = `${scrollY + (fitsBelow ? word.bottom + 6 : word.top - height - 6)}px`;
}

document.addEventListener("click", ({ target }) => {
  const term = target.closest(".term");
  if (target !== definition) define(term === openTerm ? null : term);
});
document.addEventListener("page:leaving", () => define(null));
document.addEventListener("keydown", ({ key }) => ["Escape", "Tab"].includes(key) && define(null));
