// Steppers, and a double tap that counts once.
"use strict";

const DOUBLE_TAP = 350;
let lastTap = {};

document.addEventListener("click", (event) => {
  // After a tap on a choice, the field that is typed next needs no tap. Arrow keys stay where they are.
  const opens = event.target.closest("details:not([open]) > summary[data-then]");
  const next = event.detail && (opens || (event.target.type === "radio" && event.target.closest("[data-then]")));
  if (next && opens) {
    event.preventDefault(); // a phone gives the focus only during the tap, and only to what is shown
    opens.parentElement.open = true;
  }
  if (next) document.getElementById(next.dataset.then)?.focus();
  const button = event.target.closest("button");
  if (button?.dataset.step) {
    const stepper = button.parentElement;
    const input = stepper.querySelector("input");
    const stepped = (parseInt(input.value, 10) || 0) + Number(button.dataset.step);
    input.value = Math.min(stepper.dataset.most, Math.max(stepper.dataset.least, stepped));
    input.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (button?.hasAttribute("data-repeats")) {
    lastTap = { button, at: event.timeStamp };
  } else if (button?.form && button.type === "submit") {
    // A fast server answers between the two halves of a double tap.
    const again = lastTap.button === button && event.timeStamp - lastTap.at < DOUBLE_TAP;
    if (event.detail > 1 ? lastTap.button : again && event.pointerType === "touch") {
      event.preventDefault();
    }
    lastTap = { button, at: event.timeStamp };
  }
  if (!button?.form || button.type !== "submit") lastTap = {};
});
