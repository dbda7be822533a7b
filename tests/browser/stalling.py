"""Holding a request up, so that a test can act while it is on its way."""


def stall(page, address, act):
    """The request that `act` makes, which goes no further until it is told to."""
    stalled = []
    page.route(address, lambda route: stalled.append(route), times=1)
    with page.expect_request(address):
        act()
    while not stalled:
        page.wait_for_timeout(10)
    return stalled[0]
