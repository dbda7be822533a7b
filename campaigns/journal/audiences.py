"""Who may know of something: everyone, the referees, or the referees and named members."""

from dataclasses import dataclass

from campaigns.models import Member


@dataclass(frozen=True, slots=True)
class Audience:
    """Referees are in every audience. `readers` are the ids of the others who share a secret."""

    secret: bool = False
    readers: frozenset[str] = frozenset()

    def visible_to(self, member: Member | None) -> bool:
        """`None` is someone without a seat, such as a Discord channel or a share link's holder."""
        if not self.secret:
            return True
        return member is not None and (member.is_referee or member.id in self.readers)

    def __or__(self, other: "Audience") -> "Audience":
        if self.secret and other.secret:
            return only(*self.readers, *other.readers)
        return EVERYONE


EVERYONE = Audience()
REFEREES = Audience(secret=True)


def only(*member_ids: str | None) -> Audience:
    """The referees and these members. `None`, as for a character with no player, adds nobody."""
    return Audience(secret=True, readers=frozenset(filter(None, member_ids)))


def secret_if(secret: bool) -> Audience:
    return REFEREES if secret else EVERYONE
