"""What becomes of a seat's messages when it is merged with another, or parted from it again."""

from django.db.models import QuerySet

from campaigns.table.talk.models import ChatMessage, read_by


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
