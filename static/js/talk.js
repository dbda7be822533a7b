// The table's box: the voice and the listeners stay chosen, and who is connected.
"use strict";

{
  const box = () => document.getElementById("talk");
  const closePanels = () => box()?.querySelectorAll("details").forEach((each) => (each.open = false));
  const chosen = (form) => [...form.querySelectorAll("[name=to]:checked")];
  const edited = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));
  let listeners = { form: null, chips: [] };

  /** A listener who leaves stays chosen, so that the whisper is refused and not said aloud. */
  function keepListeners() {
    const form = box();
    for (const chip of form && form === listeners.form ? listeners.chips : []) {
      if (!document.getElementById(chip.id)) form.querySelector("#talk-who .talk-panel").append(chip);
    }
  }

  /** Say plainly who will speak and who will hear, since the choices are folded away. */
  function showMode() {
    const form = box();
    if (!form) return;
    const { voice, name, secret } = form.elements;
    const speaker = (voice.value === "named" && name.value) || voice.selectedOptions[0]?.text;
    const to = chosen(form).map((each) => each.labels[0].textContent).join(", ");
    const parts = [
      voice.value && form.dataset.as.replace("%s", () => speaker),
      to ? form.dataset.to.replace("%s", () => to) : secret.checked && form.dataset.secretly,
    ];
    listeners = { form, chips: chosen(form).map((each) => each.labels[0]) };
    const mode = document.getElementById("talk-mode");
    const text = parts.filter(Boolean).join(" · ");
    if (mode.textContent !== text) mode.textContent = text;
  }

  function showPresence() {
    const seats = document.documentElement.dataset.present?.split(" ") ?? [];
    for (const each of document.querySelectorAll("#connected [data-seat]")) {
      each.toggleAttribute("data-here", seats.includes(each.dataset.seat));
    }
  }

  function show() {
    if (box() !== listeners.form) closePanels(); // which a restored draft opens
    keepListeners();
    showMode();
    showPresence();
  }

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !event.target.closest("#talk details[open]")) return;
    event.target.closest("details").querySelector("summary").focus();
    closePanels();
  });

  document.addEventListener("submit", ({ target }) => target === box() && closePanels(), true);

  document.addEventListener("click", ({ target }) => {
    const reply = target.closest("[data-whisper-to]");
    if (reply && box()) {
      const seats = reply.dataset.whisperTo.split(" ");
      const boxes = [...box().querySelectorAll("[name=to]")];
      // With none of them left, the next words would go to everyone.
      if (!boxes.some((each) => seats.includes(each.value))) return (box().querySelector("details").open = true);
      for (const each of boxes) each.checked = seats.includes(each.value);
      boxes.forEach(edited);
      document.getElementById("talk-text").focus();
    }
    // A draw says no words, so any that are half typed must outlast its answer.
    const text = target.closest("#talk [data-leaves-text]")?.form.elements.text;
    if (text?.value) setTimeout(edited, 0, text);
    const own = target.closest("#talk details");
    if (!own || target.closest("button:not([type=button])")) closePanels();
    else for (const each of box().querySelectorAll("details")) each.open &&= each === own;
  });

  document.addEventListener("input", ({ target }) => target.form === box() && showMode());
  document.addEventListener("present", showPresence);
  document.addEventListener("htmx:finally:swap", show);
  addEventListener("pageshow", () => {
    closePanels();
    show();
  });
  show();
}
