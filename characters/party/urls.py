from django.urls import path

from campaigns.paths import CAMPAIGN, CHARACTER
from characters.party import inviting, people, placing

SEAT = CAMPAIGN + "people/<slug:seat_id>/"

urlpatterns = [
    path(CAMPAIGN + "people/", people.people, name="people"),
    path(CAMPAIGN + "rename/", people.rename_campaign, name="rename_campaign"),
    path(CAMPAIGN + "my-name/", people.rename_seat, name="rename_seat"),
    path(CAMPAIGN + "leave/", people.leave, name="leave"),
    path(CAMPAIGN + "archive/", people.archive, name="archive"),
    path(CAMPAIGN + "delete/", people.delete_campaign, name="delete_campaign"),
    path(CAMPAIGN + "view-as/", people.view_as_player, name="view_as_player"),
    path(CAMPAIGN + "view-as/stop/", people.stop_viewing, name="stop_viewing"),
    path(SEAT + "role/", people.change_role, name="change_role"),
    path(SEAT + "hand-over/", people.hand_over, name="hand_over"),
    path(SEAT + "remove/", people.remove_member, name="remove_member"),
    path(CAMPAIGN + "invite/", inviting.invite, name="invite"),
    path(CAMPAIGN + "invite/revoke/", inviting.revoke_invitation, name="revoke_invitation"),
    path(SEAT + "link/", inviting.make_seat_link, name="make_seat_link"),
    path(SEAT + "link/revoke/", inviting.revoke_seat_link, name="revoke_seat_link"),
    path(CAMPAIGN + "bring/", placing.bring_character, name="bring_character"),
    path(CHARACTER + "claim/", placing.claim_character, name="claim_character"),
    path(CHARACTER + "player/", placing.give_character, name="give_character"),
    path(CHARACTER + "campaigns/", placing.choose_campaign, name="choose_campaign"),
]
