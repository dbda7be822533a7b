"""Importing a vault: its pictures are stored first, and the rest is one action."""

from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES
from campaigns.journal.events import EventKind
from campaigns.journal.inserting import NewRows
from campaigns.models import Member
from campaigns.world.mentions.syntax import Ref, rewrite
from campaigns.world.models import Page, Secret, Step
from campaigns.world.pictures.models import Picture, PictureFile
from campaigns.world.pictures.resizing import Encoded
from campaigns.world.pictures.services.storing import encode, make_room, new_picture
from fenaria.transfer.files.packed import Packed
from fenaria.transfer.obsidian.plan import VaultPlan, picture_title
from rules.messages import Message, Plural, Refusal

IMPORTED = EventKind("world.imported", "Notes were imported: {pages}, {pictures}")
CHANGED = Message("The world changed meanwhile, so nothing was imported. Try again.")
BYTES_A_ROW = 500


def import_vault(member: Member, plan: VaultPlan) -> list[str]:
    """Returns the paths of the pictures that could not be read, and were left out."""
    if obstacle := plan.obstacle:
        raise Refusal(obstacle)
    encoded, unreadable = Packed(compress=False), []
    for path in plan.pictures:
        content = plan.vault.picture(path)
        try:
            encoded.extend([(path, encode(content, exported=True))])
        except Refusal:
            unreadable.append(path)
    if unreadable:
        _leave_out(plan, {plan.pictures[path]: picture_title(path) for path in unreadable})
    texts: list[Page | Secret | Step] = [*plan.pages, *plan.secrets, *plan.steps]
    in_journal_too = 2 * sum(len(row.text) + BYTES_A_ROW for row in texts)
    make_room(member.campaign, encoded.size + in_journal_too)

    pictures: list[Picture] = []
    try:
        pictures.extend(_store(plan, path, each) for path, each in encoded)
        rows = (Picture, pictures), (Page, plan.pages), (Secret, plan.secrets), (Step, plan.steps)
        _add(member, plan, pictures, [NewRows(*each) for each in rows])
    finally:  # after a refusal, or a repeated tap
        files = PictureFile.objects.filter(id__in=[each.file_id for each in pictures])
        files.filter(picture=None).only("id").delete()
    return unreadable


def _leave_out(plan: VaultPlan, titles: dict[str, str]) -> None:
    def written(ref: Ref, words: str) -> str:
        return words or titles[ref.id] if ref.id in titles else ref.stored(words)

    texts: list[Page | Secret] = [*plan.pages, *plan.secrets]
    for row in texts:
        row.text = rewrite(row.text, written)
    for page in plan.pages:
        page.picture_id = None if page.picture_id in titles else page.picture_id


def _store(plan: VaultPlan, path: str, encoded: Encoded) -> Picture:
    return new_picture(plan.campaign, encoded, id=plan.pictures[path], title=picture_title(path))


@action(Who.REFEREE)
def _add(act: Act, plan: VaultPlan, pictures: list[Picture], prepared: list[NewRows]) -> None:
    files = act.campaign.picture_files.filter(id__in=[each.file_id for each in pictures])
    if plan.obstacle or not plan.is_current() or files.count() < len(pictures):
        raise Refusal(plan.obstacle or CHANGED)
    for rows in prepared:
        rows.add(act)
    if act.changes:
        sentence = IMPORTED(
            pages=Plural("{n} page", "{n} pages", len(plan.pages)),
            pictures=Plural("{n} picture", "{n} pictures", len(pictures)),
        )
        act.log_event(sentence, audience=REFEREES)
