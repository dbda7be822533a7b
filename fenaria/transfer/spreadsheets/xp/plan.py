"""Fitting a table of XP into a campaign's ledger."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, timedelta
from functools import partial
from itertools import islice

from django.conf import settings
from django.utils import timezone, translation

from campaigns.core.wording import render_message
from campaigns.models import Member
from campaigns.sessions.ledger.selectors import award_in_words, range_error, xp_change
from campaigns.sessions.models import MOST_SESSIONS
from characters.models import MOST_CHARACTERS, Character, Status
from fenaria.transfer import limits
from fenaria.transfer.plans import KEEP_OR_REPLACE, Fate, Line, TablePlan
from fenaria.transfer.spreadsheets.questions import LEAVE_OUT
from fenaria.transfer.spreadsheets.reading import Reading
from fenaria.transfer.spreadsheets.tables import Table
from fenaria.transfer.spreadsheets.xp.awards import Earned, as_rows, read_xp, short_name
from fenaria.transfer.spreadsheets.xp.layout import LAYOUT
from fenaria.transfer.spreadsheets.xp.selectors import Ledger, distinct_names, ledger_of
from fenaria.transfer.spreadsheets.xp.services import IMPORTED_AWARD, LedgerChanges
from rules.messages import Message, Refusal, Text
from rules.terms import fold

BETWEEN = " · "
IMPORTED_TOTAL = Message("Imported total")
IMPORTED_BONUS = Message("Imported bonus")
COMPARED = 20  # of the campaign's sessions on one day


@dataclass
class Session:
    """A session as the table has it, and the campaign's own if there is one."""

    day: date
    title: str
    earned: dict[str, Earned] = field(default_factory=dict)  # by character's id
    id: str | None = None
    label: str = ""  # ends the reason of its adjustments, and finds them again in any language


class XpPlanner:
    def __init__(self, member: Member, reading: Reading, ledger: Ledger) -> None:
        self.campaign, self.reading, self.ledger = member.campaign, reading, ledger
        self.questions = reading.questions
        self.known = distinct_names(self.campaign)
        self.characters = {fold(name): each for name, each in self.known.items()}
        self.names = {character.id: name for name, character in self.known.items()}
        self.for_strangers: dict[str, Text] = {
            "create": Message("Create this character"),
            "skip": LEAVE_OUT,
            **{c.id: Message("It is {name}", name=n) for n, c in self.known.items() if c.name},
        }
        self.lines: list[Line] = []
        self.changes = LedgerChanges(self.campaign)
        self.our_reasons = {
            _in_language(language, reason): _in_language("en", reason)
            for reason in (IMPORTED_TOTAL, IMPORTED_BONUS)
            for language, _ in settings.LANGUAGES
        }

        self.totals = Counter[str]()
        self.awarded: dict[str | None, dict[str, int]] = defaultdict(dict)
        self.adjusted: dict[tuple[str, int, str], list[date]] = defaultdict(list)
        self.by_reason = Counter[tuple[str, str]]()
        self.labelled = Counter[tuple[str, str]]()
        for session, who, xp in ledger.awards:
            self.totals[who] += xp
            self.awarded[session][who] = xp
        for who, xp, reason, created in ledger.adjustments:
            self.totals[who] += xp
            self.adjusted[who, xp, self._same(reason)].append(created.astimezone(UTC).date())
            self.by_reason[who, self._same(reason)] += xp
            self.labelled[who, reason.partition(BETWEEN)[2]] += xp

    def _same(self, reason: str) -> str:
        """A reason that an import gave is the same one in every language."""
        return self.our_reasons.get(reason, reason)

    def plan(self) -> TablePlan:
        sessions: dict[tuple[date, int], Session] = {}
        others: list[tuple[str, Earned]] = []
        present: dict[str, None] = {}
        for who, earned in self._matched():
            present[who] = None
            if earned.kind != "award":
                others.append((who, earned))
                continue
            session = sessions.setdefault(
                (earned.day, earned.nth), Session(earned.day, earned.title)
            )
            if session.earned.setdefault(who, earned) is not earned:
                message = Message(
                    "{name} would get two awards on {date}.", name=earned.character, date=earned.day
                )
                raise Refusal(message)
        in_order = [sessions[key] for key in sorted(sessions)]
        self._find_sessions(in_order)
        for session in in_order:
            self.lines += self._settle(session)
        # A total is whatever is missing after all the rest.
        for who, earned in sorted(others, key=lambda each: each[1].kind == "total"):
            self.lines.append(self._adjust(who, earned))
        self._refuse_too_much()
        totals = [(self.names[who], self._total(who)) for who in present]
        imported = TablePlan(self.lines).changes
        return TablePlan(
            self.lines,
            partial(self.changes.write, imported=imported),
            totals,
            self.changes.prepare,
            is_current=lambda campaign: ledger_of(campaign) == self.ledger,
        )

    def _matched(self) -> Iterator[tuple[str, Earned]]:
        played = [day for _, day, _ in self.ledger.sessions]
        party = [name for name, each in self.known.items() if each.status == Status.ACTIVE]
        latest = timezone.localdate() + timedelta(days=1)
        ids: dict[str, str | None] = {}
        for earned in read_xp(self.reading, played, party):
            if earned.day > latest:
                text = Message("{date} has not come yet. Retype it under Dates.", date=earned.day)
                options = {"skip": Message("Leave its awards out")}
                self.questions.ask(f"future-{earned.day}", text, options)
                continue
            if earned.written_name not in ids:
                ids[earned.written_name] = self._character(earned)
            if who := ids[earned.written_name]:
                yield who, replace(earned, character=self.names[who])

    def _character(self, earned: Earned) -> str | None:
        """The id of whoever has this name, or is to have it. Nobody is created unasked."""
        name = earned.character
        for spelling in (earned.written_name, name):
            if found := self.characters.get(fold(spelling)):
                return found.id
        text = Message("Nobody here is called {name}.", name=name)
        options = self.for_strangers
        if alike := self.characters.get(fold(short_name(name))):
            options = {alike.id: Message("It is {name}", name=alike.name), **options}
        answer = self.questions.ask(f"who-{fold(name).replace(' ', '_')}", text, options)
        if answer != "create":
            return answer if answer not in ("", "skip") else None
        if len(self.names) >= MOST_CHARACTERS:
            raise Refusal(Message("A campaign holds at most {n} characters.", n=MOST_CHARACTERS))
        system = self.campaign.system
        build, state = system.build().to_json(), system.state().to_json()
        character = Character(campaign=self.campaign, name=name, build=build, state=state)
        self.changes.characters.append(character)
        self.characters[fold(name)], self.names[character.id] = character, name
        return character.id

    def _find_sessions(self, sessions: Sequence[Session]) -> None:
        """Of the campaign's sessions on its day, each is the one that it agrees with most."""
        free: dict[date, dict[str, str]] = defaultdict(dict)
        for id, day, title in self.ledger.sessions:
            free[day][id] = title
        nth = Counter[date]()
        for session in sessions:
            nth[session.day] += 1
            marks = "'" * (nth[session.day] - 1)
            session.label = f"{session.day}{marks if len(marks) < 9 else f' #{len(marks) + 1}'}"
            agreement = {
                id: self._agreement(session, id, title)
                for id, title in islice(free[session.day].items(), COMPARED)
            }
            if agreement:
                session.id = max(agreement, key=agreement.__getitem__)
                del free[session.day][session.id]

    def _agreement(self, session: Session, id: str, title: str) -> tuple[bool, int]:
        ours = self.awarded[id]
        alike = sum(ours.get(who) == earned.xp for who, earned in session.earned.items())
        return fold(title) == fold(session.title), alike

    def _settle(self, session: Session) -> Iterator[Line]:
        """What the system does not allow in one award goes into an adjustment of the same day."""
        awards = self.awarded[session.id]
        for who, earned in session.earned.items():
            allowed = min(max(earned.xp, 0), self.campaign.system.max_award)
            award, beside = awards.get(who), self.labelled[who, session.label]
            ours = (award or 0) + beside if beside else award
            fate = self._fate(ours, earned.xp)
            if fate in ("new", "replaced"):
                if session.id is None:
                    session.id = self.changes.add_session(session.day, session.title)
                self.changes.award(session.id, who, award, allowed, earned.note)
                if excess := earned.xp - allowed - beside:
                    reason = render_message(IMPORTED_AWARD) + BETWEEN + session.label
                    self.changes.adjust(who, excess, reason, session.day)
            facts: list[Text] = [Message("{value}", value=earned.day), earned.title[:120]]
            facts.append(Message("{xp} XP", xp=allowed))
            if earned.xp != allowed:
                facts.append(_adjustment_of(earned.xp - allowed))
            yield _line(earned, facts, fate, ours)

    def _adjust(self, who: str, earned: Earned) -> Line:
        reason, ours = earned.reason, None
        if earned.kind in ("remainder", "total"):
            reason = render_message(IMPORTED_TOTAL)
        elif earned.kind == "bonus":
            reason = reason or render_message(IMPORTED_BONUS)
        facts: list[Text] = [_adjustment_of(earned.xp), reason]
        if earned.kind == "adjustment":
            # One that was recorded on that day, or was entered later.
            days = self.adjusted[who, earned.xp, self._same(reason)]
            if (place := bisect_left(days, earned.day)) < len(days):
                del days[place]
                ours = earned.xp
            facts.insert(0, Message("{value}", value=earned.day))
        elif earned.kind == "total":
            now = self.totals[who] + self.changes.gains[who]
            ours = now if now or not earned.xp else None
            facts = [Message("{n} XP in all", n=earned.xp)]
        else:
            ours = self.by_reason[who, self._same(reason)] or None
        fate = self._fate(ours, earned.xp)
        if fate in ("new", "replaced"):
            self.changes.adjust(who, earned.xp - (ours or 0), reason, earned.day, earned.note)
        return _line(earned, facts, fate, ours)

    def _fate(self, ours: int | None, theirs: int) -> Fate:
        if ours is None or ours == theirs:
            return "new" if ours is None else "same"
        text = Message("The ledger already has other figures for some of this XP.")
        answer = self.questions.ask("existing", text, KEEP_OR_REPLACE)
        return "replaced" if answer == "replace" else "kept"

    def _total(self, who: str) -> Text:
        old = self.totals[who]
        new = old + self.changes.gains[who]
        if not self.questions.any_open and (error := range_error(self.names[who], old, new)):
            raise Refusal(error)
        return (
            xp_change(self.campaign.system, old, new) if new != old else Message("{xp} XP", xp=new)
        )

    def _refuse_too_much(self) -> None:
        changes = self.changes
        if len(self.ledger.sessions) + len(changes.sessions) > MOST_SESSIONS:
            raise Refusal(Message("A campaign holds at most {n} sessions.", n=MOST_SESSIONS))
        rows = len(changes.sessions) + len(changes.awards) + len(changes.notes)
        if rows > limits.LEDGER_ROWS or len(changes.corrections) > limits.CORRECTIONS:
            message = Message(
                "One import adds at most {rows} sessions and awards, and corrects at most "
                "{corrections}. Split the table.",
                rows=limits.LEDGER_ROWS,
                corrections=limits.CORRECTIONS,
            )
            raise Refusal(message)


def _adjustment_of(xp: int) -> Message:
    return Message("an adjustment of {xp} XP", xp=xp)


def _line(earned: Earned, facts: list[Text], fate: Fate, ours: int | None) -> Line:
    if fate in ("new", "same"):
        return Line(earned.character, facts, fate)
    change = Message("{old} → {new} XP", old=award_in_words(ours), new=earned.xp)
    return Line(earned.character, facts, fate, change)


def _in_language(language: str, message: Message) -> str:
    with translation.override(language):
        return render_message(message)


def plan_xp(member: Member, reading: Reading) -> TablePlan:
    return XpPlanner(member, reading, ledger_of(member.campaign)).plan()


XP = Table(Message("Import XP"), LAYOUT, as_rows, plan_xp, "ledger")
