"""The API's description, made from the routes' own types."""

import inspect
import re
from collections.abc import Mapping, Sequence
from types import UnionType
from typing import Any, get_args

import msgspec
from aiohttp import web

from companion import TITLE
from companion.base.uploads import is_upload
from companion.system.version import release

from .access import CAMERA_PATH, COACH_PATH
from .api import ErrorReply
from .routing import Download, LargeUpload, Route, may_be_left_out

_PARAMETER = re.compile(r"\{(\w+)(?::(?:[^{}]|\{[^{}]*\})*)?\}")
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


def describe(routes: Sequence[Route], stand_ins: Mapping[Any, Any]) -> dict[str, Any]:
    """An OpenAPI 3.1 document. Each type in `stand_ins` is described as the one that it names."""
    kinds = {kind for route in routes for kind in (route.body_type, route.reply_type)}
    unions = {kind for kind in kinds if isinstance(kind, UnionType)}
    kinds = (kinds - unions).union(*map(get_args, unions))
    files = {kind: _FILE for kind in kinds if is_upload(kind) or kind is LargeUpload}
    untyped = {None, *files, Download, web.StreamResponse}
    typed = [ErrorReply, *kinds - untyped]
    found, components = msgspec.json.schema_components(
        [stand_ins.get(kind, kind) for kind in typed], ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(typed, found, strict=True))
    schemas |= {union: {"anyOf": [schemas[kind] for kind in get_args(union)]} for union in unions}
    contents = {kind: {"application/json": {"schema": schema}} for kind, schema in schemas.items()}
    contents |= {**files, Download: {"*/*": {}}}
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        path = _PARAMETER.sub(r"{\1}", route.path)
        paths.setdefault(path, {})[route.method.lower()] = _operation(route, contents)
    return {
        "openapi": "3.1.0",
        "info": {"title": TITLE, "version": release()},
        "paths": paths,
        "components": {
            "schemas": dict(sorted(components.items())),
            "securitySchemes": {
                "passcode": {"type": "http", "scheme": "bearer"},
                "coach": {"type": "http", "scheme": "coach"},
                "camera": {"type": "http", "scheme": "camera"},
            },
        },
    }


def _operation(route: Route, contents: dict[Any, Any]) -> dict[str, Any]:
    operation: dict[str, Any] = {
        "operationId": route.handler.__name__,
        "description": inspect.getdoc(route.handler),
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in _PARAMETER.findall(route.path)
        ],
        "responses": {
            "200": {"description": "Done.", "content": contents.get(route.reply_type, {})},
            "default": {"description": "An error.", "content": contents[ErrorReply]},
        },
    }
    if route.method == "POST" or route.needs_passcode:
        operation["security"] = [{"coach" if route.path == COACH_PATH else "passcode": []}]
        operation["security"] += [{"camera": []}] if route.path.startswith(CAMERA_PATH) else []
    if is_upload(route.body_type):
        operation["parameters"] += [
            {"name": name, "in": "query", "description": words, "schema": {"type": "string"}}
            for name, words in route.body_type.QUERY.items()
        ]
    if route.body_type:
        is_required = not may_be_left_out(route.body_type)
        operation["requestBody"] = {"required": is_required, "content": contents[route.body_type]}
    return operation
