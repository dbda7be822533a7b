// The writing box: its toolbar, its preview, and the picker that opens after @ or [[.
// The picker and the preview stand outside #page, so that a live refresh leaves them alone.
"use strict";

{
  const MENTION = /(?:\[\[([^[\]|\n]{0,120})|(?:^|[\s(“"'*])@((?:[^\s@[\]][^\n@[\]]{0,60})?))$/;
  const PAUSE = 120;
  let picker = null; // while it is open: its list, control, choices and chosen place
  let asking = null;

  /** Through `execCommand` where there is one, which alone keeps the browser's own undo. */
  function replaceRange(control, start, end, text) {
    control.focus();
    control.setSelectionRange(start, end);
    if (text && document.execCommand("insertText", false, text)) return;
    control.setRangeText(text, start, end, "end");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function wrap(control, mark) {
    const { value } = control;
    let { selectionStart: start, selectionEnd: end } = control;
    while (start < end && /\s/.test(value[start])) start++;
    while (start < end && /\s/.test(value[end - 1])) end--;
    const chosen = value.slice(start, end);
    const stars = Math.min(value.slice(0, start).match(/\**$/)[0].length, value.slice(end).match(/^\**/)[0].length);
    const by = stars === mark.length || stars === 3 ? -mark.length : mark.length;
    if (by < 0) replaceRange(control, start + by, end - by, chosen);
    else replaceRange(control, start, end, mark + chosen + mark);
    control.setSelectionRange(start + by, end + by);
  }

  function prefixLines(control, mark) {
    const { value, selectionStart, selectionEnd } = control;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(start, selectionEnd - (selectionEnd > selectionStart)));
    const lines = value.slice(start, end).split("\n");
    const marked = lines.every((line) => line.startsWith(mark));
    replaceRange(control, start, end, lines.map((line) => (marked ? line.slice(mark.length) : mark + line)).join("\n"));
  }

  async function showPreview(control, button) {
    const { preview: address, close, failed } = button.dataset;
    const body = made("div", { className: "prose story", tabIndex: 0 }, "…");
    const shut = made("button", { type: "button", onclick: () => dialog.close() }, close);
    const title = made("h2", { className: "grow", id: "preview-title" }, button.textContent);
    const dialog = made("dialog", { className: "preview" }, made("div", { className: "tray-head" }, title, shut), body);
    dialog.setAttribute("aria-labelledby", title.id);
    dialog.onclose = () => dialog.remove();
    body.onclick = (event) => event.preventDefault(); // a link would leave the unsaved text
    document.body.append(dialog);
    dialog.showModal();
    try {
      const response = await fetch(address, {
        method: "POST",
        headers: { "X-CSRFToken": cookie("csrftoken") },
        body: new URLSearchParams({ text: control.value, preview: "1" }),
      });
      if (response.ok) return void (body.innerHTML = (await response.json()).html);
      const refusal = new DOMParser().parseFromString(await response.text(), "text/html");
      body.textContent = refusal.querySelector("[data-reason]")?.textContent ?? failed;
    } catch {
      body.textContent = failed;
    }
  }

  /** The mention that is being typed just before the caret, if any. */
  function typedMention(control) {
    const end = control.selectionStart;
    const found = control.value.slice(Math.max(0, end - 130), end).match(MENTION);
    if (!found) return null;
    const [letters, bracketed] = [found[1] ?? found[2], found[1] !== undefined];
    return { start: end - letters.length - (bracketed ? 2 : 1), end, letters, bracketed };
  }

  function closePicker() {
    clearTimeout(asking);
    asking = null;
    picker?.list.remove();
    for (const name of ["aria-controls", "aria-activedescendant"]) picker?.control.removeAttribute(name);
    picker = null;
  }

  function ask(control) {
    const mention = typedMention(control);
    if (!mention) return closePicker();
    clearTimeout(asking);
    const turn = (asking = setTimeout(async () => {
      const address = `${control.dataset.mentions}?${new URLSearchParams({ q: mention.letters })}`;
      const answer = await fetch(address).then((response) => response.json()).catch(() => null);
      if (turn !== asking) return;
      closePicker();
      // A sentence that runs on after an @ is no longer a name.
      const runsOn = !mention.bracketed && answer?.choices.every((each) => each.new) && /[.,;:!?]|(\s.*){4}/.test(mention.letters);
      if (answer?.choices.length && !runsOn && document.activeElement === control) openPicker(control, mention, answer.choices);
    }, PAUSE));
  }

  function openPicker(control, mention, choices) {
    const list = made("ul", { id: "mention-picker", className: "mention-picker" });
    list.setAttribute("role", "listbox");
    list.setAttribute("aria-label", control.dataset.choices);
    for (const [place, { title, detail, new: isNew }] of choices.entries()) {
      const option = made("li", { id: `mention-${place}`, className: isNew ? "new" : "" }, made("b", {}, title), " ", made("small", {}, detail));
      option.setAttribute("role", "option");
      option.onclick = () => choose(place);
      list.append(option);
    }
    list.onmousedown = (event) => event.preventDefault(); // the control keeps the focus
    document.body.append(list);
    control.setAttribute("aria-controls", list.id);
    picker = { list, control, choices, letters: mention.letters, place: -1 };
    // After an @, Enter makes a page only once somebody has moved to that choice.
    if (mention.bracketed || !choices[0].new) highlight(0);
    placePicker(mention);
  }

  /** Below the caret's line, or above it where a phone's keyboard leaves no room. */
  function placePicker(mention) {
    const { list, control } = picker;
    const [box, style] = [control.getBoundingClientRect(), getComputedStyle(control)];
    const caret = made("span", {}, "@");
    const mirror = made("div", { className: "caret-mirror" }, control.value.slice(0, mention.start), caret);
    for (const name of ["fontFamily", "fontSize", "lineHeight", "padding"]) mirror.style[name] = style[name];
    mirror.style.width = `${control.clientWidth}px`;
    document.body.append(mirror);
    const lines = control.matches("textarea");
    const top = box.top + (lines ? caret.offsetTop - control.scrollTop : 0);
    const bottom = lines ? top + caret.offsetHeight + 6 : box.bottom;
    const left = Math.min(box.left + caret.offsetLeft, document.documentElement.clientWidth - list.offsetWidth - 8);
    mirror.remove();
    const [above, below] = [top - visualViewport.offsetTop, visualViewport.offsetTop + visualViewport.height - bottom];
    const fitsBelow = below >= list.offsetHeight || below > above;
    list.style.maxHeight = `${Math.max(88, (fitsBelow ? below : above) - 8)}px`;
    list.style.left = `${scrollX + Math.max(8, left)}px`;
    list.style.top = `${scrollY + (fitsBelow ? bottom : top - list.offsetHeight - 4)}px`;
  }

  function highlight(place) {
    const { list, control } = picker;
    picker.place = place;
    for (const [at, option] of [...list.children].entries()) option.setAttribute("aria-selected", at === place);
    control.setAttribute("aria-activedescendant", list.children[place].id);
    list.scrollTop = list.children[place].offsetTop - list.clientHeight / 2;
  }

  function choose(place) {
    const { control, choices } = picker;
    const mention = typedMention(control);
    closePicker();
    if (!mention) return;
    const closed = mention.bracketed && control.value.startsWith("]]", mention.end);
    const typed = choices[place].new ? `[[${mention.letters.trim()}]]` : choices[place].typed;
    replaceRange(control, mention.start, mention.end + (closed ? 2 : 0), typed);
  }

  document.addEventListener("input", ({ target }) => target.dataset?.mentions && ask(target));
  document.addEventListener("focusout", ({ target }) => target.dataset?.mentions && closePicker());

  document.addEventListener(
    "keydown",
    (event) => {
      if (event.target !== picker?.control || event.isComposing) return;
      const { place, choices, control, letters } = picker;
      const current = typedMention(control)?.letters === letters; // or the choices are for fewer letters
      if (event.key === "ArrowDown") highlight((place + 1) % choices.length);
      else if (event.key === "ArrowUp") highlight((Math.max(place, 0) + choices.length - 1) % choices.length);
      else if (event.key === "Escape") closePicker();
      else if (["Enter", "Tab"].includes(event.key) && place >= 0 && current) choose(place);
      else return void (["ArrowLeft", "ArrowRight", "Home", "End", "Enter"].includes(event.key) && closePicker());
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );

  document.addEventListener("keydown", (event) => {
    const buttons = [...(event.target.closest?.("[data-toolbar]")?.children ?? [])];
    const at = buttons.indexOf(event.target);
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (at < 0 || next === undefined || event.altKey) return;
    event.preventDefault();
    buttons.at(next % buttons.length).focus();
  });

  // Enter presses the button that its field names. In a message, Shift+Enter begins a new line.
  document.addEventListener("keydown", (event) => {
    const { form, value, dataset } = event.target;
    if (event.key !== "Enter" || !dataset?.sendsBy) return;
    if (event.shiftKey || event.isComposing || event.defaultPrevented) return;
    event.preventDefault();
    if (value.trim()) form.requestSubmit(document.getElementById(dataset.sendsBy));
  });

  // A tap on the toolbar must not close a phone's keyboard.
  document.addEventListener("mousedown", (event) => event.target.closest?.("[data-toolbar] button") && event.preventDefault());

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-toolbar] button");
    const control = button && document.getElementById(button.closest("[data-toolbar]").dataset.toolbar);
    if (!control) return;
    const { wrap: mark, prefix, preview: previews, mention } = button.dataset;
    const { selectionStart: start, selectionEnd: end, value } = control;
    if (mark) wrap(control, mark);
    else if (prefix) prefixLines(control, prefix);
    else if (previews) showPreview(control, button);
    else if (mention !== undefined) replaceRange(control, start, end, `[[${value.slice(start, end)}`);
  });
}
