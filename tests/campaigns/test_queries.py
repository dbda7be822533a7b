from campaigns.models import Member
from campaigns.queries import compiled


@compiled
def seats(campaign_id, name, *, role=""):
    found = Member.objects.select_related("campaign").filter(campaign=campaign_id, name=name)
    return found.filter(role=role) if role else found


def test_a_compiled_query_takes_new_values_and_reads_fresh_rows(table):
    assert [seat.id for seat in seats(table.id, "Ana")] == [table.ana.seat_id]
    assert seats(table.id, "Bia")[0].campaign.name == "Salt Road"
    Member.objects.filter(name="Bia").update(name="' OR 1=1 --")
    assert seats(table.id, "Bia") == []
    assert [seat.id for seat in seats(table.id, "' OR 1=1 --")] == [table.bia.seat_id]


def test_keywords_shape_a_compiled_query(table):
    assert [len(seats(table.id, "Ana", role=role)) for role in ("player", "referee")] == [1, 0]
