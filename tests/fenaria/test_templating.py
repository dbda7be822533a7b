from decimal import Decimal

import pytest
from django.template import engines
from django.utils import translation
from django.utils.translation import gettext_lazy
from markupsafe import Markup

from rules.messages import Message

TAG, ESCAPED = """<b a="'">&""", "&lt;b a=&#34;&#39;&#34;&gt;&amp;"


def rendered(source, **context):
    return engines["jinja2"].from_string(source).render(context)


@pytest.mark.parametrize("value", [TAG, Message("{a}", a=TAG), gettext_lazy(TAG), ValueError(TAG)])
@pytest.mark.parametrize(
    "source",
    [
        "{{ value }}",
        "{% macro m(x) %}{{ x }}{% endmacro %}{{ m(value) }}",
        "{% macro m() %}{{ caller() }}{% endmacro %}{% call m() %}{{ value }}{% endcall %}",
        "{% set kept %}{{ value }}{% endset %}{{ kept }}",
        "{% for each in [value] %}{{ dict(a=each, **{'b': 1}).get(*['a']) }}{% endfor %}",
    ],
)
def test_text_is_escaped_once_however_it_reaches_a_page(source, value):
    assert rendered(source, value=value) == ESCAPED


def test_markup_passes_and_nothing_is_blank():
    assert rendered("{{ a }}{{ b }}{{ '<' }}", a=Markup("<br>"), b=None) == "<br>&lt;"


def test_each_rendering_speaks_the_language_of_its_moment():
    with translation.override("pt-br"):
        assert rendered("{{ n }}", n=Decimal("2.5")) == "2,5"
    assert rendered("{{ n }}", n=Decimal("2.5")) == "2.5"
