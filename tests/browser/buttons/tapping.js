// Finds, fills in and taps the button that would send a given request, for `trials.py`.
window.tapping = {
  later: setTimeout.bind(window),
  isShown: false,
  loaded: new WeakSet(),

  isBusy() {
    const awaitsScript = [...document.querySelectorAll("script[src]")].some((each) => !this.loaded.has(each));
    return !this.isShown || awaitsScript || document.querySelector(".htmx-request, [data-stale], [hx-trigger=load]");
  },

  /** Until nothing is in flight. On a page that is being left, that is never. */
  async rest() {
    for (;;) {
      await new Promise((resolve) => this.later(resolve));
      if (!this.isBusy()) return;
      await new Promise((resolve, reject) => {
        this.wake = resolve;
        this.later(reject, 60_000, new Error("The page never came to rest"));
      });
    }
  },

  async prepare(request) {
    await this.rest();
    for (let i = 0; i < 3 && this.fill(request); i++) await this.rest();
    this.request = request;
    const { form } = this.button(request);
    for (const [name, content] of Object.entries(request.files)) {
      const chosen = new DataTransfer();
      chosen.items.add(new File([Uint8Array.from(atob(content), (each) => each.charCodeAt())], "table.csv"));
      form.elements[name].files = chosen.files;
      for (const type of ["input", "change"]) form.elements[name].dispatchEvent(new Event(type, { bubbles: true }));
    }
    await this.rest();
  },

  /** Controls may appear only once others are set, so this returns whether it changed any. */
  fill({ path, values }) {
    let changed = false;
    for (const form of this.forms(path, values)) {
      for (const control of [...form.elements]) {
        if (!control.name || ["hidden", "submit", "button", "file"].includes(control.type)) continue;
        const wanted = values[control.name] ?? [];
        const before = [control.checked, control.value].join();
        if (["checkbox", "radio"].includes(control.type)) control.checked = wanted.includes(control.value);
        else if (wanted.length && control.value.trim() !== wanted[0].trim()) control.value = wanted[0];
        if (before === [control.checked, control.value].join()) continue;
        control.dispatchEvent(new Event("input", { bubbles: true }));
        changed = true;
      }
    }
    return changed;
  },

  /** The form that posts there, and whose hidden fields agree best. */
  forms(path, values) {
    const agreement = (form) =>
      [...form.querySelectorAll("[type=hidden]")].filter((each) => values[each.name]?.includes(each.value)).length;
    const posts = (form) => form.getAttribute("action") === path || this.buttons(form, path).length;
    const posting = [...document.forms].filter(posts);
    const named = posting.filter((form) => this.buttons(form, path).some((each) => this.isSent(each, values)));
    return (named.length ? named : posting).sort((a, b) => agreement(b) - agreement(a)).slice(0, 1);
  },

  buttons(form, path) {
    const address = (button) => button.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
    const posts = (each) => each.type === "submit" && !each.disabled && form.getAttribute("method") === "post";
    return [...form.elements].filter((each) => posts(each) && new URL(address(each), location).pathname === path);
  },

  isSent: (button, values) => values[button.name]?.includes(button.value),

  button({ path, values }) {
    const buttons = this.forms(path, values).flatMap((form) => this.buttons(form, path));
    const button = buttons.find((each) => this.isSent(each, values)) ?? buttons.find((each) => !each.name);
    if (!button) throw new Error("The button is not on the page");
    return button;
  },

  /** Returns what the tap means. A second one comes when `againAfter` answers, if that is given. */
  tap(againAfter) {
    const button = this.button(this.request);
    const { form } = button;
    const invalid = !form.noValidate && !button.formNoValidate && form.querySelector(":invalid[name]");
    if (invalid) throw new Error(`The browser refuses ${invalid.name}: ${invalid.validationMessage}`);
    const values = [...new FormData(form), ...(button.name ? [[button.name, button.value]] : [])];
    const scripted = form.hasAttribute("hx-post");
    // While a plain form is on its way, the page can be told nothing. So it asks.
    if (againAfter) this.secondTap = fetch(againAfter).then(() => button.click());
    if (scripted) button.click();
    else this.sendPlainForm = () => button.click(); // which may take this answer away with the page
    return {
      values: values.filter(([, value]) => typeof value === "string"),
      scripted,
      repeats: button.hasAttribute("data-repeats") || button.name === "preview",
      visit: navigation.currentEntry.key,
    };
  },

  isWaiting: () => typeof queue !== "undefined" && (queue.length > 0 || noticeOf("upload") !== null),

  /** Returns whether there was anything to try again. */
  tryAgain() {
    if (!this.isWaiting()) return false;
    const notices = document.getElementById("notices");
    const button = [...notices.querySelectorAll("button")].find((each) => each.textContent === notices.dataset.retry);
    const says = button?.checkVisibility() && notices.innerText.includes(notices.dataset.unsaved);
    if (!says) throw new Error(`It does not say that it is not saved, but: ${notices.innerText}`);
    button.click();
    return true;
  },

  text() {
    // These tell of the visit itself, of who is connected, and of choices that Back brings back.
    for (const each of document.querySelectorAll("#news, #connected, #talk-mode")) each.remove();
    for (const each of document.querySelectorAll("noscript, textarea")) each.remove();
    return document.querySelector("main").textContent;
  },

  forget() {
    localStorage.clear();
    sessionStorage.clear();
    indexedDB.deleteDatabase("fenaria");
  },
};

// No second ever passes, so a slow machine sees the same as a quick one: the page neither tries
// again by itself, nor doubts its link.
window.setTimeout = (run, delay, ...rest) => tapping.later(run, delay >= 1000 ? 2 ** 30 : delay, ...rest);
window.confirm = () => true;
// Drawing a page would be most of the work, and only its notices are looked at.
document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync("html { opacity: 0; background: none !important } main { display: none !important }");
new MutationObserver(() => tapping.wake?.()).observe(document, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "data-stale"],
});
for (const type of ["load", "error"]) {
  document.addEventListener(type, ({ target }) => (tapping.loaded.add(target), tapping.wake?.()), true);
}
addEventListener("pageshow", () => {
  tapping.isShown = true;
  tapping.wake?.();
});
addEventListener("beforeunload", () => (tapping.isShown = false));
