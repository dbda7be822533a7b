from rules.fenaria.system import FENARIA
from rules.imperial.system import IMPERIAL
from rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {"fenaria": FENARIA, "imperial": IMPERIAL}
