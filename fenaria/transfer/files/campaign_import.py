"""A campaign's file becomes a new campaign, in which only whoever imported it has a seat."""

from typing import NamedTuple

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from campaigns.models import Campaign, Member
from campaigns.quota import check_quota
from campaigns.rows import new_id
from campaigns.services import start_campaign
from fenaria.transfer.files.records import AnyFile
from fenaria.transfer.files.restoring import Restorer
from fenaria.transfer.uploads import unfinished_imports
from rules.messages import Message, Refusal

IMPORTED = EventKind("people.campaign_imported", "The campaign was imported from a file")
UNDER_WAY = Message(
    "This upload is being imported already. If it is not on your home page in a minute, "
    "choose the file again."
)


class SeatChoice(NamedTuple):
    """Where the importer sits: in one of the file's seats or, without an id, in a new one."""

    name: str
    id: str = ""


def import_campaign(
    file: AnyFile, owner: AbstractBaseUser, name: str, seat: SeatChoice, upload_id: str = ""
) -> Campaign:
    """Nobody can enter it until it is whole. It takes the upload's id, so it is made only once."""
    house = file.house_rules.to_json()
    campaign = Campaign(id=upload_id or new_id(), name=name, system_key=file.system, house=house)
    campaign.pitch, campaign.emblem, campaign.colour = file.pitch, file.emblem, file.colour
    restorer = Restorer(campaign, {old: new_id() for old in file.ids})
    if not Campaign.objects.filter(id=campaign.id).exists():
        restorer.whole(file)
        check_quota(owner, adding=sum(rows.size for rows in restorer.tables.values()))
    with transaction.atomic():
        if unfinished_imports([campaign.id]).exists():
            raise Refusal(UNDER_WAY)
        member = start_campaign(campaign, owner, seat.name, starter_pack=False)
        if campaign.actions.exists():
            return member.campaign
        campaign.entries.all().delete()
        campaign.members.update(user=None)
    try:
        restorer.write()
        _open(member, restorer.ids[seat.id] if seat.id else "")
    except Exception:
        unfinished_imports([campaign.id]).delete()
        raise
    return campaign


@transaction.atomic
def _open(owner: Member, former_seat_id: str) -> None:
    """An owner who was at this table before sits where they sat, and plays what they played."""
    campaign, seat = owner.campaign, owner
    if former_seat_id:
        seat = campaign.members.get(id=former_seat_id)
        seat.user_id, seat.role, seat.is_owner = owner.user_id, owner.role, True
        owner.delete()
    seat.save()
    campaign.restamp_library()
    _announce(seat)


@action(Who.OWNER, Undo.NOBODY)
def _announce(act: Act) -> None:
    act.log_event(IMPORTED())
