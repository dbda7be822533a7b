"""Roles, hand-over and archiving: what happens to seats without touching a character."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, action
from campaigns.journal.models import Undo
from campaigns.links import new_key
from campaigns.models import Campaign, Member, Role, SeatLink
from rules.messages import Message, Refusal

OWNER_ONLY = Message("Only the campaign's owner appoints and dismisses referees.")


def manages(member: Member, seat: Member) -> bool:
    """Referees look after players and spectators, and the owner after everyone else."""
    return member.is_referee and not seat.is_owner and (member.is_owner or not seat.is_referee)


def managed_seat(act: Act, seat_id: str) -> Member:
    seat = get_object_or_404(act.campaign.members, id=seat_id)
    if seat.is_owner:
        raise Refusal(Message("The owner keeps their seat until they hand the campaign over."))
    if not manages(act.member, seat):
        raise PermissionDenied(OWNER_ONLY)
    return seat


@action(Undo.NOBODY)
def change_role(act: Act, seat_id: str, role: str) -> None:
    seat = managed_seat(act, seat_id)
    news = {
        "referee": Message("{name} is now a referee", name=seat.name),
        "player": Message("{name} is now a player", name=seat.name),
        "spectator": Message("{name} is now a spectator", name=seat.name),
    }
    if role not in news:
        raise Refusal(Message("Choose a role."), "role")
    if role == Role.REFEREE and not act.member.is_owner:
        raise PermissionDenied(OWNER_ONLY)
    if role != seat.role:
        withdraw_seat_links(seat)
        seat.role = role
        act.save(seat)
        act.log_event("people", news[role])


@action(Undo.NOBODY, while_archived=True)
def hand_over(act: Act, seat_id: str) -> None:
    """The former owner stays on as a referee."""
    heir = managed_seat(act, seat_id)
    if heir.user_id is None:
        raise Refusal(Message("{name} is no longer in this campaign.", name=heir.name))
    withdraw_seat_links(heir)
    act.member.is_owner = False
    act.save(act.member)
    heir.is_owner, heir.role = True, Role.REFEREE
    act.save(heir)
    message = Message("{name} handed the campaign to {heir}", name=act.member.name, heir=heir.name)
    act.log_event("people", message)


def vacate(act: Act, seat: Member) -> None:
    """The seat stays, with its name and characters, for history and for a seat link."""
    withdraw_seat_links(seat)
    seat.user, seat.is_owner = None, False
    seat.role = Role.PLAYER if seat.is_referee else seat.role
    act.save(seat)


def withdraw_seat_links(seat: Member) -> None:
    """Before a seat changes: a link to it would give more than was meant, and a referee who
    steps down may have kept links to others."""
    links = SeatLink.objects.filter(seat__campaign_id=seat.campaign_id)
    (links if seat.is_referee else links.filter(seat=seat)).delete()


def locked_seats(user: AbstractBaseUser) -> list[Member]:
    """Locks tables before personal campaigns, in the order that leaving does."""
    campaigns = Campaign.objects.filter(members__user_id=user.pk).order_by("personal", "id")
    locked = list(campaigns.select_for_update(of=["self"]).values_list("id", flat=True))
    return list(Member.objects.filter(user_id=user.pk, campaign__in=locked))


def replace_invitations(act: Act) -> None:
    for invitation in act.campaign.invitations.all():
        invitation.key = new_key()
        invitation.save()


@action(Undo.NOBODY)
def rename_seat(act: Act, name: str) -> None:
    seat, was = act.member, act.member.name
    if name != was:
        seat.name = name
        act.save(seat)
        act.log_event("people", Message("{was} now goes by {name}", was=was, name=name))


@action(Undo.REFEREE)
def rename_campaign(act: Act, name: str, version: str) -> None:
    campaign, was = act.campaign, act.campaign.name
    check_version(version, was, name, lambda: [(Message("Name"), was, name)])
    if name != was:
        campaign.name = name
        act.save(campaign)
        act.log_event(
            "people", Message("The campaign {was} is now called {name}", was=was, name=name)
        )


@action(Undo.NOBODY, while_archived=True)
def set_archived(act: Act, archived: bool) -> None:
    if archived != act.campaign.archived:
        act.campaign.archived = archived
        act.save(act.campaign)
        closed, opened = Message("The campaign was archived"), Message("The campaign was reopened")
        act.log_event("people", closed if archived else opened)
