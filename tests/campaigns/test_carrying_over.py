"""What an action amends, in place of a new query, is what that query would have found."""

from random import Random

import pytest

from campaigns import shared_reads
from campaigns.journal.actions import Act
from campaigns.journal.selectors import _latest_rows
from campaigns.rows import Row
from campaigns.sessions.ledger.services import adjust_xp
from campaigns.table.services.moves import hurt
from fenaria.games.fenaria.rolls.services import roll_test
from rules.fenaria.attempts import Terms
from tests import crawl
from tests.games import SYSTEMS
from tests.proof.planted import Planted
from tests.queries import sql_sent

BLANKS = {"amount": "2", "xp": "9", "name": "Rope", "reason": "Why not", "difficulty": "4"}
BLANKS |= {"text": "A note", "value": "body"}
SELECTORS = [_latest_rows, *(each._originals for each in shared_reads._row_selectors)]


def comparable(row):
    if not isinstance(row, Row):
        return row
    assert row.loaded == row.columns()
    sheet = vars(row).get("sheet")
    kept = sheet and (sheet.build, sheet.state, sheet.xp)
    return {name: getattr(row, name) for name in row.columns()}, vars(row).get("xp"), kept


def check_kept(campaign):
    """How many results were kept."""
    kept = [(e, *item) for e in SELECTORS for item in e._reads_of(campaign).found.items()]
    for selector, arguments, rows in kept:
        stored = selector.read(campaign, *arguments)
        assert list(map(comparable, rows)) == list(map(comparable, stored)), selector.read
    return len(kept)


@pytest.mark.parametrize("system", SYSTEMS)
def test_what_is_kept_through_random_play_is_what_is_stored(transactional_db, system):
    table, random = Planted(system), Random(1)
    pages = [table.url("table"), table.url("sheet", table.hero), table.url("party")]
    pressed, compared = set(), 0
    for turn in range(30):
        who = random.choice([table.referee, table.ana])
        offered = [e for page in pages for e in crawl.buttons(who.get(page))]
        offered = [e for e in offered if e[2].startswith(table.url("party"))]
        route, _, address, values = random.choice([e for e in offered if e[0] not in pressed])
        pressed = pressed | {route} if turn % 15 else set()
        values |= {name: text for name, text in BLANKS.items() if values.get(name, [""]) == [""]}
        stamp = table.campaign.stamp
        assert who.post(address, values).status < 500
        compared += check_kept(table.campaign) > 0 and table.campaign.stamp != stamp
    assert compared >= 10, "Too few of the taps changed anything"


def test_after_play_and_xp_the_pages_read_neither_history_nor_sheets(transactional_db, prepared):
    referee, brisa = prepared.referee.member, prepared.brisa.id
    pages = [prepared.url("sheet", brisa), prepared.url("table")]
    for page in pages:
        prepared.ana.get(page)
    for secret in (False, True, False):
        roll_test(referee, [brisa, prepared.ilse.id], Terms(value="ego"), secret=secret)
    hurt(prepared.ana.member, brisa, 2)
    hurt(prepared.ana.member, brisa, 1)
    adjust_xp(referee, brisa, 3, "Well played")
    assert check_kept(prepared.campaign) >= 5
    with sql_sent() as sent:
        assert "Well played" in prepared.ana.get(pages[0])
    assert not [sql for sql in sent if "journal_event" in sql or "advancement_award" in sql]


def test_an_action_that_fails_at_its_end_leaves_nothing_behind(
    transactional_db, prepared, monkeypatch
):
    sheet, carry_over = prepared.url("sheet", prepared.brisa), Act.carry_over
    prepared.ana.get(sheet)
    monkeypatch.setattr(Act, "carry_over", lambda *given: (carry_over(*given), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        adjust_xp(prepared.referee.member, prepared.brisa.id, 7, "Lost")
    monkeypatch.undo()
    adjust_xp(prepared.referee.member, prepared.brisa.id, 1, "Kept")
    assert check_kept(prepared.campaign)
    assert "Lost" not in prepared.ana.get(sheet)
