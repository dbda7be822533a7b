// Search by keyboard: "/" or Ctrl+K from any page, and arrow keys through the results.
"use strict";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const commanded = event.ctrlKey || event.metaKey;
  const box = document.getElementById("search-words");
  const typing = target.matches("input:not([type=radio], [type=checkbox]), textarea, select");
  // On a Brazilian laptop "/" is AltGr+Q, which Windows reports as Ctrl+Alt.
  if (key === "/" ? !typing && (!commanded || event.altKey) : key === "k" && commanded && !event.altKey) {
    const way = box ?? document.querySelector("[data-search-link]");
    if (!way || event.defaultPrevented) return;
    event.preventDefault();
    if (box) box.focus(), box.select();
    else way.click();
  } else if (box && (key === "ArrowDown" || key === "ArrowUp")) {
    const stops = [box, ...document.querySelectorAll("#results a")];
    const next = stops.includes(target) && stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
});
