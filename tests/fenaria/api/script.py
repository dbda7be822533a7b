from django.test import Client
from django.urls import reverse


class Script:
    """Somebody's program, holding a token that they made on the tokens page."""

    def __init__(self, person, **options):
        self.page = person.get(reverse("api_tokens")).press("Make a token", name="Bot", **options)
        self.secret = self.page.part("#secret")
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, address):
        return self.client.get(address)

    def post(self, address, body, key="one"):
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(address, body, content_type="application/json", headers=headers)
