ROUTES = {"robots": "anyone"}
