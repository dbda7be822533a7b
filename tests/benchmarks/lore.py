"""A world of many pages, each of 2 kB with five mentions."""

from random import Random

from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Kind, Page

SYLLABLES = ("ba", "ri", "so", "fé", "lun", "mar", "te", "qui", "do", "gan", "ve", "ção", "or")


def add_pages(campaign, total):
    """Bring the campaign up to `total` pages, and return a long one that has secrets."""
    random = Random(7)
    words = ["".join(random.choices(SYLLABLES, k=random.randint(1, 4))) for _ in range(5000)]
    subject = campaign.pages.filter(kind=Kind.PERSON, hidden=False).latest("title")
    pages = [Page(campaign=campaign) for _ in range(total - campaign.pages.count())]
    for n, page in enumerate(pages):
        page.title = f"{' '.join(random.choices(words, k=2)).title()} {n}"
        page.kind, page.hidden = Kind.values[n % len(Kind.values)], n % 3 == 0
        page.tags = random.choices(words[:40], k=2)
    for page in (*pages, subject):
        mentions = (
            Ref("page", each.id).stored() for each in random.choices([*pages, subject], k=5)
        )
        page.text = "\n\n".join(f"{' '.join(random.choices(words, k=48))} {m}." for m in mentions)
    Page.objects.bulk_create(pages, batch_size=200)
    subject.save()
    campaign.restamp_world()
    return subject
