import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import Q

from campaigns.core.wording import render_message
from campaigns.games import GAMES
from campaigns.models import Member
from fenaria.transfer.spreadsheets.questions import Question
from fenaria.transfer.spreadsheets.reading import IGNORED, Reading, read_table
from fenaria.transfer.spreadsheets.services import import_table, tables_for
from fenaria.transfer.spreadsheets.sources import Source, from_file
from fenaria.transfer.spreadsheets.tables import Table
from rules.messages import Refusal


class Command(BaseCommand):
    help = "Import weapons or XP from a CSV, TSV, XLSX or ODS file, or show how it would be read."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=every_table())
        parser.add_argument("file", type=Path)
        goal = parser.add_mutually_exclusive_group(required=True)
        goal.add_argument("--dry-run", action="store_true", help="print the rows and questions")
        goal.add_argument("--campaign", help="the name or id of the campaign to import into")
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="ID=ANSWER",
            help="answer a question, or correct the reading: column-C=weight, headings=3, tab=NAME",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        answers = {key: value for key, _, value in (a.rpartition("=") for a in options["answer"])}
        try:
            with options["file"].open("rb") as file:
                source = from_file(file)
            if options["dry_run"]:
                self.show(every_table()[options["kind"]], source, answers)
            else:
                self.import_into(owner_of(options["campaign"]), options["kind"], source, answers)
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}") from None
        except Refusal as refusal:
            raise CommandError(render_message(refusal.message)) from None

    def show(self, table: Table, source: Source, answers: dict[str, str]) -> None:
        reading = read_table(source, table.layout, answers)
        rows = table.rows(reading)
        questions = [as_json(question) for question in reading.questions.open]
        self.stdout.write(json.dumps({"rows": rows, "questions": questions}, indent=1))
        self.report_unread(reading)

    def import_into(
        self, owner: Member, kind: str, source: Source, answers: dict[str, str]
    ) -> None:
        if not (table := tables_for(owner.campaign.game).get(kind)):
            raise CommandError(f"This campaign's game has no {kind}.")
        reading = read_table(source, table.layout, answers)
        table.plan(owner, reading)
        self.report_unread(reading)
        if questions := [as_json(question) for question in reading.questions.open]:
            self.stdout.write(json.dumps({"imported": 0, "questions": questions}, indent=1))
            raise CommandError("Nothing was imported. Answer each with --answer ID=ANSWER.")
        imported = import_table(owner, table, source, answers)
        self.stdout.write(json.dumps({"imported": imported, "questions": []}, indent=1))

    def report_unread(self, reading: Reading) -> None:
        for column in reading.all(IGNORED):
            self.stderr.write(f"Column {column.letter} ({column.heading}) is not read.")


def every_table() -> dict[str, Table]:
    return {kind: table for game in GAMES.values() for kind, table in tables_for(game).items()}


def owner_of(campaign: str) -> Member:
    owners = Member.objects.filter(is_owner=True, campaign__personal=False)
    found = list(owners.filter(Q(campaign_id=campaign) | Q(campaign__name__iexact=campaign)))
    if not found:
        raise CommandError(f"There is no campaign “{campaign}”.")
    if len(found) > 1:
        ids = ", ".join(owner.campaign_id for owner in found)
        raise CommandError(f"Several campaigns are called “{campaign}”. Give one's id: {ids}.")
    return found[0]


def as_json(question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "row": question.row,
        "column": question.column,
        "question": render_message(question.text),
        "answers": {key: render_message(label) for key, label in question.options.items()},
    }
