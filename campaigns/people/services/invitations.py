"""The links by which people come to a table: invitations, and seat links."""

from datetime import timedelta

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.utils import timezone

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.links import digest, new_key
from campaigns.models import Campaign, Invitation, LostSeat, Member, Role, SeatLink
from campaigns.people.services.membership import managed_seat
from rules.messages import Message, Refusal

MOST_PEOPLE = 200
SEAT_LINK_DAYS = 7
INVITED_ROLES = (Role.PLAYER, Role.SPECTATOR)
WITHDRAWN = Message("This link has been withdrawn or used, or is too old. Ask for a new one.")

REVOKED = EventKind("people.invitation_revoked", "An invitation link was revoked")
JOINED = EventKind("people.joined", "{name} joined the campaign")
CAME_TO_WATCH = EventKind("people.came_to_watch", "{name} came to watch")


@action(Who.REFEREE, Undo.NOBODY)
def open_invitation(act: Act, role: str) -> None:
    if act.campaign.personal or role not in INVITED_ROLES:
        raise Refusal(Message("An invitation is for players or for spectators."))
    act.campaign.invitations.get_or_create(role=role)


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def revoke_invitation(act: Act, role: str) -> None:
    if role in INVITED_ROLES and act.campaign.invitations.filter(role=role).delete()[0]:
        act.log_event(REVOKED(), audience=REFEREES)


@transaction.atomic
def accept(invitation: Invitation, user: AbstractBaseUser, name: str) -> Member:
    """Seat the user, unless they have a seat already."""
    campaign = Campaign.objects.select_for_update().filter(id=invitation.campaign_id).first()
    if not campaign or not campaign.invitations.filter(key=invitation.key).exists():
        raise Refusal(WITHDRAWN)
    if seat := campaign.members.filter(user_id=user.pk).first():
        return seat
    if campaign.members.exclude(user=None).count() >= MOST_PEOPLE:
        raise Refusal(Message("A campaign holds at most {n} people.", n=MOST_PEOPLE))
    seat = campaign.members.create(user_id=user.pk, name=name, role=invitation.role)
    LostSeat.objects.filter(user=user.pk, campaign_id=campaign.id).delete()
    _arrive(seat)
    return seat


@action(Who.MEMBER, Undo.NOBODY)
def _arrive(act: Act) -> None:
    act.log_event((JOINED if act.member.plays else CAME_TO_WATCH)(name=act.member.name))


def make_seat_link(member: Member, seat_id: str) -> str:
    """The key of a new link to the seat, in place of any earlier one."""
    key = new_key()
    _store_seat_link(member, seat_id, digest(key))
    return key


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def _store_seat_link(act: Act, seat_id: str, key_digest: str) -> None:
    seat = managed_seat(act, seat_id)
    expires = timezone.now() + timedelta(days=SEAT_LINK_DAYS)
    SeatLink.objects.update_or_create(
        seat=seat, defaults={"digest": key_digest, "expires": expires}
    )


@action(Who.REFEREE, Undo.NOBODY, while_read_only=True)
def revoke_seat_link(act: Act, seat_id: str) -> None:
    SeatLink.objects.filter(seat=managed_seat(act, seat_id)).delete()
