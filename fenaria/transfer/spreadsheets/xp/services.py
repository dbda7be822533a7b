"""Writing an import into the ledger, in a few queries however long it is."""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Max
from django.utils import timezone

from campaigns.core.faces import unused_colour
from campaigns.core.wording import render_message
from campaigns.journal.actions import Act
from campaigns.journal.audiences import only
from campaigns.journal.events import EventKind
from campaigns.journal.inserting import NewRows
from campaigns.models import Campaign
from campaigns.sessions.ledger.models import Award, Correction
from campaigns.sessions.ledger.services import apply_gain
from campaigns.sessions.models import LONGEST_TITLE, GameSession
from characters.models import Character
from characters.selectors import sheets_of
from rules.messages import Message

IMPORTED_AWARD = Message("Imported award")
IMPORTED = EventKind("xp.imported", "{n} award was imported", "{n} awards were imported")
IMPORTED_FOR = EventKind("xp.imported_for", "XP was imported for {name}")
NOTE = EventKind("xp.imported_note", "A note for {name} on {date}")


class LedgerChanges:
    """Rows that are made while the import is planned, and saved under the campaign's lock."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.characters: list[Character] = []
        self.sessions: dict[str, GameSession] = {}
        self.awards: list[Award] = []
        self.corrections: list[Correction] = []
        self.new_notes: dict[tuple[str, str], str] = {}  # of the corrected awards
        self.notes: list[tuple[str, date, str]] = []  # private, beside public adjustments
        self.gains = Counter[str]()

    def add_session(self, day: date, title: str) -> str:
        """What is too long for a title is the recap."""
        is_recap = len(title) > LONGEST_TITLE or "\n" in title
        session = GameSession(campaign=self.campaign, date=day)
        session.title, session.recap = ("", title) if is_recap else (title, "")
        self.sessions[session.id] = session
        return session.id

    def award(self, session: str, who: str, old: int | None, xp: int, note: str) -> None:
        self.gains[who] += xp - (old or 0)
        if old is None:
            self.awards.append(Award(session_id=session, character_id=who, xp=xp, note=note))
        elif old != xp:
            self.new_notes[session, who] = note
        if old != xp and session not in self.sessions:
            self.corrections.append(
                Correction(session_id=session, character_id=who, old=old, new=xp)
            )

    def adjust(self, who: str, xp: int, reason: str, day: date, note: str = "") -> None:
        self.gains[who] += xp
        created = datetime.combine(day, time(12), UTC)
        self.awards.append(Award(character_id=who, xp=xp, note=reason, created=created))
        self.notes += [(who, day, note)] if note else []

    def prepare(self) -> None:
        self.new_awards = NewRows(Award, self.awards)

    def write(self, act: Act, imported: int) -> None:
        taken = list(act.campaign.characters.values_list("colour", flat=True))
        for character in self.characters:
            character.colour = unused_colour(taken)
            taken.append(character.colour)
        act.add_all(self.characters)
        characters = {character.id: character for character in sheets_of(act.campaign)}
        self._add_sessions(act)
        self._correct(act)
        self.new_awards.add(act)
        for who, gain in self.gains.items():
            apply_gain(act, characters[who], gain, IMPORTED_FOR(name=characters[who].title))
        for who, day, note in self.notes:
            sentence, player = NOTE(name=characters[who].title, date=day), characters[who].player_id
            act.log_event(sentence, subject=who, detail=note, audience=only(player))
        act.log_event(IMPORTED(n=imported))

    def _add_sessions(self, act: Act) -> None:
        """Sessions of one day are numbered by `created`, so no two may share it."""
        now = timezone.now()
        newest = act.campaign.sessions.aggregate(created=Max("created", default=now))["created"]
        for place, session in enumerate(self.sessions.values(), 1):
            session.created = max(now, newest) + timedelta(microseconds=place)
        act.add_all(list(self.sessions.values()))

    def _correct(self, act: Act) -> None:
        corrected = {(each.session_id, each.character_id): each for each in self.corrections}
        sessions = {session for session, _ in self.new_notes}
        with act.batch():
            for award in Award.objects.filter(session__in=sessions):
                key = (award.session_id or "", award.character_id)
                if key in self.new_notes:
                    award.xp = corrected[key].new or 0
                    award.note = self.new_notes[key] or award.note
                    act.save(award)
        reason = render_message(IMPORTED_AWARD)
        for correction in self.corrections:
            correction.reason, correction.by = reason, act.member.name
        act.add_all(self.corrections)
