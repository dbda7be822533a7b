"""A campaign's name and cover, and archiving it."""

from campaigns.core.emblems import EMBLEMS
from campaigns.core.faces import COLOURS
from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.journal.models import Undo
from rules.field_specs import Difference
from rules.messages import Message

RENAMED = EventKind("people.campaign_renamed", "The campaign {was} is now called {name}")
COVER_CHANGED = EventKind("people.cover_changed", "The campaign has a new cover")
ARCHIVED = EventKind("people.archived", "The campaign was archived")
REOPENED = EventKind("people.reopened", "The campaign was reopened")


@action(Who.REFEREE)
def rename_campaign(act: Act, name: str, version: str) -> None:
    campaign, was = act.campaign, act.campaign.name
    check_version(version, was, name, lambda: [(Message("Name"), was, name)])
    if name != was:
        campaign.name = name
        act.save(campaign)
        act.log_event(RENAMED(was=was, name=name))


@action(Who.REFEREE)
def change_cover(act: Act, pitch: str, emblem: str, colour: str, version: str) -> None:
    campaign, was = act.campaign, act.campaign.cover

    def differences() -> list[Difference]:
        return [
            (Message("Pitch"), was["pitch"], pitch),
            (Message("Emblem"), EMBLEMS.get(was["emblem"], ""), EMBLEMS.get(emblem, "")),
            (Message("Colour"), COLOURS.get(was["colour"], ""), COLOURS.get(colour, "")),
        ]

    new = {"pitch": pitch, "emblem": emblem, "colour": colour}
    check_version(version, was, new, differences)
    if new != was:
        campaign.pitch, campaign.emblem, campaign.colour = pitch, emblem, colour
        act.save(campaign)
        act.log_event(COVER_CHANGED(), detail=pitch)


@action(Who.OWNER, Undo.NOBODY, while_read_only=True)
def set_archived(act: Act, archived: bool) -> None:
    if archived != act.campaign.archived:
        act.campaign.archived = archived
        act.save(act.campaign)
        act.log_event(ARCHIVED() if archived else REOPENED())
