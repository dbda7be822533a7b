"""Changing the house rules, and telling the characters whom that affects."""

from campaigns.core.versions import check_version
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.events import EventKind
from campaigns.library.cache import library_of
from campaigns.library.selectors.entries import (
    library_for,
)
from campaigns.library.selectors.impact import (
    impact_of_house_rules,
)
from campaigns.library.services.remedies import Remedies, notify_and_remedy
from rules.field_specs import differences, in_a_line
from rules.kinds import BaseHouseRules
from rules.soundness import check_house_rules

HOUSE_RULES_CHANGED = EventKind("library.house_rules", "The house rules were changed")
HOUSE_RULES_AFFECT = EventKind("library.house_rules_affect", "The new house rules affect {name}")


@action(Who.REFEREE)
def set_house_rules(
    act: Act, house_rules: BaseHouseRules, version: str, remedies: Remedies
) -> None:
    campaign = act.campaign
    saved = campaign.house_rules
    changes = differences(saved, house_rules, library_of(campaign))
    check_version(version, saved.to_json(), house_rules.to_json(), lambda: changes)
    if not changes:
        return
    check_house_rules(house_rules, library_for(act.member), campaign.system)
    impacts = impact_of_house_rules(campaign, house_rules)
    campaign.house = house_rules.to_json()
    act.save(campaign)
    act.log_event(HOUSE_RULES_CHANGED(), detail=in_a_line(changes))
    for impact in impacts:
        news = HOUSE_RULES_AFFECT(name=impact.character.title)
        notify_and_remedy(act, impact, news, remedies)
