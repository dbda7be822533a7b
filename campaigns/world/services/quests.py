"""A quest's steps, its state, and paying its reward. A tap on a step returns its quest's id."""

from campaigns.core.versions import check_version, version_of
from campaigns.core.wording import dotted, render_message
from campaigns.journal.actions import Act, Who, action
from campaigns.journal.audiences import REFEREES, Audience
from campaigns.journal.events import EventKind
from campaigns.sessions.ledger.services import add_adjustment
from campaigns.world.mentions.reading import editable, plain
from campaigns.world.models import LONGEST_STEP, MOST_STEPS, Page, QuestState, Step
from campaigns.world.rewards import Reward
from campaigns.world.selectors import editable_step, quest_for, steps_of
from campaigns.world.services.mentions import store_mentions
from characters.gear.selectors import STASH
from characters.gear.services.items import add_one_off, grant_item
from characters.gear.services.money import grant_money
from characters.models import Status
from characters.selectors import sheets_of
from rules.messages import Message, Refusal

STEPS_CHANGED = EventKind("world.steps_changed", "The steps of {title} changed")
STEP_DONE = EventKind("world.step_done", "{title}: a step is done")
STATES = {
    QuestState.OPEN: EventKind("world.quest_reopened", "{title} is under way again"),
    QuestState.DONE: EventKind("world.quest_done", "{title} was completed"),
    QuestState.FAILED: EventKind("world.quest_failed", "{title} ended in failure"),
}
REWARD_SET = EventKind("world.reward_set", "The reward for {title} changed")
REWARD_PAID = EventKind("world.reward_paid", "The reward for {title} was paid")

ALREADY_PAID = Message("This reward has been paid already.")


@action(Who.PLAYER)
def add_step(act: Act, page_id: str, typed: str, *, hidden: bool = False) -> str:
    page = quest_for(act.member, page_id)
    if page.steps.count() >= MOST_STEPS:
        raise Refusal(Message("A quest has at most {n} steps.", n=MOST_STEPS))
    step = Step(page=page, hidden=hidden and act.member.is_referee)
    step.text = store_mentions(act, typed, audience=page.audience, longest=LONGEST_STEP)
    act.save(step)
    _log_change(act, step, _audience(step))
    return step.id


@action(Who.PLAYER)
def edit_step(act: Act, step_id: str, typed: str, version: str, *, hidden: bool = False) -> None:
    step = editable_step(act.member, step_id)
    stored, knew = [step.text, step.hidden], _audience(step)
    saved = editable(step.text, act.member)
    step.text = store_mentions(act, typed, step.text, audience=knew, longest=LONGEST_STEP)
    step.hidden = hidden and act.member.is_referee
    new = [step.text, step.hidden]
    check_version(version, stored, new, lambda: [(Message("Step"), saved, typed)])
    if new != stored:
        act.save(step)
        _log_change(act, step, knew | _audience(step))


@action(Who.REFEREE)
def reveal_step(act: Act, step_id: str) -> str:
    step = editable_step(act.member, step_id)
    if step.hidden:
        step.hidden = False
        act.save(step)
        _log_change(act, step, _audience(step))
    return step.page_id


@action(Who.PLAYER)
def tick_step(act: Act, step_id: str, done: bool) -> str:
    step = editable_step(act.member, step_id)
    if step.done == done:
        return step.page_id
    step.done, page = done, step.page
    act.save(step)
    if done:
        detail = plain(step.text, act.campaign)
        sentence = STEP_DONE(title=page.title)
        act.log_event(sentence, subject=page.id, detail=detail, audience=_audience(step))
    else:
        _log_change(act, step, _audience(step))
    return step.page_id


@action(Who.PLAYER)
def move_step_up(act: Act, step_id: str) -> str:
    step = editable_step(act.member, step_id)
    earlier = [each for each in steps_of(step.page, act.member) if each.created < step.created]
    if earlier:
        above = earlier[-1]
        step.created, above.created = above.created, step.created
        act.save(step)
        act.save(above)
        _log_change(act, step, REFEREES if above.hidden else _audience(step))
    return step.page_id


@action(Who.PLAYER)
def delete_step(act: Act, step_id: str) -> str:
    step = editable_step(act.member, step_id)
    act.delete(step)
    _log_change(act, step, _audience(step))
    return step.page_id


def _audience(step: Step) -> Audience:
    return REFEREES if step.hidden else step.page.audience


def _log_change(act: Act, step: Step, audience: Audience) -> None:
    act.log_event(STEPS_CHANGED(title=step.page.title), subject=step.page_id, audience=audience)


@action(Who.PLAYER)
def set_quest_state(act: Act, page_id: str, state: QuestState) -> None:
    _set_state(act, quest_for(act.member, page_id), state)


def _set_state(act: Act, page: Page, state: QuestState) -> None:
    if page.state != state:
        page.state = state.value
        act.save(page)
        act.log_event(STATES[state](title=page.title), subject=page.id, audience=page.audience)


@action(Who.REFEREE)
def set_reward(act: Act, page_id: str, reward: Reward, version: str) -> None:
    page = quest_for(act.member, page_id)
    stored = Reward.of(page)
    if stored.stored == reward.stored:
        return
    if page.paid:
        raise Refusal(ALREADY_PAID)
    was, now = (dotted(each.parts(act.member)) for each in (stored, reward))
    check_version(version, stored.stored, reward.stored, lambda: [(Message("Reward"), was, now)])
    page.reward_xp, page.reward_money, page.reward_items, page.reward_shown = reward
    act.save(page)
    audience = page.audience if stored.shown or reward.shown else REFEREES
    act.log_event(REWARD_SET(title=page.title), subject=page.id, audience=audience)


@action(Who.REFEREE)
def pay_reward(act: Act, page_id: str, character_ids: list[str], version: str) -> None:
    """XP through the ledger, and the rest into the stash. It completes an open quest."""
    page = quest_for(act.member, page_id)
    reward = Reward.of(page)
    if page.paid:
        raise Refusal(ALREADY_PAID)
    if version != version_of(reward.stored):
        raise Refusal(Message("The reward has changed. Look at it again before you pay."))
    if not reward.parts(act.member):
        raise Refusal(Message("This quest has no reward yet."))
    party = [each for each in sheets_of(act.campaign, Status.ACTIVE) if each.id in character_ids]
    if reward.xp and (not party or len(party) != len(set(character_ids))):
        raise Refusal(Message("Choose from the characters who are in the party now."), "among")

    page.paid = True
    act.save(page)
    act.log_event(REWARD_PAID(title=page.title), subject=page.id, audience=page.audience)
    if page.state == QuestState.OPEN:
        _set_state(act, page, QuestState.DONE)
    # The whole table reads the ledger and the stash's history.
    reason = render_message(Message("A quest's reward")) if page.hidden else page.title
    with act.batch():
        for character in party if reward.xp else ():
            add_adjustment(act, character, reward.xp, reason)
    if reward.money:
        grant_money(act, STASH, reward.money, reason)
    for thing in reward.things:
        if thing["entry"]:
            grant_item(act, STASH, thing["entry"], thing["quantity"])
        else:
            add_one_off(act, STASH, thing["name"], quantity=thing["quantity"])
