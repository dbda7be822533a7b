"""When these fail, `python manage.py translate` says what is left. See docs/translating.md."""

import re
from collections import Counter

import jinja2
import pytest
from babel.messages import Catalog
from bs4 import BeautifulSoup
from django import forms
from django.core.management import CommandError, call_command
from django.utils import translation
from jinja2 import nodes

from campaigns.core.wording import render_message
from fenaria import catalogue
from fenaria.demo.services import SCRIPTS
from rules.messages import PLACEHOLDER, Message, Plural
from rules.terms import KNOWN, fold, term
from tests.fenaria.locale.reading import readable
from tests.games import SYSTEMS

# What templates may say unmarked, since it is the same in every language.
EVERYWHERE = {"Fenária", "API", "Discord", "kg", "token", "Tam"}
# Addresses, and attributes that a macro writes for a tag elsewhere.
NOT_TEXT = re.compile(r"""\S+\.org/\S*|[\w-]+=("[^"]*"|'[^']*')|data-\w+|autofocus|novalidate""")


@pytest.fixture
def portuguese():
    with translation.override("pt-br"):
        yield


def test_the_catalogue_holds_exactly_the_wording_of_the_source(messages):
    in_use = {message.id for message in messages if catalogue.KEPT not in message.auto_comments}
    assert in_use ^ set(catalogue.extract()) == set()


def test_wording_that_history_may_hold_outlives_its_source(translations):
    old = Catalog(locale="pt_BR")
    old.mime_headers = translations.mime_headers
    old.add("{name} once did this", "{name} fez isto", locations=[("characters/gone.py", 0)])
    old.add("An old heading", "Um título", locations=[("templates/gone.html", 0)])
    new = catalogue.updated(old)
    assert new.get("{name} once did this").string == "{name} fez isto"
    assert catalogue.may_be_stored(new.get("{name} once did this"))
    assert "An old heading" not in new


def test_nothing_is_untranslated_or_fuzzy(translations):
    assert catalogue.untranslated(translations) == []


def test_the_compiled_catalogue_is_up_to_date(translations):
    fresh = catalogue.MO.read_bytes() == catalogue.compiled(translations)
    assert fresh


def test_a_translation_has_the_placeholders_of_its_source(messages):
    differing = [
        translated
        for message in messages
        for source, translated in pairs(message)
        if set(PLACEHOLDER.findall(source)) != set(PLACEHOLDER.findall(translated))
    ]
    assert differing == []


def pairs(message):
    return zip(catalogue.forms(message.id), catalogue.forms(message.string), strict=True)


def test_no_other_catalogue_shadows_ours(messages, portuguese):
    for message in messages:
        if message.pluralizable:
            assert tuple(translation.ngettext(*message.id, n) for n in (1, 2)) == message.string
        else:
            assert translation.gettext(message.id) == message.string


def test_django_and_allauth_keep_their_own_sentences(portuguese):
    assert forms.CharField().error_messages["required"] == "Este campo é obrigatório."
    assert "senha" in translation.gettext("The password reset token was invalid.")


def test_zero_is_plural(portuguese):
    said = [render_message(Plural("{n} session", "{n} sessions", n)) for n in (0, 1, 2)]
    assert said == ["0 sessões", "1 sessão", "2 sessões"]


def test_the_game_keeps_its_own_terms(portuguese):
    said = [render_message(Message(word)) for word in ("Fight", "Body", "Ego", "Luck", "Extension")]
    assert said == ["Luta", "Corpo", "Ego", "Sorte", "Extensão"]


def test_a_known_subject_typed_as_it_is_shown_is_the_same_subject(portuguese):
    assert {key: term(render_message(word)) for key, word in KNOWN.items()} == {
        key: key for key in KNOWN
    }


@pytest.mark.parametrize("system", SCRIPTS)
def test_no_two_samples_of_a_kind_share_a_name(system, portuguese):
    """The demo's Facão is among them, so no starter weapon can take that name."""
    entries = [*SYSTEMS[system].samples, *SYSTEMS[system].starter_pack, *SCRIPTS[system].homebrew()]
    names = Counter((entry.kind, fold(render_message(Message(entry.name)))) for entry in entries)
    assert [name for name, count in names.items() if count > 1] == []


def unmarked(source):
    """The words that a template shows whatever the language."""
    source = re.sub(r"{% block width %}[\w ]+", "{% block width %}", source)  # class names
    pieces = [
        piece.data if isinstance(piece, nodes.TemplateData) else " "
        for output in jinja2.Environment().parse(source).find_all(nodes.Output)
        for piece in output.nodes
    ]
    text = readable(BeautifulSoup("".join(pieces), "html.parser"))
    return set(re.findall(r"[^\W\d_]{2,}", NOT_TEXT.sub("", text))) - EVERYWHERE


def test_templates_mark_all_their_text():
    found = {path: unmarked(path.read_text("utf-8")) for path in catalogue.templates()}
    left = {path: words for path, words in found.items() if words}
    assert not left, "\n".join(map(str, left.items()))


def test_unmarked_text_is_noticed():
    source = '<p title="Hint" class="soft">{{ _("Marked") }}{% if a %}Bare{% endif %}</p>'
    assert unmarked(source) == {"Hint", "Bare"}


def test_the_command_adds_new_wording_drops_old_and_lists_what_is_left(
    tmp_path, monkeypatch, capsys
):
    header = catalogue.PO.read_text("utf-8").partition("\n\n")[0]
    files = {
        "django.po": f'{header}\nmsgid "Kept"\nmsgstr "Mantido"\n\nmsgid "Old"\nmsgstr "Velho"\n',
        "rules/new.py": 'Message("Kept", x=Plural("{n} die", "{n} dice", n)); Message(text)',
        "templates/new.html": '{{ ui.action(_("Roll {name}", name=name)) }}',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    for name, path in {"ROOT": "", "PO": "django.po", "MO": "django.mo"}.items():
        monkeypatch.setattr(catalogue, name, tmp_path / path)

    with pytest.raises(CommandError, match="2 to translate"):
        call_command("translate")

    assert capsys.readouterr().out == "{n} die\nRoll {name}\n"
    assert "Velho" not in catalogue.PO.read_text("utf-8")
    assert b"Mantido" in catalogue.MO.read_bytes()
