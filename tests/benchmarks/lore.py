"""A world of many pages, each of 2 kB with five mentions, and a year's talk."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from campaigns.journal.audiences import whispered
from campaigns.table.talk.models import ChatMessage
from campaigns.world.mentions.syntax import Ref
from campaigns.world.models import Kind, Page

SYLLABLES = ("ba", "ri", "so", "fé", "lun", "mar", "te", "qui", "do", "gan", "ve", "ção", "or")


def vocabulary(random):
    return ["".join(random.choices(SYLLABLES, k=random.randint(1, 4))) for _ in range(5000)]


def add_pages(campaign, total):
    """Bring the campaign up to `total` pages, and return a long one that has secrets."""
    random = Random(7)
    words = vocabulary(random)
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


def add_messages(author, total):
    """One in ten is a whisper, and one in twenty mentions a page."""
    random, campaign, messages = Random(8), author.campaign, []
    words, page_ids = vocabulary(random), list(campaign.pages.values_list("id", flat=True))
    seats = list(campaign.members.values_list("id", flat=True))
    for n in range(total):
        message = ChatMessage(campaign=campaign, author=author, author_name=author.name)
        message.at = timezone.now() - timedelta(days=30 + 365 * n / total)
        message.text = " ".join(random.choices(words, k=12))
        if n % 10 == 0:
            message.address_to(whispered(author.id, random.choice(seats)))
        if n % 20 == 1:
            message.text += f" {Ref('page', random.choice(page_ids)).stored()}"
        messages.append(message)
    ChatMessage.objects.bulk_create(messages, batch_size=500)
    campaign.restamp()
