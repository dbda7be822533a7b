from collections.abc import Iterator

from campaigns.models import Member
from campaigns.table.talk.models import ChatMessage
from characters.services.masks import Masks
from fenaria.transfer.files.exporting.rows import Json, streamed
from fenaria.transfer.files.talk_records import MessageExport
from rules.amounts import names_in


def exported_talk(member: Member, masks: Masks | None) -> Iterator[Json]:
    """A whisper is only in the files of those who sent or got it, whatever their role."""
    for row in streamed(MessageExport, ChatMessage.objects.visible_to(member).order_by("at", "id")):
        if masks:
            row["items"], row["table_hidden"] = [], False
            if row["amount"] and any(name.key in masks.secret for name in names_in(row["amount"])):
                row["amount"] = str(row["total"])
        yield row
