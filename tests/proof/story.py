"""The part of an `Evening` that is not numbers: talk, a shared page, secrets, quests and dates."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import cycle

from campaigns.core.versions import version_of
from campaigns.models import whisper_count
from campaigns.sessions.planning.details import PlannedDetails
from campaigns.sessions.planning.models import Answer, answer_key
from campaigns.sessions.planning.occurrences import time_key
from campaigns.sessions.planning.services.dates import plan_session
from campaigns.world.models import Page, Secret
from campaigns.world.rewards import Reward
from characters.gear.models import Stash
from tests.pages import parsed
from tests.proof.calls import FULL
from tests.proof.moves import Move

SECRETS, QUESTS = (20, 200) if FULL else (5, 10)
PAID = 3  # heroes, by each quest


class Story:
    def __init__(self, table, players, heroes):
        self.table, self.referee, self.players = table, table.referee, players
        self.paid_heroes = [hero.id for hero in heroes[:PAID]]
        pages = table.campaign.pages
        self.diary = pages.create(title="Diary", text="Begun", hidden=False, party_edits=True)
        self.lair = pages.create(title="Lair", hidden=False)
        self.secrets = Secret.objects.bulk_create(
            Secret(page=self.lair, text=f"Secret {n}.") for n in range(SECRETS)
        )
        self.untold = [iter(self.secrets) for _ in players]
        reward = {"kind": "quest", "hidden": False, "reward_xp": 1, "reward_money": 1}
        self.quests = Page.objects.bulk_create(
            Page(campaign_id=table.id, title=f"Quest {n}", **reward) for n in range(QUESTS)
        )
        self.paid = 0
        days = (datetime.now() + timedelta(days) for days in (20, 21))
        self.times = [time_key(day) for day in days]
        self.vote = plan_session(self.referee.member, PlannedDetails(self.times, "UTC", "", ""))
        self.replies = [cycle(Answer.values) for _ in players]
        self.moves = {self.say: 2, self.whisper: 2, self.write: 3, self.reveal: 2}
        self.moves |= {self.pay: 2, self.answer: 2}

    def say(self, seat, random, mark, read):
        return Move("word", self.players[seat], self.table.url("say"), {"text": f"Word {mark}."})

    def whisper(self, seat, random, mark, read):
        player = self.players[seat]
        listener = random.choice([each for each in self.players if each is not player])
        form = {"text": f"Psst {mark}.", "to": listener.seat_id}
        return Move("whisper", player, self.table.url("say"), form)

    def write(self, seat, random, mark, read):
        """Adds a line to the text that it opened, to which others add theirs meanwhile."""
        player, address = self.players[seat], self.table.url("edit_page", self.diary)
        editor = parsed(read(player, address))
        text = editor.css_first("textarea[name=text]").text().strip()
        form = {"version": editor.css_first("[name=version]").attributes["value"]}
        form |= {"title": "Diary", "kind": "note", "text": f"{text}\nLine {mark}"}
        return Move("line", player, address, form, f"Line {mark}")

    def reveal(self, seat, random, mark, read):
        """Each client has the same secrets told, in the same order, to its own player."""
        if not (secret := next(self.untold[seat], None)):
            return self.say(seat, random, mark, read)
        form = {"to": self.players[seat].seat_id}
        return Move(
            "reveal", self.referee, self.table.url("reveal_secret", secret), form, secret.id
        )

    def pay(self, seat, random, mark, read):
        """The next quest, as others are about to, or the one that has just been paid."""
        quest = self.quests[min(max(self.paid - random.randint(0, 1), 0), QUESTS - 1)]
        form = {"among": self.paid_heroes, "reward": version_of(Reward.of(quest).stored)}
        address = self.table.url("pay_reward", quest)
        return Move("reward", self.referee, address, form, quest.title, "has been paid already")

    def answer(self, seat, random, mark, read):
        form = {"time": self.times[0], "reply": next(self.replies[seat])}
        return Move("answer", self.players[seat], self.table.url("answer_date", self.vote), form)

    def acknowledge(self, move):
        self.paid += move.kind == "reward"

    def awards(self, of):
        return [(hero, 1, move.about) for move in of["reward"] for hero in self.paid_heroes]

    def audit(self, of):
        """`of` has the acknowledged moves by their kind."""
        self.audit_talk(of["word"], of["whisper"])
        campaign = self.table.campaign

        first, *lines = campaign.pages.get(id=self.diary.id).text.split("\n")
        assert (first, sorted(lines)) == ("Begun", sorted(move.about for move in of["line"]))

        told = sorted((move.about, move.form["to"]) for move in of["reveal"])
        secrets = self.lair.secrets.filter(hidden=True)
        assert len(secrets) == SECRETS
        assert sorted((each.id, seat) for each in secrets for seat in each.readers) == told
        for player in self.players[:2]:
            page = player.get(self.lair.get_absolute_url()).html
            shown = {each.id for each in secrets if each.text in page}
            assert shown == {id for id, seat in told if seat == player.seat_id}

        paid = campaign.pages.filter(paid=True, state="done").values_list("title", flat=True)
        assert sorted(paid) == sorted(move.about for move in of["reward"])
        stashes = Stash.objects.filter(campaign=campaign)
        assert sum(float(each.belongings["money"]) for each in stashes) == len(paid)

        latest = {answer_key(m.form["time"], m.by.seat_id): m.form["reply"] for m in of["answer"]}
        assert campaign.planned_sessions.get().answers == latest

    def audit_talk(self, words, whispers):
        campaign = self.table.campaign
        said = [(move.form["text"], move.by.seat_id, False, []) for move in words]
        ears = [sorted([move.by.seat_id, move.form["to"]]) for move in whispers]
        said += [
            (m.form["text"], m.by.seat_id, True, e) for m, e in zip(whispers, ears, strict=True)
        ]
        stored = campaign.messages.values_list("text", "author", "whisper", "readers")
        assert sorted(stored) == sorted(said)
        for seat, heard in Counter(seat for pair in ears for seat in pair).items():
            assert campaign.private_changes[whisper_count(seat)] == heard
        assert "Psst" not in self.referee.get(self.table.url("table_log")).html
