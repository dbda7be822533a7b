// Short messages that float above the page and outlive its swaps.
"use strict";

const notices = document.getElementById("notices");
const wording = notices.dataset;

/** Show one notice of a kind, replacing the last. `buttons` maps each label to what it does. */
function notify(kind, text, buttons = {}) {
  dismiss(kind);
  const notice = made("p", { className: "notice" });
  notice.dataset.kind = kind;
  notice.append(made("span", { textContent: text }));
  for (const [label, run] of Object.entries(buttons)) {
    const button = made("button", { textContent: label });
    button.addEventListener("click", () => run(notice));
    notice.append(button);
  }
  notices.append(notice);
  return notice;
}

const noticeOf = (kind) => notices.querySelector(`[data-kind="${kind}"]`);

function dismiss(kind) {
  noticeOf(kind)?.remove();
}

/** A failure, which stays until it is dismissed or the next tap. */
function warn(text, buttons = {}) {
  notify("failed", text, { ...buttons, [wording.dismiss]: (notice) => notice.remove() });
}

function flash(text) {
  const notice = notify("flash", text);
  setTimeout(() => notice.remove(), 6000);
}

function showFlashes(within = document) {
  for (const sent of within.querySelectorAll("[data-flash]")) {
    flash(sent.textContent);
    sent.remove();
  }
}

showFlashes();
document.addEventListener("htmx:finally:swap", () => showFlashes());
