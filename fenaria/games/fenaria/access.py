from campaigns import access
from campaigns.table.access import only_in
from rules.fenaria.system import FENARIA

player = only_in(FENARIA, access.player)
referee = only_in(FENARIA, access.referee)
