"""A valid request, spoiled in one place at a time."""

import json
import re
from copy import deepcopy
from http.cookies import SimpleCookie

from tests.json_parts import GONE, places, replaced
from tests.proof.planted import MARKUP

LONG, HUGE, MANY = "w" * 210_000, "7" * 12, [f"m{n}" for n in range(900)]
# Those three as a database would be given them. Twelve sevens in quotation marks are only a text.
UNLIMITED = re.compile(r"""(?<!w)w{30000}|(?<!["'\w])7{12}|7{12}\.\d|\bm1\b.*\bm899\b""")
FOREIGN = "another campaign's id"

ANYWHERE = {
    "empty": "",
    "NUL": "a\0b",
    "surrogate": "a\ud800",
    "markup": MARKUP,
    "long": LONG,
    "negative": "-1",
    "past 64 bits": "7" * 30,
    "NaN": "NaN",
}
# More bad values, for fields whose good value looks like this.
LOOKALIKES = {
    r"[\d., -]{0,9}": {
        "zero": "0",
        "large": "999",
        "huge": HUGE,
        "5000 digits": "7" * 5000,
        "exponent": "1e999999",
        "tiny": "0.0000001",
        "odd digits": "²",
    },
    r"\d{4}-\d\d-\d\d": {"first day": "0001-01-01", "last day": "9999-12-31"},
    r"(?s).*[ A-Z].*": {
        "blank": " \t\r\n",
        "controls": "\x01\x1b\u202e\uffff\n🎲İß",
        "markdown": "[a](javascript:b) ![c](//d.invalid/e)",
        "template": "{0}{name}{%s%(a)s{{7}}",
    },
    r".*[:-].*": {"separators": "a:b:c:-1-,/../"},
}
FORMULAS = {
    "division by zero": "1 / 0",
    "a die with no sides": "1d0",
    "many dice": "99999d99999",
    "deep brackets": f"{'(' * 90}1{')' * 90}",
    "a huge product": "*".join(["999999"] * 25),
    "an unknown name": "{nothing}",
}
# What the scripts send with a command or a refresh, and the cookies that the site reads.
HEADERS = ("X-Held", "X-Person", "X-Visit", "X-Result-First", "HX-Current-URL", "Accept-Language")
COOKIES = ("zone", "put_away", "person", "guests", "recovery", "messages", "django_language")
VALUES = {
    "null": None,
    "true": True,
    "the number zero": 0,
    "a negative number": -1,
    "a fraction": 0.5,
    "a huge number": int(HUGE),
    "a number past 64 bits": 7**40,
    "the number NaN": float("nan"),
    "the number infinity": float("inf"),
    "an empty list": [],
    "a long list": MANY,
    "an empty object": {},
    "a large object": dict.fromkeys(MANY, 1),
    "a bad key": {"\ud800\0": 1},
    "missing": GONE,
}


def texts_for(good):
    alike = (texts for pattern, texts in LOOKALIKES.items() if re.fullmatch(pattern, str(good)))
    return ANYWHERE | {fault: text for texts in alike for fault, text in texts.items()}


def spoiled(call, fields, foreign, more=None):
    """Each spoiled call, after the place and the name of what is wrong with it.

    `foreign(text)` gives another campaign's ids for those in the text. `more` are other bad texts.
    """
    part = "query" if call.form is None else "form"
    values = getattr(call, part)
    for name in filter(None, fields):
        others, good = (
            {key: each for key, each in values.items() if key != name},
            values.get(name, [""]),
        )
        yield name, "missing", call.replace(**{part: others})
        lists = {fault: [text] for fault, text in (texts_for(good[0]) | (more or {})).items()}
        for fault, value in (lists | {"repeated": good * 2, "a long list": MANY}).items():
            yield name, fault, call.replace(**{part: others | {name: value}})
        for text in foreign(good[0]):
            yield name, FOREIGN, call.replace(**{part: others | {name: [text]}})
        for text in foreign(name):
            yield name, FOREIGN, call.replace(**{part: values | {text: good}})
    if "" in fields:  # the route itself is new
        yield from in_the_address(call, foreign)
        if call.json is not None:
            yield from in_json(call, foreign)


def in_the_address(call, foreign):
    for name, good in call.match.kwargs.items():
        if isinstance(good, str) and f"/{good}" in call.path:
            texts = [(FOREIGN, text) for text in foreign(good)]
            if name != "campaign_id":
                texts += [(fault, ANYWHERE[fault]) for fault in ("NUL", "surrogate", "long")]
            for fault, text in texts:
                yield (
                    f"<{name}>",
                    fault,
                    call.replace(path=call.path.replace(f"/{good}", f"/{text}")),
                )
    yield "?page", "NUL", call.replace(query=call.query | {"page": "\0", "\0": "1"})
    if call.posts:
        astray = {"HX-Request": "true", "HX-Current-URL": "http://[/", "Referer": "http://[/"}
        yield "the page's address", "broken", call.replace(headers=call.headers | astray)


def in_the_headers(call):
    texts = {"empty": "", "markup": MARKUP, "long": "w" * 8000, "a path": "../\xff%00%ED%A0%80"}
    page = {"HX-Request": "true", "HX-Current-URL": call.headers.get("Referer", "")}
    for fault, text in texts.items():
        for name in HEADERS:
            yield name, fault, call.replace(headers=call.headers | page | {name: text})
    for fault, text in (texts | {"NUL": "a\0b"}).items():
        for name in COOKIES:
            cookies = SimpleCookie(deepcopy(call.cookies or call.by.client.cookies))
            cookies[name] = ""
            cookies[name].set(name, "", cookies.value_encode(text)[1])  # as it is sent, escaped
            yield f"the cookie {name}", fault, call.replace(cookies=cookies)


def in_json(call, foreign):
    for place, good in places(call.json):
        for fault, value in (texts_for(good) | VALUES).items():
            if (body := replaced(call.json, place, value)) is not None:
                yield ".".join(map(str, place)), fault, call.replace(json=body)
    whole = json.dumps(call.json)
    for text in foreign(whole):
        yield "the body", FOREIGN, call.replace(json=text.encode())
    bodies = {"empty": b"", "cut short": whole[:-1].encode(), "not UTF-8": b'"\xff"'}
    for fault, body in (bodies | {"deep": b"[" * 100_000, "5000 digits": b"7" * 5000}).items():
        yield "the body", fault, call.replace(json=body)
    for fault in ("empty", "NUL", "long"):
        for header in ("Idempotency-Key", "Authorization"):
            yield header, fault, call.replace(headers=call.headers | {header: ANYWHERE[fault]})
