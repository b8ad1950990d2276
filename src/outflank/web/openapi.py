"""The description of the routes, corrected where FastAPI cannot tell from their code."""

from typing import Any

from fastapi import FastAPI


class DescribedApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema:
            return self.openapi_schema
        description = super().openapi()
        for methods in description["paths"].values():
            for operation in methods.values():
                _correct(operation)
        return description


def _correct(operation: dict[str, Any]) -> None:
    operation["security"].append({})  # On loopback, the owner needs no token.
    answers = operation["responses"]
    # A refusal is JSON, whatever the route otherwise answers with.
    refusal = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    answers["4XX"]["content"] = refusal
    answers["503"] = {"description": "A database cannot be read or written.", "content": refusal}
    for content in answers.get("200", {}).get("content", {}).values():
        if "$ref" in content["schema"]:  # Of JSON lines, this describes each, and not the text.
            content["schema"].pop("type", None)
