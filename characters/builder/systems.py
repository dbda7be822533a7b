from characters.builder.fenaria import FenariaBuildForm
from characters.builder.forms import BuildForm

BUILD_FORMS: dict[str, type[BuildForm]] = {"fenaria": FenariaBuildForm}
