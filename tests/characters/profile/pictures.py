from io import BytesIO

from PIL import Image


def picture(size=(600, 900), kind="JPEG", mode="RGB", colour="teal", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    return file.getvalue()
