from campaigns.table.tv.services import open_tv


def tv_address(table):
    open_tv(table.referee.member)
    return table.campaign.tv_link.get_absolute_url()
