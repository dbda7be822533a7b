"""Re-encoding a picture, finding room for it, and storing it."""

from django.db import transaction

from campaigns.core.image_uploads import process_image
from campaigns.models import Campaign
from campaigns.quota import check_quota, check_site_quota, forget_usage
from campaigns.world.pictures import resizing
from campaigns.world.pictures.models import Picture, PictureFile
from campaigns.world.pictures.resizing import Encoded
from rules.messages import Refusal


def encode(upload: bytes, *, exported: bool = False) -> Encoded:
    """It may take seconds, so call it before taking a lock."""
    options = b"exported" if exported else b""
    return Encoded.unpack(process_image(resizing.__file__, options, upload))


def accept(campaign: Campaign, upload: bytes) -> Encoded:
    """An upload, re-encoded, that the campaign has room for."""
    encoded = encode(upload)
    make_room(campaign, encoded.size)
    return encoded


def make_room(campaign: Campaign, adding: int) -> None:
    """`check_quota`, but deleted pictures give way. Undo can then no longer bring them back."""
    check_site_quota(adding)  # to which one campaign's deleted pictures make no difference
    try:
        check_quota(campaign, adding)
    except Refusal:
        drop_deleted(campaign)
        check_quota(campaign, adding)


@transaction.atomic
def drop_deleted(campaign: Campaign) -> None:
    # The lock of every action, so that no undo is bringing one back meanwhile.
    Campaign.objects.select_for_update().filter(id=campaign.id).first()
    campaign.picture_files.filter(picture=None).only("id").delete()
    forget_usage(campaign)


def new_picture(campaign: Campaign, encoded: Encoded, **fields: object) -> Picture:
    """Store the file, and return its picture for the caller to save."""
    file = PictureFile.objects.create(
        campaign=campaign, small=encoded.small, medium=encoded.medium, full=encoded.full
    )
    return Picture(
        campaign=campaign, file_id=file.id, width=encoded.width, height=encoded.height, **fields
    )
