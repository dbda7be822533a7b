"""A campaign with 2,000 pages of 2 kB, and the jobs that are timed in it."""

from itertools import accumulate, product
from random import Random

from campaigns.table.talk.services import send_message
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Kind, Page, Secret
from tests.benchmarks.wire import Job
from tests.benchmarks.worlds import USUAL, World

PAGES, PAGE_SIZE = 2000, 2000
SYLLABLES = ["ba", "cé", "di", "for", "gu", "lão", "me", "nu", "pri", "ro", "sal", "ta", "vi", "zo"]


class LargeWorld(World):
    """Its words are made up, with accents, and are as unevenly common as a language's."""

    def __init__(self):
        random = Random(7)
        self.words = ["".join(each) for n in (2, 3, 4) for each in product(SYLLABLES, repeat=n)]
        weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))
        super().__init__("fenaria", USUAL)
        pages = [
            Page(
                campaign_id=self.id,
                kind=random.choice(Kind.values),
                title=f"{random.choice(self.words)} {n}".title(),
                hidden=n % 4 == 3,
            )
            for n in range(PAGES)
        ]
        for page in pages:
            words = random.choices(self.words, cum_weights=weights, k=PAGE_SIZE // 4)
            mentions = (Ref("page", each.id).stored() for each in random.sample(pages, 3))
            page.text = " ".join((*mentions, *words))[:PAGE_SIZE]
        Page.objects.bulk_create(pages, batch_size=200)
        Secret.objects.bulk_create(Secret(page=page, text=page.text[-200:]) for page in pages[::10])
        self.page = pages[0]
        self.add_history(0)  # which has the database look at its tables again
        send_message(self.member, "Look")
        self.player.get(self.url("search"), {"q": "a"})  # this process counts the queries

    def search(self, name, words):
        return Job(name, self.player, f"{self.url('search')}?q={words}")

    def jobs(self):
        return [
            Job("Open a page", self.player, self.page.get_absolute_url()),
            self.search("Search, a rare word", "salzota"),
            self.search("Search, a word on every page", "baba"),
            self.search("Search, three beginnings", "bac+lao+pri"),
        ]

    def search_after_a_change(self):
        send_message(self.member, "Look")
        yield self.search("Search, first after a change", "salzota")
