"""Fitting a table of XP into a campaign's ledger."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from django.utils import timezone

from campaigns.core.wording import render_message
from campaigns.journal.actions import Act
from campaigns.models import Member
from campaigns.sessions.details import SessionDetails
from campaigns.sessions.ledger.models import Award
from campaigns.sessions.ledger.services import adjust_xp, correct_award, in_words
from campaigns.sessions.services import end_session
from characters.builder.services import MOST_CHARACTERS
from characters.models import Character
from fenaria.transfer import limits
from fenaria.transfer.plans import KEEP_OR_REPLACE, Fate, Line, Plan
from fenaria.transfer.spreadsheets.ledger_csv import distinct_names
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.xp import Earned, read_xp
from rules.messages import Message, Plural, Refusal, Text
from rules.terms import fold

BETWEEN = " · "


@dataclass
class Evening:
    """A session as the table has it, and the campaign's own if there is one."""

    day: date
    title: str
    earned: dict[str, Earned] = field(default_factory=dict)  # by character's id
    session_id: str | None = None
    label: str = ""  # ends the reason of its adjustments, and finds them again in any language
    awards: dict[str, int | None] = field(default_factory=dict)  # to be written


class XpPlanner:
    def __init__(self, member: Member, reading: Reading) -> None:
        self.campaign, self.reading = member.campaign, reading
        self.known = distinct_names(self.campaign)
        self.characters = {fold(name): each for name, each in self.known.items()}
        self.newcomers: dict[str, Character] = {}
        self.for_strangers: dict[str, Text] = {
            "create": Message("Create this character"),
            "skip": Message("Leave it out"),
            **{c.id: Message("It is {name}", name=n) for n, c in self.known.items() if c.name},
        }
        self.lines: list[Line] = []
        self.evenings: list[Evening] = []
        self.adjustments: list[tuple[str, int, str]] = []
        self.loose_notes: list[tuple[str, Earned]] = []  # of awards that come as adjustments

        self.awarded: dict[str | None, dict[str, int]] = defaultdict(dict)
        self.adjusted: Counter[tuple[str, int, str]] = Counter()
        self.labelled: Counter[tuple[str, str]] = Counter()
        awards = Award.objects.filter(character__campaign=self.campaign)
        for session, who, xp, note in awards.values_list("session", "character", "xp", "note"):
            if session:
                self.awarded[session][who] = xp
            else:
                self.adjusted[who, xp, note] += 1
                self.labelled[who, note.partition(BETWEEN)[2]] += xp

    def plan(self) -> Plan:
        evenings: dict[tuple[date, str, str], Evening] = {}
        names = {character.id: name for name, character in self.known.items()}
        for read in read_xp(self.reading):
            if not self._has_happened(read.day) or not (who := self._character(read.character)):
                continue
            earned = replace(read, character=names.get(who, read.character))
            if earned.is_adjustment:
                self._adjust(who, earned)
                continue
            evening = evenings.setdefault(earned.evening, Evening(earned.day, earned.title))
            if evening.earned.setdefault(who, earned) is not earned:
                message = Message(
                    "{name} would get two awards on {date}.", name=earned.character, date=earned.day
                )
                raise Refusal(message)
        self.evenings = sorted(evenings.values(), key=lambda evening: evening.day)
        self._find_sessions()
        for evening in self.evenings:
            self.lines += self._settle(evening)
        steps = sum(len(e.awards) if e.session_id else bool(e.awards) for e in self.evenings)
        if steps + len(self.adjustments) > limits.LEDGER_STEPS:
            message = Message(
                "One import makes at most {n} sessions, corrections and adjustments. Split it.",
                n=limits.LEDGER_STEPS,
            )
            raise Refusal(message)
        return Plan(self.lines, self.apply)

    def _has_happened(self, day: date) -> bool:
        if day <= timezone.localdate() + timedelta(days=1):
            return True
        text = Message("{date} has not come yet.", date=day)
        self.reading.ask(f"future-{day}", text, {"skip": Message("Leave its awards out")})
        return False

    def _character(self, name: str) -> str | None:
        """The id of whoever has this name, or is to have it. Nobody is created unasked."""
        folded = fold(name)
        if found := self.characters.get(folded) or self.newcomers.get(folded):
            return found.id
        text = Message("Nobody here is called {name}.", name=name)
        answer = self.reading.ask(f"who-{folded.replace(' ', '_')}", text, self.for_strangers)
        if answer != "create":
            return answer if answer not in ("", "skip") else None
        if len(self.known) + len(self.newcomers) >= MOST_CHARACTERS:
            raise Refusal(Message("A campaign holds at most {n} characters.", n=MOST_CHARACTERS))
        system = self.campaign.system
        self.newcomers[folded] = Character(
            campaign=self.campaign,
            name=name,
            build=system.build().to_json(),
            state=system.state().to_json(),
        )
        return self.newcomers[folded].id

    def _adjust(self, who: str, earned: Earned) -> None:
        adjustment = (who, earned.xp, earned.note)
        self.adjusted[adjustment] -= 1
        new = self.adjusted[adjustment] < 0 and earned.xp != 0
        self.adjustments += [adjustment] if new else []
        facts: list[Text] = [Message("an adjustment of {xp} XP", xp=earned.xp), earned.note]
        self.lines.append(Line(earned.character, facts, "new" if new else "same"))

    def _find_sessions(self) -> None:
        """Of several sessions on one day, an evening is the one that it agrees with most."""
        free: dict[date, dict[str, str]] = defaultdict(dict)
        for session, day, title in self.campaign.sessions.values_list("id", "date", "title"):
            free[day][session] = title
        nth: Counter[date] = Counter()
        for evening in self.evenings:
            nth[evening.day] += 1
            evening.label = f"{evening.day}" + "'" * (nth[evening.day] - 1)
            agreement = {
                session: self._agreement(evening, session, title)
                for session, title in free[evening.day].items()
            }
            if agreement:
                evening.session_id = max(agreement, key=agreement.__getitem__)
                del free[evening.day][evening.session_id]

    def _agreement(self, evening: Evening, session: str, title: str) -> tuple[bool, int]:
        ours = self.awarded[session]
        alike = sum(ours.get(who) == earned.xp for who, earned in evening.earned.items())
        return fold(title) == fold(evening.title), alike

    def _settle(self, evening: Evening) -> Iterator[Line]:
        for who, earned in evening.earned.items():
            fits = 0 <= earned.xp <= self.campaign.system.max_award
            award = self.awarded[evening.session_id].get(who)
            beside = self.labelled[who, evening.label]
            ours = (award or 0) + beside if beside else award
            fate: Fate = "new" if ours is None else "same" if ours == earned.xp else self._differs()
            if fate in ("new", "replaced"):
                if fits or award is not None:
                    evening.awards[who] = earned.xp if fits else None
                if missing := (0 if fits else earned.xp) - beside:
                    reason = render_message(Message("Imported award")) + BETWEEN + evening.label
                    self.adjustments.append((who, missing, reason))
                if earned.note and not fits:
                    self.loose_notes.append((who, earned))
            amount = Message("{xp} XP", xp=earned.xp)
            if not fits:
                amount = Message("an adjustment of {xp} XP", xp=earned.xp)
            facts: list[Text] = [Message("{value}", value=earned.day), earned.title, amount]
            change = Message("{old} → {new} XP", old=in_words(ours), new=earned.xp)
            yield Line(earned.character, facts, fate, "" if fate in ("new", "same") else change)

    def _differs(self) -> Fate:
        text = Message("The ledger already has other awards for some of these sessions.")
        answer = self.reading.ask("existing", text, KEEP_OR_REPLACE)
        return "replaced" if answer == "replace" else "kept"

    def apply(self, act: Act) -> None:
        for character in self.newcomers.values():
            act.save(character)
        for evening in self.evenings:
            notes = {who: earned.note for who, earned in evening.earned.items() if earned.note}
            if evening.session_id:
                for who, xp in evening.awards.items():
                    reason = render_message(Message("Imported award"))
                    correct_award(act, evening.session_id, who, xp, reason, note=notes.get(who))
            elif evening.awards:
                account = SessionDetails(evening.day, evening.title)
                end_session(act, account, evening.awards, notes, keep_sheets=False)
        # Gains first, so that no total passes below zero on its way.
        for who, xp, reason in sorted(self.adjustments, key=lambda each: each[1] < 0):
            adjust_xp(act, who, xp, reason)
        self._tell_notes(act)
        n = Plan(self.lines).changes
        act.log_event("xp", Plural("{n} award was imported", "{n} awards were imported", n))

    def _tell_notes(self, act: Act) -> None:
        """An award's note is private and an adjustment's reason is not, so history keeps these."""
        players = {each.id: each.player_id for each in self.known.values()}
        for who, earned in self.loose_notes:
            message = Message("A note for {name} on {date}", name=earned.character, date=earned.day)
            reader = players.get(who)
            act.log_event(
                "xp", message, subject=who, detail=earned.note, secret=True, reader=reader
            )


def plan_xp(member: Member, reading: Reading) -> Plan:
    return XpPlanner(member, reading).plan()
