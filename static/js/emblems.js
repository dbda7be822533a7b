// Browsing emblems as pictures. The picker's <select> holds the names and the choice, and only
// the group or the matches on show are fetched.
"use strict";

const MOST_MATCHES = 48;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

function browseEmblems(opener) {
  const { browse: folder, title, search: searchLabel, close, none } = opener.dataset;
  const picker = opener.closest(".emblem-picker");
  const select = picker.querySelector("select");
  const groups = [...select.querySelectorAll("optgroup")];
  const addressOf = (name) => `${folder}${name}.svg#i`;

  const search = made("input", { type: "search", placeholder: searchLabel });
  const group = made("select", {}, ...groups.map(({ label }) => new Option(label)));
  const grid = made("div", { className: "emblem-grid" });
  const closer = made("button", { onclick: () => dialog.close() }, close);
  const dialog = made(
    "dialog",
    { className: "emblem-browser", onclose: () => dialog.remove() },
    made("div", { className: "tray-head" }, made("h2", { className: "grow" }, title), closer),
    made("div", { className: "pair" }, search, group),
    grid,
  );
  search.setAttribute("aria-label", searchLabel);
  for (const each of [dialog, group]) each.setAttribute("aria-label", title);

  function choose(name) {
    dialog.close();
    picker.querySelector("select").value = name;
    picker.querySelector("select").dispatchEvent(new Event("input", { bubbles: true }));
  }

  function buttonFor({ value, text }) {
    const picture = picker.querySelector(".emblem").cloneNode(true);
    picture.firstChild.setAttribute("href", addressOf(value));
    const button = made("button", { onclick: () => choose(value) }, picture, text);
    button.setAttribute("aria-pressed", value === select.value);
    return button;
  }

  function show() {
    const wanted = folded(search.value);
    const matches = ({ value, text }) => value && folded(`${text} ${value}`).includes(wanted);
    const found = wanted ? [...select.options].filter(matches).slice(0, MOST_MATCHES) : [...groups[group.selectedIndex].children];
    grid.replaceChildren(...(found.length ? found.map(buttonFor) : [made("p", { className: "soft" }, none)]));
    grid.scrollTop = 0;
  }

  search.oninput = show;
  group.onchange = () => ((search.value = ""), show());
  group.selectedIndex = Math.max(0, groups.indexOf(select.selectedOptions[0].parentElement));
  show();
  document.body.append(dialog);
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-browse]");
  if (opener) browseEmblems(opener);
});

document.addEventListener("input", ({ target }) => {
  const picker = target.closest(".emblem-picker");
  if (!picker || !target.value) return;
  const folder = picker.querySelector("[data-browse]").dataset.browse;
  picker.querySelector("use").setAttribute("href", `${folder}${target.value}.svg#i`);
});
