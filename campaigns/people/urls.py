from django.urls import path

from campaigns.core.paths import CAMPAIGN, CHARACTER
from campaigns.people.views import assignment, invitations, members, seats

SEAT = CAMPAIGN + "people/<slug:seat_id>/"

urlpatterns = [
    path(CAMPAIGN + "people/", members.people, name="people"),
    path(CAMPAIGN + "rename/", members.rename_campaign, name="rename_campaign"),
    path(CAMPAIGN + "cover/", members.change_cover, name="change_cover"),
    path(CAMPAIGN + "my-name/", members.rename_seat, name="rename_seat"),
    path(CAMPAIGN + "leave/", members.leave, name="leave"),
    path(CAMPAIGN + "archive/", members.archive, name="archive"),
    path(CAMPAIGN + "delete/", members.delete_campaign, name="delete_campaign"),
    path(CAMPAIGN + "view-as/", members.view_as_player, name="view_as_player"),
    path(CAMPAIGN + "view-as/stop/", members.stop_viewing, name="stop_viewing"),
    path(SEAT + "role/", members.change_role, name="change_role"),
    path(SEAT + "hand-over/", members.hand_over, name="hand_over"),
    path(SEAT + "remove/", members.remove_member, name="remove_member"),
    path(CAMPAIGN + "invite/", invitations.invite, name="invite"),
    path(CAMPAIGN + "invite/revoke/", invitations.revoke_invitation, name="revoke_invitation"),
    path(SEAT + "link/", invitations.make_seat_link, name="make_seat_link"),
    path(SEAT + "link/revoke/", invitations.revoke_seat_link, name="revoke_seat_link"),
    path(SEAT + "move/agree/", seats.agree_to_merge, name="agree_to_merge"),
    path(SEAT + "move/undo/", seats.undo_seat_move, name="undo_seat_move"),
    path(SEAT + "delete/", seats.delete_seat, name="delete_seat"),
    path(CAMPAIGN + "my-seat/keep/", seats.keep_seat, name="keep_seat"),
    path(CAMPAIGN + "my-seat/give-back/", seats.give_seat_back, name="give_seat_back"),
    path(CAMPAIGN + "bring/", assignment.bring_character, name="bring_character"),
    path(CHARACTER + "claim/", assignment.claim_character, name="claim_character"),
    path(CHARACTER + "player/", assignment.give_character, name="give_character"),
    path(CHARACTER + "campaigns/", assignment.choose_campaign, name="choose_campaign"),
]
