ROUTES = {
    "api_reference": "anyone",
    "api:openapi-json": "anyone",
    "api:api-root": "anyone",
    "api:fenaria_sheet": "anyone",
}
