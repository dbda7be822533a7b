from campaigns.people.services.invitations import make_seat_link
from fenaria.accounts.links import one_use_link, sign_in_link

ROUTES = {
    "home": "anyone",
    "build_alone": "anyone",
    "new_campaign": "anyone",
    "arrive_with_file": "anyone",
    "language": "anyone",
    "join": "anyone",
    "take_seat": "anyone",
    "use_sign_in_link": "anyone",
    "recover": "anyone",
    "confirm_email": "anyone",
    "account_login": "anyone",
    "account_signup": "anyone",
    "account_reset_password": "anyone",
    "account_reset_password_done": "anyone",
    "account_reset_password_from_key": "anyone",
    "account_logout": "anyone",
    "account": "signed in",
    "account_change_password": "signed in",
    "make_sign_in_link": "signed in",
    "revoke_sign_in_link": "signed in",
    "sign_out_elsewhere": "signed in",
    "send_confirmation": "signed in",
    "confirmation_sent": "signed in",
    "save_recovery_code": "signed in",
    "replace_recovery_code": "signed in",
    "dismiss_lost_seat": "signed in",
    "change_email": "signed in",
    "delete_account": "signed in",
}


def ids(table):
    return {
        "invitation_key": table.campaign.invitations.create(role="player").key,
        "seat_key": make_seat_link(table.referee.member, table.seat("Caio").seat_id),
        "sign_in_key": sign_in_link(table.ana.user).split("/")[-2],
        "confirmation_key": one_use_link(table.ana.user, "ana@example.org").split("/")[-2],
        "uidb36": table.ana.user.id,
        "key": "used-up",
    }
