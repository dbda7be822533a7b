from fenaria.hosting.bundles import BUNDLES, SOURCES, joined

PARSED = """text => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  // Values that hold a variable are kept as they were typed.
  return [...sheet.cssRules].map((rule) => rule.cssText.replace(/\\s*([,:()])\\s*/g, "$1"));
}"""


def test_the_browser_reads_the_same_rules_from_the_bundle_as_from_its_sources(open_page):
    page = open_page(None, "/about/")
    sources = [(SOURCES / name).read_text(encoding="utf-8") for name in BUNDLES["css/site.css"]]
    minified = page.evaluate(PARSED, joined("css/site.css"))
    assert minified == page.evaluate(PARSED, "\n".join(sources))
    assert len(minified) > 500
