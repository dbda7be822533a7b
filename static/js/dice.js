// Dice that move as soon as a roll is tapped, and faces that the browser throws with no signal.
// What the faces mean is for the server to say.
"use strict";

const MOST_TUMBLING = 6;
const offlineParts = document.getElementById("offline-parts").content;
const tumbling = new Map(); // command's id → its dice

const chosenOpener = (form) => [...form.elements].find((each) => each.checked && each.matches("[data-opens-tray]"));

/** What its label says, without the small print. */
function nameOfChoice(opener) {
  const label = opener.closest("label").cloneNode(true);
  for (const each of label.querySelectorAll("small")) each.remove();
  return plainText(label);
}

const hasRealDice = (form) => valuesOf(form).some(([name, value]) => /^(die-\d+|faces)$/.test(name) && value.trim());

/** The number and sides of the dice that this tap has the app throw, if it throws any. */
function diceOf(form, button) {
  const first = [...form.elements].find((each) => each.type === "submit");
  const says = form.querySelector("[data-throws]") ?? chosenOpener(form);
  const rolls = button === first || first?.disabled; // a prompt's other buttons decline
  const found = rolls && !hasRealDice(form) && says?.dataset.throws?.match(/^(\d+)d(\d+)/);
  return found ? { number: Number(found[1]), sides: Number(found[2]) } : null;
}

/** Values that would favour the low faces are drawn again. */
function fairFace(sides) {
  const [drawn] = crypto.getRandomValues(new Uint32Array(1));
  return drawn < 2 ** 32 - (2 ** 32 % sides) ? (drawn % sides) + 1 : fairFace(sides);
}

const throwFaces = ({ number, sides }) => Array.from({ length: number }, () => [fairFace(sides), sides]);

function dieShowing(face, sides, look) {
  const pips = sides === 6 && offlineParts.querySelectorAll(".die")[face - 1];
  const die = pips ? pips.cloneNode(true) : made("span", { className: "die numeral" }, face);
  die.className += ` ${look}`;
  return die;
}

const isTumbling = ({ id }) => tumbling.has(id);

function newCup({ id }) {
  tumbling.set(id, document.body.appendChild(made("div", { className: "tumbling" })));
  return tumbling.get(id);
}

/** Over the button, until the answer brings the true faces. */
function tumble(cup, { number, sides }, { left, width, top }) {
  const dice = Array.from({ length: Math.min(number, MOST_TUMBLING) }, (_, n) => dieShowing(sides === 6 ? 5 - (n % 3) : "", sides, ""));
  cup.setAttribute("aria-hidden", "true");
  cup.style.top = `${top}px`;
  cup.style.left = `${Math.min(Math.max(left + width / 2, 150), innerWidth - 150)}px`;
  cup.append(...dice);
}

function stopTumbling({ id }) {
  tumbling.get(id)?.remove();
  tumbling.delete(id);
}

const closeThrown = () => document.getElementById("thrown")?.remove();

function showThrown({ label, faces }, opener) {
  closeThrown();
  const tray = offlineParts.getElementById("thrown").cloneNode(true);
  const close = () => (tray.remove(), focusOn(opener));
  tray.querySelector("h2").textContent = label;
  tray.querySelector(".handful").append(...faces.map(([face, sides]) => dieShowing(face, sides, "falls")));
  tray.querySelector("button").addEventListener("click", close);
  tray.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  document.body.append(tray);
  focusOn(tray);
}

/** The verdicts of rolls that waited stay until they are dismissed. */
function showVerdict(command, answer) {
  const verdict = answer.shown.querySelector("#tray .verdict");
  closeThrown();
  if (!verdict) return;
  const earlier = noticeOf("verdicts")?.firstChild.textContent;
  const line = `${command.label} (${command.faces.map(([face]) => face).join(", ")}): ${plainText(verdict)}`;
  notify("verdicts", earlier ? `${earlier}\n${line}` : line, { [wording.dismiss]: (notice) => notice.remove() });
}

/** No preview will come to fill the tray in for what was chosen, so the page's plain one is used. */
function setUpOffline(form) {
  const opener = chosenOpener(form);
  if (!opener || form.dataset.shows === opener.value) return;
  const plain = document.getElementById(opener.dataset.offlineTray);
  if (plain) form.querySelectorAll(".tray, [name=set_up_for]").forEach((each) => each.remove());
  if (plain) form.prepend(plain.content.cloneNode(true));
  for (const each of form.querySelectorAll(".gist, .switches")) each.remove();
  const title = form.querySelector(".tray h2");
  if (!title) return needsLink();
  title.textContent = nameOfChoice(opener);
  form.dataset.shows = opener.value;
}

document.addEventListener("input", ({ target }) => linkDown && target.matches("[data-opens-tray]") && setUpOffline(target.form));
document.addEventListener("click", ({ target }) => target.closest("[data-opens-tray]") && closeThrown());
document.addEventListener("page:leaving", closeThrown);
document.addEventListener("link:down", () => {
  for (const form of document.forms) if (awaitsPreview(form)) setUpOffline(form);
});
