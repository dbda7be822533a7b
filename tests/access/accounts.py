ROUTES = {"home": "anyone", "account_login": "anyone"}
