ROUTES = {"service_worker": "anyone", "offline_frame": "anyone"}
