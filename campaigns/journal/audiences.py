"""Who may know of something: everyone, the referees, named members, or both of those."""

from dataclasses import dataclass

from django.db.models import Q

from campaigns.models import Member


@dataclass(frozen=True, slots=True)
class Audience:
    """`readers` are the ids of those who share a secret. So do referees, unless it is a whisper."""

    secret: bool = False
    readers: frozenset[str] = frozenset()
    whisper: bool = False

    def visible_to(self, member: Member | None) -> bool:
        """`None` is someone without a seat, such as a Discord channel or a share link's holder."""
        if not self.secret:
            return True
        if member is None:
            return False
        if self.whisper:
            return self.readers.issuperset(member.eyes)
        return member.is_referee or member.id in self.readers

    def __or__(self, other: "Audience") -> "Audience":
        if self.whisper or other.whisper:
            raise ValueError("A whisper's audience is never widened")
        if self.secret and other.secret:
            return only(*self.readers, *other.readers)
        return EVERYONE


EVERYONE = Audience()
REFEREES = Audience(secret=True)


def only(*member_ids: str | None) -> Audience:
    """The referees and these members. `None`, as for a character with no player, adds nobody."""
    return Audience(secret=True, readers=frozenset(filter(None, member_ids)))


def whispered(*member_ids: str) -> Audience:
    """These members alone. Nothing with this audience enters the journal, which referees read."""
    return Audience(secret=True, readers=frozenset(member_ids), whisper=True)


def secret_if(secret: bool) -> Audience:
    return REFEREES if secret else EVERYONE


def read_by(member_id: str, through: str = "") -> Q:
    """Rows whose `readers` name this seat. It searches text: SQLite has no `contains` for JSON."""
    return Q(**{f"{through}readers__icontains": f'"{member_id}"'})
