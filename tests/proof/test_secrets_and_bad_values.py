"""Every route: searched for secrets, given bad values, and repeated. `PROOF=full` is full size."""

import pytest

from tests.games import SYSTEMS
from tests.proof.calls import FULL
from tests.proof.planted import Planted
from tests.proof.repeating import Repeats
from tests.proof.searching import Search
from tests.proof.spoiling import Trial
from tests.proof.walk import Walk

PROOFS = {"secrets": [Search], "bad values": [Trial], "repeats": [Repeats]}
# Quickly, the proofs share one walk, which is most of their work.
KINDS = PROOFS if FULL else {"all": [Search, Trial, Repeats]}


@pytest.mark.long
@pytest.mark.usefixtures("unhurried", "reads_are_shared")
@pytest.mark.parametrize("kinds", KINDS.values(), ids=KINDS)
def test_no_request_tells_a_secret_breaks_a_page_lands_twice_or_strays(kinds):
    # A field gets its bad values once, whoever's form it is in.
    walk, faults = Walk(thorough=FULL and kinds != [Trial], hasty=not FULL), []
    for system in SYSTEMS:
        table = Planted(system)
        proofs = [kind(table, walk) for kind in kinds]
        walk.through(table, proofs)
        for proof in proofs:
            proof.finish()
            print(f"{system}: {type(proof).__name__} made {proof.calls} calls")
            faults += [str(proof.faults)] if proof.faults else []
    assert not faults, "\n".join(faults)
    missed = sorted(walk.missed())
    assert not missed, f"The walk found no valid request for {missed}: see `unlinked` and `LEAD_ON`"
