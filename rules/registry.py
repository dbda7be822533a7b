from rules.fenaria.system import FENARIA
from rules.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {"fenaria": FENARIA}
