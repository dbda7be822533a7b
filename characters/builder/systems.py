from characters.builder.fenaria import FenariaBuildForm
from characters.builder.forms import BuildForm
from characters.builder.imperial import ImperialBuildForm

BUILD_FORMS: dict[str, type[BuildForm]] = {
    "fenaria": FenariaBuildForm,
    "imperial": ImperialBuildForm,
}
