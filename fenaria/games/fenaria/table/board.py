"""The table as one member may see it. Templates get only what this module returns."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any, NamedTuple

from django.http import QueryDict

from campaigns.core.faces import entry_emblem
from campaigns.table.cards import Card, ShownOffer, card_of, may_play, shown_offer
from campaigns.table.forms import UseForm
from campaigns.table.quick_uses import QuickUse, quick_uses
from campaigns.table.scene import AnyScene
from campaigns.table.setups import (
    Setup,
    Target,
    Toggle,
    chosen_targets,
    main_targets,
    set_up,
    shown_targets,
    toggles,
)
from fenaria.games.fenaria.rolls.cards import invented_tests, switches_of
from fenaria.games.fenaria.scene import Scene
from rules.fenaria.fighters import RESTRAINTS, Arm, Fighter
from rules.fenaria.harm import STANDINGS
from rules.fenaria.state import Standing
from rules.fenaria.table_attacks import FenariaChoices
from rules.fenaria.values import LABELS, TESTED
from rules.messages import Message, Text, percent
from rules.npcs import Seen


class Stats(NamedTuple):
    movement: int
    attack: int
    defense: int
    vitality: int
    damage: int
    cycle: int
    body: int
    ego: int
    luck: int


class Controls(NamedTuple):
    """What a referee's line offers."""

    seen: Seen
    restraint: str
    may_move_up: bool
    may_cut_in: bool
    notes: str
    uses: list[QuickUse]


class Line:
    """Somebody at the table. Its numbers are worked out only if its markup is not kept."""

    controls: Controls | None = None

    def __init__(self, scene: Scene, fighter: Fighter, *, with_offers: bool = False) -> None:
        self._scene, self._fighter, self._with_offers = scene, fighter, with_offers
        self.is_npc = fighter.is_npc
        self.owner = fighter.owner.id if fighter.owner else ""  # a companion's
        # In the order. A mount shares its owner's.
        self.has_a_place = fighter.takes_turns and scene.in_fight(fighter)
        self.acting = scene.fight is not None and fighter is scene.fight.acting
        self.standing: Standing = fighter.wounds.standing

    @property
    def kept_with(self) -> Any:
        """The sheet from which all but its `version` follows. In a fight, controls never last."""
        scene, owner = self._scene, self._fighter.owner or self._fighter
        character = scene.character_of(owner)
        lasts = owner.vitals is owner.loaded and not (self.controls and scene.fight)
        return character.sheet if character and lasts else None

    @property
    def version(self) -> Hashable:
        scene, fighter = self._scene, self._fighter
        uses = self.controls.uses if self.controls else ()
        return (
            *(fighter.id, scene.name(fighter), scene.face(fighter), fighter.is_away),
            *(self.has_a_place, self.acting, *self.tags),
            *((each.offer.key, each.offer.refusal, each.has_more, *each.targets) for each in uses),
        )

    @property
    def looks(self) -> Hashable:
        """All that is seen of it while it is closed."""
        card = self.card
        return (
            *(card.id, card.name, card.face, card.away, self.is_npc, self.owner, self.acting),
            *(self.stats, self.standing, tuple(self.tags), tuple(card.resources)),
            *((each.entry.key, *each.left) for each in card.conditions),
        )

    @cached_property
    def card(self) -> Card:
        return card_of(self._scene, self._fighter, with_offers=self._with_offers)

    @cached_property
    def tags(self) -> list[Text]:
        fighter, fight = self._fighter, self._scene.fight
        tags: list[Text] = [] if fighter.up else [STANDINGS[self.standing]]
        if fighter.stance.restraint != "free":
            tags.append(RESTRAINTS[fighter.stance.restraint])
        if fight and fight.is_ready(fighter):
            tags.append(Message("ready to counter"))
        return tags

    @cached_property
    def stats(self) -> Stats | None:
        return _stats(self._fighter) if self._scene.knows(self._fighter) else None

    @cached_property
    def tests(self) -> list[tuple[str, Text, int]]:
        """At a tap, with their scores. A player rolls a character's own from its tiles."""
        scene, fighter = self._scene, self._fighter
        if not (may_play(scene, fighter) and (scene.member.is_referee or fighter.owner)):
            return []
        book = [(key, LABELS[key], fighter.bearer[key]) for key in TESTED]
        return [*book, *invented_tests(scene, fighter)]

    @cached_property
    def switches(self) -> list[Toggle]:
        """For those tests, if it is a companion, which has no tray."""
        keys = [key for key, *_ in self.tests if self.owner]
        found = (each for key in keys for each in switches_of(self._scene, self._fighter, key, ()))
        return list({each.key: each for each in found}.values())


class WeaponChoice(NamedTuple):
    """A weapon to attack with. The wielded one has no key."""

    key: str
    title: Text
    emblem: str
    attack: int
    inverted: bool
    chosen: bool


class Attack(NamedTuple):
    weapons: list[WeaponChoice]
    targets: list[Target]
    switches: list[Toggle]
    price: list[Text]
    refusal: Text


class Move(NamedTuple):
    """The choices of whoever is acting: an attack, or else the action that is set up."""

    attack_number: int
    attacks: int
    offers: list[ShownOffer]
    attack: Attack
    setup: Setup | None
    sent: QueryDict


def lines(scene: Scene, opened: str) -> tuple[list[Line], list[Line]]:
    """Those in the fight, in order, and those outside it."""
    fight = scene.fight
    tied = fight.tied_above() if fight else {}

    def with_controls(fighter: Fighter) -> Line:
        line = Line(scene, fighter)
        if not scene.member.is_referee:
            return line
        line.controls = Controls(
            seen=scene.seen(fighter),
            restraint=fighter.stance.restraint,
            may_move_up=fighter in tied,
            may_cut_in=bool(fight and fighter.id in fight.fighters and fight.may_cut_in(fighter)),
            notes=fighter.npc.notes if fighter.is_npc else "",
            uses=quick_uses(scene, fighter, opened),
        )
        return line

    fighting = [e for each in (fight.order() if fight else ()) for e in each.with_mounts]
    others = [e for e in scene.fighters.values() if scene.sees(e) and not scene.in_fight(e)]
    others.sort(key=lambda each: each.is_away)
    return list(map(with_controls, fighting)), list(map(with_controls, others))


def _stats(fighter: Fighter) -> Stats:
    attack, damage = fighter.numbers.arms[0].attack, fighter.wounds.damage
    numbers = (fighter.movement, attack, fighter.defense, fighter.vitality, damage, fighter.cycle)
    return Stats(*numbers, *(fighter.bearer[key] for key in ("body", "ego", "luck")))


def move(scene: Scene, sent: QueryDict) -> Move | None:
    fight = scene.fight
    if fight is None or fight.acting is None or fight.waiting or not scene.commands(fight.acting):
        return None
    actor, sent = fight.acting, sent if sent.get("turn") == scene.moment else QueryDict()
    offers = [each for each in scene.offers(actor) if not each.rolls_again]
    chosen = next((each for each in offers if each.key == sent.get("action")), None)
    if sent.get("set_up_for", "") != sent.get("action", ""):
        sent = _without_stale_target(scene, actor, sent, hostile=chosen is None or chosen.hostile)
    return Move(
        attack_number=fight.attacks + 1,
        attacks=actor.attacks_per_turn,
        offers=[shown_offer(scene, each) for each in offers],
        attack=_attack(scene, actor, QueryDict() if chosen else sent),
        setup=chosen and set_up(scene, actor, chosen, sent),
        sent=sent,
    )


def _without_stale_target(
    scene: AnyScene, actor: Fighter, sent: QueryDict, *, hostile: bool | None
) -> QueryDict:
    """The foe who was to be attacked does not get the potion that is chosen instead."""
    everyone = list(scene.fighters.values())
    main = [] if hostile is None else main_targets(actor, everyone, hostile=hostile)
    fresh = sent.copy()
    fresh.setlist("target", [each.id for each in main if each.id in sent.getlist("target")])
    return fresh


def _attack(scene: Scene, actor: Fighter, sent: QueryDict) -> Attack:
    table, chosen = scene.table, UseForm(sent, scene.member.campaign).chosen_so_far()
    arm = actor.arm(sent.get("weapon", "")) or actor.numbers.arms[0]
    fighting = (e for each in scene.under_way().order() for e in each.with_mounts)
    candidates = [each for each in fighting if each is not actor and not each.dead]
    main = main_targets(actor, candidates, hostile=True)
    aimed = chosen_targets(actor, candidates, main, sent)[:1]
    on = scene.permitted(actor, chosen["switches"])
    choices = FenariaChoices(weapon=arm.key, modifier=chosen["modifier"], switches=on)
    odds: dict[str, Text] = {}
    switches: list[Toggle] = []
    if candidates:
        preview = table.preview_attack(actor, choices.replace(targets=[e.id for e in candidates]))
        odds = {
            who: Message("{chance} · about {n}", chance=percent(each.success or 0), n=each.typical)
            for who, each in preview.chances.items()
            if scene.knows_odds(each)
        }
        concerned = {each.id for each in (actor, *aimed)}
        switches = toggles(scene, (e for e in preview.switches if e.who in concerned), on, actor)
    bill = table.attack_bill(actor, arm)
    price = (note for note in (bill.price() if bill else ()) if scene.may_read(hidden=note.secret))
    return Attack(
        weapons=_weapon_choices(scene, actor, arm),
        targets=shown_targets(scene, candidates, main, aimed, odds),
        switches=switches,
        price=[note.text for note in price],
        refusal=table.attack_refusal(actor, arm),
    )


def _weapon_choices(scene: Scene, actor: Fighter, chosen: Arm) -> list[WeaponChoice]:
    """A player can use a hidden weapon that is in hand, but is never given its name or key."""
    library = scene.library.revealed if scene.member.is_referee else scene.library
    weapons = []
    for position, arm in enumerate(actor.numbers.arms):
        weapon = arm.weapon
        unnamed = weapon is not None and not scene.may_read(hidden=weapon.hidden)
        if position and unnamed:
            continue
        title = library.name(arm.key) if weapon else Message("Unarmed") if arm.key else ""
        emblem = "fist" if arm.key and not weapon else "crossed-swords"
        emblem = entry_emblem(weapon) if weapon and not unnamed else emblem
        key = arm.key if position else ""
        weapons.append(WeaponChoice(key, title, emblem, arm.attack, arm.inverted, arm == chosen))
    return weapons
