import json

import httpx

from fenaria.discord.delivery import post_what_is_due

ADDRESS = "https://discord.com/api/webhooks/123/s3cret-Token_1"


class MockDiscord:
    """Stands in for the network: nothing leaves the process."""

    def __init__(self):
        self.requests, self.answers = [], []

    def deliver(self, *answers):
        self.answers = list(answers)
        post_what_is_due(httpx.MockTransport(self.answer))

    def answer(self, request):
        self.requests.append(request)
        answer = self.answers.pop(0) if self.answers else httpx.Response(200)
        if isinstance(answer, Exception):
            raise answer
        return answer

    @property
    def contents(self):
        return [json.loads(request.content)["content"] for request in self.requests]
