// Finds, fills in and taps the button that would send a given request, for `test_every_button.py`.
window.tapping = {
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
    return buttons.find((each) => this.isSent(each, values)) ?? buttons.find((each) => !each.name) ?? null;
  },

  /** Returns what the tap means. A second one comes once the first is on its way. */
  tap(button, twice) {
    const { form } = button;
    const values = [...new FormData(form), ...(button.name ? [[button.name, button.value]] : [])];
    setTimeout(() => button.click());
    window.secondTapIsComing = twice;
    if (twice) setTimeout(() => (button.click(), (window.secondTapIsComing = false)), 400);
    return {
      values: values.filter(([, value]) => typeof value === "string"),
      scripted: form.hasAttribute("hx-post"),
      repeats: button.hasAttribute("data-repeats") || button.name === "preview",
    };
  },
};
