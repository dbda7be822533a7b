"""The OpenAPI document as a page, in the site's own look and with no script."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fenaria.api.root import api

Json = dict[str, Any]


@dataclass
class Call:
    method: str
    path: str
    group: str
    summary: str
    description: str
    needs_token: bool
    parameters: list[str]
    body: str
    answer: str


@login_not_required
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", {"calls": calls()})


@cache
def calls() -> list[Call]:
    document = json.loads(json.dumps(api.get_openapi_schema()))
    schemas = document["components"]["schemas"]

    def outline(holder: Json | None) -> str:
        if not holder or "content" not in holder:
            return ""
        example = shape(holder["content"]["application/json"]["schema"], schemas)
        return json.dumps(example, indent=2, ensure_ascii=False)

    return [
        Call(
            method=method.upper(),
            path=path,
            group=call["tags"][0],
            summary=call["summary"],
            description=call.get("description", ""),
            needs_token="security" in call,
            parameters=[
                f"{each['name']} ({each['in']}): {shape(each['schema'], schemas)}"
                for each in call["parameters"]
                if each["in"] != "path"
            ],
            body=outline(call.get("requestBody")),
            answer=outline(next(iter(call["responses"].values()))),
        )
        for path, methods in document["paths"].items()
        for method, call in methods.items()
    ]


def shape(schema: Json, schemas: Json) -> Any:
    """A schema as the JSON that it describes, with each value's type in its place."""
    match schema:
        case {"$ref": reference}:
            return shape(schemas[reference.rpartition("/")[2]], schemas)
        case {"anyOf": [first, *_]} | {"allOf": [first]}:
            return shape(first, schemas)
        case {"properties": fields}:
            required = schema.get("required", ())
            return {k if k in required else f"{k}?": shape(v, schemas) for k, v in fields.items()}
        case {"additionalProperties": dict() as values}:
            return {"…": shape(values, schemas)}
        case {"items": item} | {"prefixItems": [item, *_]}:
            return [shape(item, schemas)]
        case {"enum": options}:
            return " | ".join(map(str, options))
        case {"minimum": least, "maximum": most}:
            return f"{least} to {most}"
    return schema.get("format") or schema.get("type", "any")
