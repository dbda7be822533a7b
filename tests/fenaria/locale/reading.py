SPOKEN = ("alt", "aria-label", "hx-confirm", "label", "placeholder", "title", "data-sentence")


def readable(soup):
    """All that a page shows or speaks, but for code and for parts that declare their language."""
    for part in soup.select("script, style, code, pre, :not(html)[lang]"):
        part.extract()
    spoken = [tag[name] for tag in soup.find_all() for name in SPOKEN if tag.has_attr(name)]
    return "\n".join([*soup.stripped_strings, *spoken])
