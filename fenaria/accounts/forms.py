from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.core.forms import Form
from campaigns.games import GAMES
from fenaria.accounts.models import User

NEW_CHARACTER, DECIDE_LATER = "new", "later"


class CampaignForm(Form):
    name = forms.CharField(label=_("Campaign name"), max_length=80)
    referee = forms.CharField(
        label=_("Your name"), help_text=_("As your players know you."), max_length=80
    )
    system = forms.ChoiceField(
        label=_("Game"),
        help_text=_("This cannot be changed later."),
        choices=lambda: [(key, game.system.name) for key, game in GAMES.items()],
        widget=forms.RadioSelect,
    )
    starter_pack = forms.BooleanField(
        label=_("Add the starter pack"),
        help_text=_("The book's samples always come along. The pack adds a few entries of ours."),
        initial=True,
        required=False,
    )


class JoinForm(Form):
    name = forms.CharField(
        label=_("Your name"), help_text=_("Yours, not your character's."), max_length=80
    )
    character = forms.ChoiceField(
        label=_("Your character"),
        initial=NEW_CHARACTER,
        required=False,
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That character is no longer free. Choose again.")},
    )


class SwitchUserForm(Form):
    """Nothing is chosen for a guest: the link or the code may be their own, or anybody's."""

    belongings = forms.ChoiceField(
        label=_("What should happen to them?"),
        choices=[("take", _("This is me: take them along")), ("leave", _("Leave them"))],
        widget=forms.RadioSelect,
    )


class RecoveryForm(SwitchUserForm):
    code = forms.CharField(
        label=_("Recovery code"),
        help_text=_("The eight words that you were shown as a guest."),
        max_length=300,
        widget=forms.Textarea(
            {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )


class DismissalForm(Form):
    campaign = forms.CharField(max_length=16)


class NameForm(Form):
    name = forms.CharField(label=_("Your name"), max_length=80)


class PasswordForm(Form):
    """Asks for a user's password, where it is `needed`."""

    password = forms.CharField(
        label=_("Your password"),
        max_length=4096,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User, *, needed: bool = True) -> None:
        super().__init__(data)
        self.user = user
        if not needed:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(PasswordForm):
    email = forms.EmailField(label=_("New email"), max_length=254)


class DeletionForm(PasswordForm):
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))


class SignUpByMailForm(allauth.SignupForm):  # type: ignore[misc]
    def validate_unique_email(self, value: str) -> str:
        """The form never says that an address has an account: only a mail to it does."""
        return value
