// Short messages that float above the page and outlive its swaps.
"use strict";

const notices = document.getElementById("notices");

/** Show one notice of a kind, replacing the last. `action` is a button's label and handler. */
function notify(kind, text, action) {
  dismiss(kind);
  const notice = Object.assign(document.createElement("p"), { className: "notice" });
  notice.dataset.kind = kind;
  notice.append(text);
  if (action) {
    const button = Object.assign(document.createElement("button"), { textContent: action.label });
    button.addEventListener("click", () => {
      notice.remove();
      action.run?.();
    });
    notice.append(button);
  }
  notices.append(notice);
  return notice;
}

function dismiss(kind) {
  notices.querySelector(`[data-kind="${kind}"]`)?.remove();
}

function flash(text) {
  const notice = notify("flash", text);
  setTimeout(() => notice.remove(), 6000);
}

function showFlashes() {
  for (const sent of document.querySelectorAll("[data-flash]")) {
    flash(sent.textContent);
    sent.remove();
  }
}

showFlashes();
document.addEventListener("htmx:finally:swap", showFlashes);
