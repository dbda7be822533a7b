ROUTES = {"try_demo": "anyone"}
