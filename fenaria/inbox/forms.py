from campaigns.core.forms import Form, WholeField
from campaigns.journal.forms import LARGEST_ID


class PageForm(Form):
    before = WholeField(min_value=1, max_value=LARGEST_ID, required=False)


class ReadForm(Form):
    up_to = WholeField(min_value=1, max_value=LARGEST_ID)
