"""Joining and leaving, accounts and settings."""

import secrets

from allauth.account.forms import default_token_generator as reset_tokens
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from campaigns.models import Invitation
from campaigns.people.services import campaign_settings, claiming, invitations, membership
from fenaria.accounts.links import one_use_link, sign_in_link
from fenaria.accounts.models import User
from fenaria.discord.models import Webhook
from tests.benchmarks.scenarios.steps import press, unnamed, visit
from tests.benchmarks.wire import Job
from tests.cast import Person
from tests.factories import CharacterFactory, MemberFactory, UserFactory

PASSWORD = "a long enough phrase"


def joining(world):
    referee, guest, heir = world.referee, Person(), Person()
    invite, people = world.url("invite"), world.url("people")
    yield press(referee, invite, "invite", role="player")
    link = Invitation.objects.get(campaign=world.id).get_absolute_url()
    yield visit(guest, link)
    builder = (yield press(guest, link, "join", name="Eva", character="new")).address
    yield press(guest, builder, "builder", "surprise")
    yield press(guest, builder, "discard")
    yield press(referee, invite, "revoke_invitation")
    seat = world.member.campaign.members.latest("joined").id
    claiming.give(world.member, world.hero, "")
    yield press(guest, world.pages["sheet"], "claim_character")
    yield press(referee, people, "make_seat_link", about=seat)
    yield press(referee, people, "revoke_seat_link", about=seat)
    link = reverse("take_seat", args=[invitations.make_seat_link(world.member, seat)])
    yield visit(heir, link)
    yield press(heir, link, "take_seat")
    yield press(referee, people, "change_role", about=seat, role="spectator")
    owner = world.member.id
    yield press(referee, people, "hand_over", about=seat)
    membership.hand_over(world.member, owner)
    yield press(referee, people, "remove_member", about=seat)


def arriving_with_a_character(world):
    guest = Person()
    builder = (yield press(guest, "/", "build_alone", system=world.system)).address
    yield unnamed(press(guest, builder, "builder", "surprise"))
    sheet = (yield press(guest, builder, "builder", "finish")).address
    yield unnamed(press(guest, sheet, "add_xp", xp="5"))
    invitations.open_invitation(world.member, "player")
    link = Invitation.objects.get(campaign=world.id).get_absolute_url()
    yield unnamed(press(guest, link, "join", name="Eva", character="later"))
    yield visit(guest, f"{sheet}campaigns/")
    yield visit(guest, world.url("bring_character"))
    copy = (yield press(guest, world.url("bring_character"), "bring_character")).address
    yield press(world.referee, copy, "settle_claim")
    yield press(guest, f"{copy}manage/", "copy_home")
    yield press(guest, f"{sheet}delete/", "delete_character")
    yield press(guest, world.url("people"), "leave")


def a_wrong_seat(world):
    guest, party, people = Person(), world.pages["party"], world.url("people")
    seat = MemberFactory(campaign=world.member.campaign, vacant=True).id

    def take_seat():
        link = reverse("take_seat", args=[invitations.make_seat_link(world.member, seat)])
        return unnamed(press(guest, link, "take_seat"))

    yield take_seat()
    yield press(guest, party, "give_seat_back")
    yield take_seat()
    yield press(guest, party, "keep_seat")
    yield press(world.referee, people, "undo_seat_move", about=seat)
    yield press(guest, "/", "dismiss_lost_seat")
    yield press(world.referee, people, "delete_seat", about=seat)


def two_seats_made_one(world):
    seat = MemberFactory(campaign=world.member.campaign, vacant=True).id
    link = reverse("take_seat", args=[invitations.make_seat_link(world.member, seat)])
    guest, own = Person(), MemberFactory(campaign=world.member.campaign)
    draft = CharacterFactory(campaign=own.campaign, player=own)
    guest.client.force_login(own.user)
    yield unnamed(press(guest, link, "take_seat"))
    yield press(world.referee, world.pages["party"], "agree_to_merge")
    yield unnamed(press(world.referee, world.url("people"), "undo_seat_move", about=seat))
    world.rewind()
    draft.delete()
    world.member.campaign.restamp()


def with_mail(world):
    """For a site that sends it."""
    person, user = Person(), UserFactory(email=f"{secrets.token_hex(8)}@example.org")
    person.client.force_login(user)
    yield press(person, reverse("account"), "send_confirmation")
    User.objects.filter(id=user.id).update(email_verified=True)
    yield press(person, reverse("calendar"), "ask_for_mail")
    yield press(person, reverse("calendar"), "stop_mail")


def a_recovery_code(world):
    guest, account, name = Person(), reverse("account"), secrets.token_hex(8)
    founding = {"name": "Sal", "referee": name, "system": world.system}
    yield unnamed(press(guest, reverse("new_campaign"), "new_campaign", **founding))
    code = " ".join(word.text for word in guest.get("/").soup.select("ol[translate=no] li"))
    yield press(guest, "/", "save_recovery_code")
    yield press(Person(), reverse("recover"), "recover", code=code)
    yield press(guest, account, "replace_recovery_code")
    yield visit(guest, reverse("confirmation_sent"))
    yield visit(guest, one_use_link(User.objects.get(name=name), f"{name}@example.org"))


def settings(world):
    referee, people = world.referee, world.url("people")
    yield press(referee, people, "view_as_player")
    yield press(referee, world.pages["party"], "stop_viewing")
    yield press(referee, people, "archive")
    campaign_settings.set_archived(world.member, False)
    Webhook.objects.create(campaign_id=world.id, address="http://127.0.0.1/", posted=2**62)
    yield press(referee, world.url("discord"), "discord_talk")
    yield press(referee, world.url("discord"), "disconnect_discord")


def an_account(world):
    guest, phone, account = Person(), Person(), reverse("account")
    name, email = secrets.token_hex(8), f"{secrets.token_hex(8)}@example.org"
    founding = {"name": "Sal", "referee": name, "system": world.system}
    party = (yield press(guest, reverse("new_campaign"), "new_campaign", **founding)).address
    yield visit(guest, reverse("language"))
    yield press(guest, reverse("language"), "language", language="en")
    yield press(guest, account, "make_sign_in_link")
    link = sign_in_link(User.objects.get(name=name))
    yield visit(phone, link)
    yield press(phone, link, "use_sign_in_link")
    yield press(guest, account, "revoke_sign_in_link")
    yield press(guest, reverse("api_tokens"), "api_tokens", name="Bot")
    yield press(guest, reverse("api_tokens"), "revoke_api_token")
    yield press(guest, account, "sign_out_elsewhere")
    yield press(guest, f"{party}delete/", "delete_campaign", name="Sal")

    def form(route, **typed):
        return press(guest, reverse(route), route, **typed)

    yield form("account_signup", email=email, password1=PASSWORD)
    yield form("account_logout")
    yield form("account_login", login=email, password=PASSWORD)
    twice = {"password1": PASSWORD, "password2": PASSWORD}
    yield visit(guest, reverse("account_change_password"))
    yield form("account_change_password", oldpassword=PASSWORD, **twice)
    yield visit(guest, reverse("change_email"))
    yield form("change_email", email=f"new-{email}", password=PASSWORD)
    yield visit(guest, reverse("account_reset_password_done"))
    user, route = User.objects.get(name=name), "account_reset_password_from_key"
    link = reverse(route, args=[user_pk_to_url_str(user), reset_tokens.make_token(user)])
    choosing = (yield visit(guest, link)).address
    yield press(guest, choosing, route, **twice)
    yield form("delete_account", password=PASSWORD, sure="on")


def a_first_visit(world):
    yield Job("GET home, signed out", Person(), "/")
    yield visit(Person(), reverse("robots"))
    yield press(Person(), "/", "arrive_with_file")
    yield press(Person(), "/", "try_demo", label="POST try_demo, the first", system=world.system)
