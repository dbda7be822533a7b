import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db.models import Q

from campaigns.core.wording import render_message
from campaigns.models import Member
from fenaria.transfer.spreadsheets.cells import Tabs, tabs_in
from fenaria.transfer.spreadsheets.reading import IGNORED, Question, Reading
from fenaria.transfer.spreadsheets.tables import TABLES, import_table
from rules.messages import Refusal


class Command(BaseCommand):
    help = "Import weapons or XP from a CSV, TSV, XLSX or ODS file, or show how it would be read."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=TABLES)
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
                tabs = tabs_in(file)
            if options["dry_run"]:
                self.show(options["kind"], tabs, answers)
            else:
                self.bring(owner_of(options["campaign"]), options["kind"], tabs, answers)
        except OSError as error:
            raise CommandError(f"{options['file']}: {error.strerror}") from None
        except Refusal as refusal:
            raise CommandError(render_message(refusal.message)) from None

    def show(self, kind: str, tabs: Tabs, answers: dict[str, str]) -> None:
        reading = Reading(tabs, TABLES[kind].layout, answers)
        rows = TABLES[kind].rows(reading)
        questions = [as_json(question) for question in reading.open_questions]
        self.stdout.write(json.dumps({"rows": rows, "questions": questions}, indent=1))
        for column in reading.all(IGNORED):
            self.stderr.write(f"Column {column.letter} ({column.heading}) is not read.")

    def bring(self, owner: Member, kind: str, tabs: Tabs, answers: dict[str, str]) -> None:
        reading = Reading(tabs, TABLES[kind].layout, answers)
        if TABLES[kind].suits(owner.campaign):
            TABLES[kind].plan(owner, reading)
        if questions := [as_json(question) for question in reading.open_questions]:
            self.stdout.write(json.dumps({"imported": 0, "questions": questions}, indent=1))
            raise CommandError("Nothing was imported. Answer each with --answer ID=ANSWER.")
        imported = import_table(owner, kind, tabs, answers)
        self.stdout.write(json.dumps({"imported": imported, "questions": []}, indent=1))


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
