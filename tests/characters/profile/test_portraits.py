from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.core.image_uploads import MOST_BYTES
from characters.profile.models import Portrait
from characters.profile.services.portraits import thumbnail_of_upload
from rules.messages import Refusal
from tests.characters.profile.pictures import picture

ORIENTATION, CAMERA = 0x0112, 0x0110


def upload(table, character, content, **crop):
    page = table.ana.get(table.url("manage", character))
    return page.press("Use this picture", picture=SimpleUploadedFile("me.jpg", content), **crop)


def test_a_portrait_is_shown_to_the_table_replaced_removed_and_brought_back(either):
    hero = either.hero
    first = upload(either, hero, picture()).select_one(".face img")["src"]
    assert either.spectator.get(first).response["Content-Type"] == "image/webp"
    page = upload(either, hero, picture(colour="red"))
    assert (either.bia.get(first).status, Portrait.objects.count()) == (404, 1)

    assert not page.press("Remove").select(".face img")
    sheet = either.ana.get(either.url("sheet", hero)).press("Undo")
    assert either.bia.get(sheet.select_one(".face img")["src"]).status == 200


@pytest.mark.parametrize(("kind", "width"), [("JPEG", 6000), ("PNG", 2400), ("AVIF", 400)])
def test_a_photo_comes_out_small_upright_and_without_its_metadata(kind, width):
    sideways = Image.new("RGB", (width, width * 3 // 4), "blue")
    sideways.paste("red", (0, 0, width // 2, sideways.height))
    exif, file = Image.Exif(), BytesIO()
    exif[ORIENTATION], exif[CAMERA] = 6, "Ana's phone"
    sideways.save(file, kind, exif=exif)

    image = thumbnail_of_upload(file.getvalue())
    result = Image.open(BytesIO(image))
    assert (result.size, len(image) < 30_000, b"phone" in image) == ((320, 320), True, False)
    assert result.getpixel((310, 10))[0] > 200 > result.getpixel((10, 310))[0]


def test_an_iphones_heic_comes_out_upright_and_without_its_metadata(prepared):
    photo = Path(__file__).with_name("sideways.heic").read_bytes()  # red above blue, once turned
    address = upload(prepared, prepared.brisa, photo).select_one(".face img")["src"]
    image = prepared.bia.get(address).response.content
    result = Image.open(BytesIO(image))
    assert (b"phone" in photo, b"phone" in image) == (True, False)
    assert result.getpixel((310, 10))[0] > 200 > result.getpixel((10, 310))[0]


def test_a_sixteen_bit_scan_keeps_its_greys():
    result = Image.open(BytesIO(thumbnail_of_upload(picture((40, 40), "PNG", "I;16", 2**15))))
    assert 120 < result.getpixel((5, 5))[0] < 136


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "RGBA"), ("PNG", "1"), ("GIF", "P"), ("JPEG", "CMYK"), ("WEBP", "RGB")],
)
def test_ordinary_pictures_of_any_shape_are_accepted(kind, mode):
    assert Image.open(BytesIO(thumbnail_of_upload(picture((1, 40), kind, mode, 1)))).size == (
        320,
        320,
    )


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (lambda: picture()[:900], "not a picture"),
        (lambda: picture(kind="TIFF"), "not a picture"),
        (lambda: picture() + bytes(MOST_BYTES), "at most 10 MB"),
        (lambda: picture((8000, 7000), "PNG", "1", 0), "at most 52 megapixels"),
    ],
)
def test_what_is_not_a_reasonable_picture_is_refused(make, reason):
    with pytest.raises(Refusal, match=reason):
        thumbnail_of_upload(make())


def test_pressing_the_button_with_no_file_says_to_choose_one(prepared):
    page = prepared.ana.get(prepared.url("manage", prepared.brisa))
    assert "Choose a picture first." in page.press("Use this picture")


@pytest.mark.parametrize(
    ("crop", "colour"),
    [
        ({"across": 0, "down": 0, "zoom": 300}, (255, 0, 0)),
        ({"across": 100, "down": 0, "zoom": 300}, (0, 255, 0)),
        ({"across": 100, "down": 100, "zoom": 300}, (0, 0, 255)),
    ],
)
def test_only_the_chosen_part_of_a_picture_is_kept(prepared, crop, colour):
    quarters, file = Image.new("RGB", (1200, 800), "blue"), BytesIO()
    quarters.paste("red", (0, 0, 600, 400))
    quarters.paste("lime", (600, 0, 1200, 400))
    quarters.save(file, "JPEG")
    page = upload(prepared, prepared.brisa, file.getvalue(), **crop)
    kept = prepared.bia.get(page.select_one(".face img")["src"]).response.content
    for band, wanted in zip(Image.open(BytesIO(kept)).getextrema(), colour, strict=True):
        assert band == pytest.approx((wanted, wanted), abs=12)


def test_a_crop_out_of_range_is_explained(prepared):
    page = upload(prepared, prepared.brisa, picture(), zoom=0)
    assert (page.status, "Zoom" in page, Portrait.objects.count()) == (422, True, 0)
