from campaigns.table.tv.services import open_tv
from tests.access import profile

ROUTES = {
    "tv": "anyone",
    "tv_code": "anyone",
    "tv_portrait": "anyone",
    "tv_stream": "anyone",
    "tv_link": "referee",
    "revoke_tv": "referee",
}


def ids(table):
    return profile.ids(table) | demo_ids(table)


def demo_ids(demo):
    referee = demo.referee.member
    open_tv(referee)
    return {"tv_key": referee.campaign.tv_link.key}
