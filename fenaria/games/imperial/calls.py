"""What pages show of a called check: everyone's odds, the prompts, and the results."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from campaigns.core.wording import name_key, render_message
from campaigns.table.cards import may_play
from campaigns.table.models import Roll, Stage
from campaigns.table.prompts import ROLL, Button, Prompt, sent_for
from campaigns.table.results import TONES, Die, Result
from campaigns.table.setups import previewed, toggles
from campaigns.table.sides import Chances, chances_of, rollers_of, tests_at, winning_odds
from fenaria.games.imperial.forms.attempts import DIFFICULTIES
from fenaria.games.imperial.forms.calls import CallForm
from fenaria.games.imperial.scene import Scene
from fenaria.games.imperial.services.calls import both_sides
from fenaria.games.imperial.services.checks import figures_of
from rules.imperial.checks import Call, Check, SkillRoll
from rules.imperial.contests import remarks_on
from rules.imperial.table import asked
from rules.imperial.values import ATTRIBUTES
from rules.messages import Message, Refusal, Text, percent
from rules.table.actors import Actor
from rules.table.opposed import Spread
from rules.table.uses import Thrown


def referee_tools(request: HttpRequest, scene: Scene) -> dict[str, Any]:
    form, label = CallForm(previewed(request, "imperial_call")), scene.library.revealed.label
    skills = ((key, render_message(label(key))) for key in tests_at(scene))
    secret = (row for row in reversed(scene.rolls) if row.secret and not row.group)
    return {
        "call": form,
        "skills": sorted(skills, key=lambda each: name_key(each[1])),
        "attributes": ATTRIBUTES,
        "difficulties": DIFFICULTIES,
        "chances": chances(scene, form),
        "secret_rolls": [
            result_of(scene, row, actor) for row in secret if (actor := scene.fighters.get(row.who))
        ],
    }


def chances(scene: Scene, form: CallForm) -> Chances:
    """Everyone's dice, and their odds of passing or of beating all who oppose them."""
    call = form.call()
    first: list[Actor] = []
    against: list[Actor] = []
    spreads: list[Spread] = []
    try:
        first, against = rollers_of(scene, *form.sides(scene.member.campaign))
        if call:
            call, theirs = both_sides(
                call, form.cleaned_data["against_skill"], opposed=bool(against)
            )
            spreads = [scene.table.check_for(each, theirs).spread() for each in against]
    except Refusal:  # it is given when the check is set
        call = None
    if call and call.skill not in tests_at(scene):
        call = None

    def odds(actor: Actor) -> list[Text]:
        if call is None or actor in against:
            return []
        check = scene.table.check_for(actor, call)
        if not against:
            return chance_in_words(check)
        return [str(check.dice), winning_odds(check.spread(), spreads, wins_ties=False)]

    return chances_of(scene, first, odds)


def chance_in_words(check: Check) -> list[Text]:
    """An opposed check's odds would give the other side's dice away."""
    if check.opposed:
        return [str(check.dice), Message("The most successes win")]
    return [str(check.dice), Message("{chance} to pass", chance=percent(check.odds()["success"]))]


def prompts(request: HttpRequest, scene: Scene) -> Iterator[Prompt]:
    for row in scene.rolls:
        if row.stage == Stage.CALLED and (actor := scene.fighters.get(row.who)):
            yield _prompt(request, scene, row, actor)


def _prompt(request: HttpRequest, scene: Scene, row: Roll, actor: Actor) -> Prompt:
    call, here = Call.model_validate(row.definition), [scene.member.campaign_id, row.id]
    title = Message("{name}: {reason}", name=scene.name(actor), reason=scene.describe(call))
    prompt = Prompt(f"call-{row.id}", actor.id, scene.face(actor), title)
    plays, sent = may_play(scene, actor), sent_for(request, prompt.id)
    withdraw = Button(Message("Withdraw"), reverse("withdraw_call", args=here), look="quiet")
    buttons = [withdraw] if plays and scene.member.is_referee else []
    if not figures_of(actor).attribute_for(call.skill):  # the library has changed since
        return prompt._replace(buttons=buttons)
    on = scene.permitted(actor, sent.getlist("switch"))
    check, switches = scene.table.preview_check(actor, **asked(call, switches=on))
    remarks = remarks_on(actor.bearer, call.skill, call.attribute, -call.penalty)
    prompt = prompt._replace(details=[*chance_in_words(check), *remarks])
    if not plays:
        return prompt
    return prompt._replace(
        buttons=[Button(ROLL, reverse("imperial_answer", args=here), look="go"), *buttons],
        switches=toggles(scene, switches, on, actor),
        dice=[Thrown("", check.dice.number, check.dice.sides)],
        sent=sent,
    )


def latest_check(scene: Scene, actor: Actor) -> Result | None:
    rolled = [row for row in scene.rolls if row.who == actor.id and row.stage == Stage.ROLLED]
    return result_of(scene, rolled[-1], actor) if rolled else None


def result_of(scene: Scene, row: Roll, actor: Actor) -> Result:
    reading, buttons = scene.reading(row), []
    if row.secret and not row.group and may_play(scene, actor):
        address = reverse("imperial_reveal", args=[scene.member.campaign_id, row.id])
        buttons.append(Button(Message("Reveal"), address))
    return Result(
        id=f"check-{row.id}",
        eyebrow=scene.name(actor),
        title=reading.tested,
        dice=[Die(*each) for each in reading.dice],
        verdict=reading.verdict,
        tone=TONES.get(reading.outcome, ""),
        working=SkillRoll.model_validate(row.definition).roll.working(),
        buttons=buttons,
        secret=row.secret,
        group=row.group,
    )
