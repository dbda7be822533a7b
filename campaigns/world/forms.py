from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form, ProseField
from campaigns.world.models import LONGEST_TEXT


class PreviewForm(Form):
    text = ProseField(label=_("Text"), max_length=LONGEST_TEXT)
