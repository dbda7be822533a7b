// What `looking.py` and `test_every_screen.py` ask of the page that is open.
window.looking = {
  coloursSeen: new Set(),

  /** Put a page in place of this one, with its own stylesheets and no others. */
  async show(html) {
    const next = new DOMParser().parseFromString(html, "text/html");
    const wanted = [...this.stylesheetsOf(next).keys()];
    const loaded = this.stylesheetsOf(document);
    await Promise.all(wanted.filter((href) => !loaded.has(href)).map(this.loadStylesheet));
    for (const [href, { sheet }] of loaded) sheet.disabled = !wanted.includes(href);
    document.title = next.title;
    document.documentElement.lang = next.documentElement.lang;
    document.documentElement.className = next.documentElement.className;
    document.body.replaceWith(next.body);
    this.unfold();
    document.body.getBoundingClientRect(); // fonts are asked for only when text is laid out
    await document.fonts.ready;
  },

  stylesheetsOf(page) {
    const links = page.querySelectorAll("head > link[rel=stylesheet]");
    return new Map([...links].map((link) => [link.getAttribute("href"), link]));
  },

  loadStylesheet(href) {
    return new Promise((onload, onerror) => {
      const link = document.createElement("link");
      document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
    });
  },

  unfold() {
    for (const each of document.querySelectorAll("main details")) each.open = true;
    for (const each of document.querySelectorAll(".tabbed")) each.classList.remove("tabbed");
  },

  sidewaysScroll() {
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [`is ${scrollWidth} px wide`] : [];
  },

  /** Text wraps anywhere rather than overflow, so a box that is too narrow shows as a broken word. */
  brokenWords() {
    const broken = [];
    const range = new Range();
    for (const text of this.texts()) {
      if (text.parentElement.closest("code, pre, .unseen")) continue;
      // Folds that share a name close each other, and a closed one gives its words no true width.
      text.parentElement.closest("main details[name]")?.toggleAttribute("open", true);
      range.selectNode(text);
      if (range.getClientRects().length < 2) continue;
      for (const word of text.data.matchAll(/(?<=^|\s)\p{L}+(?=[\s.,:]|$)/gu)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const [first, ...rest] = range.getClientRects();
        if (rest.some((piece) => piece.top !== first.top)) broken.push(`breaks “${word[0]}” in ${this.placeOf(text)}`);
      }
    }
    return broken;
  },

  clippedPlaceholders() {
    const pen = document.createElement("canvas").getContext("2d");
    const clipped = [...document.querySelectorAll("input[placeholder], textarea[placeholder][rows='1']")].filter((field) => {
      const { fontSize, fontFamily } = getComputedStyle(field, "::placeholder");
      const { paddingLeft, paddingRight } = getComputedStyle(field);
      pen.font = `${fontSize} ${fontFamily}`;
      const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      return field.clientWidth && !field.value && pen.measureText(field.placeholder).width > room + 1;
    });
    return clipped.map((field) => `clips “${field.placeholder}” in ${this.placeOf(field)}`);
  },

  placeOf({ parentElement }) {
    return `#${parentElement.closest("[id]")?.id} .${parentElement.closest("[class]")?.className}`;
  },

  *texts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) if (walker.currentNode.data.trim()) yield walker.currentNode;
  },

  /** One element for each kind of text, by colour, size and backgrounds, that has not been seen. */
  newColours() {
    const backdrop = (element) => {
      if (!element) return "";
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = `${backgroundColor} ${backgroundImage} ${opacity};`;
      return (own === "rgba(0, 0, 0, 0) none 1;" ? "" : own) + backdrop(element.parentElement);
    };
    const holders = [...this.texts()].map((text) => text.parentElement);
    return [...holders, ...document.querySelectorAll("input, select, textarea")].filter((each) => {
      if (!each.checkVisibility() || each.closest(".unseen, .skip, :disabled")) return false;
      const { color, fontSize, fontWeight } = getComputedStyle(each);
      const kind = [each.tagName, color, fontSize, fontWeight, backdrop(each)].join();
      return !this.coloursSeen.has(kind) && this.coloursSeen.add(kind);
    });
  },

  /** Contrast is most of axe's time, so unless `thorough` it is measured once for each kind of text. */
  async violations(thorough, runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]) {
    const unmeasured = thorough ? [] : this.newColours();
    if (!unmeasured.length && runOnly.includes("color-contrast")) return [];
    for (const each of unmeasured) each.toggleAttribute("data-unmeasured", true);
    axe.configure({ rules: [{ id: "color-contrast", selector: thorough ? "*" : "[data-unmeasured]" }] });
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
    for (const each of unmeasured) each.removeAttribute("data-unmeasured");
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} in ${node.html}: ${node.failureSummary}`),
    );
  },

  poorContrast() {
    return this.violations(false, ["color-contrast"]);
  },
};
