from typing import Any

from django import forms
from pydantic import ValidationError

from campaigns.core.forms import Form, VersionField, WholeField
from campaigns.journal.actions import beyond_limits
from characters.builder.offers import sort_offers
from characters.builder.picks import in_use, read_picks
from characters.builder.shortlists import shortlist
from fenaria.games.fenaria.levels.services import progress_of
from rules.fenaria.advancement import chance, next_point, next_step, thresholds
from rules.fenaria.build import Attributes
from rules.fenaria.sheet import Sheet
from rules.fenaria.values import ATTRIBUTES, DERIVED, TESTED
from rules.messages import percent
from rules.records import MAX_SCORE

DIFFICULTIES = (20, 35, 50)


class LevelUpForm(Form):
    """The points to add to each attribute, and any new picks."""

    version = VersionField()
    fight = WholeField(min_value=0, max_value=MAX_SCORE, required=False)
    body = WholeField(min_value=0, max_value=MAX_SCORE, required=False)
    ego = WholeField(min_value=0, max_value=MAX_SCORE, required=False)
    luck = WholeField(min_value=0, max_value=MAX_SCORE, required=False)
    pick = forms.Field(required=False)

    def __init__(self, data: Any, sheet: Sheet) -> None:
        initial = dict.fromkeys(ATTRIBUTES, 0) | {"version": progress_of(sheet.build)}
        super().__init__(data, initial=initial)
        self.sheet = sheet
        self.step = next_step(sheet)

    def clean(self) -> None:
        points = Attributes(**{key: self.cleaned_data.get(key) or 0 for key in ATTRIBUTES})
        self.step = next_step(self.sheet, points)
        with self.refusals():
            picks = read_picks(self.query, self.step.on_offer(), ())
            try:
                self.step = next_step(self.sheet, points, picks)
            except ValidationError as error:
                raise beyond_limits(error) from error

    def context(self) -> dict[str, Any]:
        step = self.step
        sheets = (step.before, step.after)
        chosen = in_use(self.query)
        extensions = shortlist("extensions", step.on_offer(), self.query, chosen)
        unpicked = next_step(self.sheet, step.spent.points) if step.spent.picks else step
        return {
            "step": step,
            "derived": DERIVED,
            "buys": {key: next_point(step.after, key) for key in ATTRIBUTES},
            "thresholds": thresholds(step.after),
            "extensions": sort_offers(extensions, step.offer, unpicked.offer),
            "difficulties": DIFFICULTIES,
            "odds": {
                test: [
                    [percent(chance(s, test, target)) for s in sheets] for target in DIFFICULTIES
                ]
                for test in TESTED
            },
        }
