"""What a crawl cannot time: jobs that need a scene set for them, or that no undo takes back."""

from tests.benchmarks.scenarios import people, pictures, planning, play, profile, talk, tv, world

IN_ANY_SYSTEM = (
    people.joining,
    people.arriving_with_a_character,
    people.a_wrong_seat,
    people.two_seats_made_one,
    people.a_recovery_code,
    people.settings,
    people.an_account,
    people.a_first_visit,
    pictures.showing,
    pictures.searching,
    planning.a_date,
    planning.following_answers,
    planning.a_calendar,
    planning.an_inbox,
    profile.managing,
    profile.giving,
    profile.exceptions,
    profile.stocking,
    profile.importing,
    world.the_world_after_a_change,
    world.writing_in_the_world,
    world.revealing,
    talk.talking,
    tv.showing,
)
SCENARIOS = {
    "fenaria": (
        *IN_ANY_SYSTEM,
        play.fenaria,
        play.a_tied_vitality_test,
        play.shaking_off_a_condition,
    ),
    "imperial": (*IN_ANY_SYSTEM, play.imperial),
}
