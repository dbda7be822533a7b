from allauth.account.auth_backends import AuthenticationBackend


class Backend(AuthenticationBackend):  # type: ignore[misc]
    """Every session stores this class's path, so moving it would sign everybody out."""
