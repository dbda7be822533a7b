from allauth.account import views as allauth
from django.urls import path, re_path

from fenaria.accounts.views import home, joining, language, links, passwords, profile, verification

urlpatterns = [
    path("", home.home, name="home"),
    path("build/", home.build_alone, name="build_alone"),
    path("new-campaign/", home.new_campaign, name="new_campaign"),
    path("arrive/", home.arrive_with_file, name="arrive_with_file"),
    path("language/", language.choose_language, name="language"),
    path("join/<slug:invitation_key>/", joining.join, name="join"),
    path("seat/<slug:seat_key>/", joining.take_seat, name="take_seat"),
    path("enter/<slug:sign_in_key>/", links.use_sign_in_link, name="use_sign_in_link"),
    path("recover/", links.recover, name="recover"),
    path("confirm/<slug:confirmation_key>/", verification.confirm_email, name="confirm_email"),
    path("accounts/confirm/", verification.send_confirmation, name="send_confirmation"),
    path("accounts/confirm/sent/", verification.confirmation_sent, name="confirmation_sent"),
    path("accounts/recovery/saved/", profile.save_recovery_code, name="save_recovery_code"),
    path("accounts/recovery/new/", profile.replace_recovery_code, name="replace_recovery_code"),
    path("accounts/lost-seats/", home.dismiss_lost_seat, name="dismiss_lost_seat"),
    path("accounts/", profile.account, name="account"),
    path("accounts/link/", profile.make_sign_in_link, name="make_sign_in_link"),
    path("accounts/link/revoke/", profile.revoke_sign_in_link, name="revoke_sign_in_link"),
    path("accounts/devices/", profile.sign_out_elsewhere, name="sign_out_elsewhere"),
    path("accounts/email/", profile.change_email, name="change_email"),
    path("accounts/delete/", profile.delete_account, name="delete_account"),
    # The part of django-allauth that we use, under the names that it knows.
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", passwords.sign_up, name="account_signup"),
    path("accounts/password/", passwords.change_password, name="account_change_password"),
    path("accounts/password/reset/", passwords.reset_password, name="account_reset_password"),
    path(
        "accounts/password/sent/", allauth.password_reset_done, name="account_reset_password_done"
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[-\w]+)/$",
        passwords.ChoosePassword.as_view(),
        name="account_reset_password_from_key",
    ),
]
