from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: str | bytes, content_type: str, name: str, ending: str) -> HttpResponse:
    filename = f"{slugify(name) or 'fenaria'}.{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
