"""What becomes of a seat's messages when it changes hands, is merged, or is parted again."""

from django.db.models import Q, QuerySet

from campaigns.journal.audiences import read_by
from campaigns.models import Member, Role
from campaigns.table.talk.models import ChatMessage


def pass_messages(messages: QuerySet[ChatMessage], old_id: str, new_id: str) -> list[str]:
    """Give another seat what one wrote or was told in private. Returns the private ones' ids.

    A whisper between the two seats stays as it is, so that each has it if they part.
    """
    private = list(messages.filter(read_by(old_id) & ~read_by(new_id)).only("readers"))
    for message in private:
        message.readers = sorted({*message.readers, new_id} - {old_id})
    ChatMessage.objects.bulk_update(private, ["readers"], batch_size=200)
    messages.filter(~read_by(old_id), author=old_id).update(author=new_id)
    return [message.id for message in private]


def withhold_whispers(seat: Member) -> list[str]:
    """Before a seat link moves it, since a referee can make one and open it. Returns their ids.

    The seat keeps only the whispers that every referee was in.
    """
    referees = seat.campaign.members.filter(role=Role.REFEREE).exclude(user=None)
    known = Q(*map(read_by, referees.values_list("id", flat=True)))
    whispers = seat.campaign.messages.filter(read_by(seat.id), whisper=True).exclude(known)
    withheld = list(whispers.only("readers", "campaign"))
    for message in withheld:
        message.readers.remove(seat.id)
    ChatMessage.objects.bulk_update(withheld, ["readers"], batch_size=200)
    seat.campaign.members.filter(id=seat.id).update(whispered_by="")
    return [message.id for message in withheld]


def return_whispers(seat: Member, ids: list[str]) -> None:
    """Give a seat back the whispers that a seat move withheld, when it is reversed."""
    withheld = list(seat.campaign.messages.only("readers", "campaign").in_bulk(ids).values())
    for message in withheld:
        message.readers = sorted({*message.readers, seat.id})
    ChatMessage.objects.bulk_update(withheld, ["readers"], batch_size=200)
    seat.campaign.members.filter(id=seat.id).update(whispered_by="")
