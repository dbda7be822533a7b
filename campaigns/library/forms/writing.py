"""What all the forms on one editor's page share: the data, and the entries that they can name."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from django.http import QueryDict

from campaigns.core.wording import by_name
from campaigns.library.selectors.entries import library_for, may_read, may_use
from campaigns.models import Member
from rules.field_specs import Question
from rules.library import Entry, Library
from rules.messages import Message, Text

NEW = "new:"  # then a kind: the answer that writes an entry in passing


class Writing:
    """The state of one editor's page, which all of its forms share.

    The forms are first laid out, which collects `drafts`, and only then given their fields. A page
    that has just been opened counts as a preview of the answers that they fill in.
    """

    def __init__(
        self,
        data: QueryDict | None,
        member: Member,
        named: Iterable[str] = (),
        unsaved: Iterable[Entry] = (),
    ) -> None:
        self.data = QueryDict("preview=", mutable=True) if data is None else data.copy()
        self.member, self.system = member, member.campaign.system
        self.named = set(named)  # by what is being edited, and so allowed whatever their status
        self.unsaved = {entry.key: entry for entry in unsaved}  # a recipe's
        self.placed: dict[str, str] = {}  # the key of each of those, once a form has taken it up
        self.drafts: dict[str, Entry] = {}  # the page's new entries, by their names alone
        self._choices: dict[tuple[object, bool], dict[str, Text]] = {}

    @cached_property
    def names(self) -> Library:
        return library_for(self.member).including(*self.drafts.values())

    @cached_property
    def known(self) -> Library:
        """What an amount may name."""
        member = self.member
        entries = (
            entry
            for entry in library_for(member).values()
            if may_read(member, entry)
            and (entry.approved or may_use(member, entry) or entry.key in self.named)
        )
        return Library((*entries, *self.drafts.values()), self.system.labels, reveal=True)

    @cached_property
    def _usable(self) -> list[Entry]:
        return by_name(e for e in self.known.values() if may_use(self.member, e))

    def choices(self, question: Question, *, or_new: bool) -> Mapping[str, Text]:
        if (question.ask, or_new) not in self._choices:
            found = question.choices(self.system, self._usable)
            for kind in self.new_kinds(question) if or_new else ():
                found[NEW + kind.kind] = Message("{kind}: write a new one…", kind=kind.kind_name)
            self._choices[question.ask, or_new] = found
        return self._choices[question.ask, or_new]

    def new_kinds(self, question: Question) -> list[type[Entry]]:
        """A new value is not yet one that can be tested."""
        if question.shape.item or question.ask.list_name == "tests":
            return []
        return question.new_kinds(self.system)
