"""Who has what, in a form that a test can compare at a glance."""

from characters.gear.selectors import holder_of


def belongings(table, holder):
    return holder_of(table.campaign, getattr(holder, "id", holder)).belongings


def purse(table, holder):
    return f"{belongings(table, holder).money:.2f}"


def things(table, holder):
    return [str(item.counted(table.library)) for item in belongings(table, holder).items]


def house_rule(table, **rules):
    campaign = table.campaign
    campaign.house = rules
    campaign.save()
