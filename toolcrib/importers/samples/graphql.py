"""GraphQL requests, whose query is fixed and whose variables are the arguments."""

from typing import Any

from toolcrib.importers.coerce import as_dict, as_string, paragraphs
from toolcrib.importers.drafts import Draft
from toolcrib.importers.samples.arguments import constant
from toolcrib.importers.samples.values import VARIABLE, argument_schema, example_of, holds_credential
from toolcrib.messages import excerpt
from toolcrib.schema.keywords import Schema
from toolcrib.secrets.masking import MAX_SECRETS

MAX_TOKENS = 50_000
_SCALARS = {"Int": "integer", "Float": "number", "String": "string", "Boolean": "boolean"}


def graphql_properties(members: dict[str, Any], draft: Draft) -> dict[str, Schema]:
    """The schemas of the members that GraphQL defines, if `members` are a GraphQL request. Otherwise nothing."""
    query = as_string(members.get("query"))
    quotes_secret = any(f'"{secret}"' in query for secret in draft.secrets[:MAX_SECRETS])
    document = None if quotes_secret else _parse(query)
    is_persisted = not query and "persistedQuery" in str(members.get("extensions"))
    if not (document or is_persisted):
        return {}
    # A fixed value that holds a credential would be stored in plain sight.
    properties: dict[str, Schema] = {
        key: constant(members[key])
        for key in ("operationName", "extensions")
        if key in members and example_of(members[key], key, draft.secrets) == members[key]
    }
    if document:
        properties["query"] = constant(query)
        # Models are not shown a fixed value, and only this one says what the tool does.
        draft.fields["description"] = paragraphs(draft.fields["description"], excerpt(" ".join(query.split()), 1000))
        if not isinstance(members.get("variables"), str):
            properties |= _variables(document, members, draft)
    return properties


def _parse(query: str) -> Any:
    """None unless the text is a complete GraphQL document that holds no credential."""
    if "{" not in query or VARIABLE.search(query):
        return None
    # The library takes a tenth of a second to load, and few imports need it.
    from graphql import GraphQLError, TokenKind, parse

    try:
        document = parse(query, max_tokens=MAX_TOKENS)
    except (GraphQLError, RecursionError):
        return None
    token = document.loc.start_token if document.loc else None
    while token := token and token.next:
        is_text = token.kind in (TokenKind.STRING, TokenKind.BLOCK_STRING)
        name = token.prev and token.prev.prev and token.prev.prev.value
        if is_text and holds_credential(f"{name}={token.value}"):
            return None
    return document


def _variables(document: Any, members: dict[str, Any], draft: Draft) -> dict[str, Schema]:
    declared = [
        variable
        for operation in document.definitions
        if operation.kind == "operation_definition"
        if not members.get("operationName") or (operation.name and operation.name.value) == members["operationName"]
        for variable in operation.variable_definitions or ()
    ]
    given = as_dict(members.get("variables"))
    if not declared and not given:
        return {"variables": constant(members["variables"])} if "variables" in members else {}
    schema = argument_schema(given, "variables", draft.secrets)
    properties, required = schema.setdefault("properties", {}), schema.pop("required", [])
    for variable in declared:
        name = variable.variable.name.value
        properties[name] = properties.get(name, {}) | _schema_of(variable.type, properties.get(name, {}))
        if variable.type.kind == "non_null_type" and not variable.default_value:
            required.append(name)
    if required:
        schema["required"] = list(dict.fromkeys(required))
    if not given:
        del schema["examples"]
        schema |= {} if required else {"default": {}}
    return {"variables": schema}


def _schema_of(declared: Any, guessed: Schema) -> Schema:
    """What a variable's declared type says better than its sample does."""
    inner = declared.type if declared.kind == "non_null_type" else declared
    name = inner.name.value if inner.kind == "named_type" else ""
    if name in _SCALARS or name == "ID":
        types = ["string", "integer"] if name == "ID" else [_SCALARS[name]]
        types += ["null"] if inner is declared else []
        return {"type": types if len(types) > 1 else types[0]}
    if guessed:
        return {}
    return {"type": "array"} if inner.kind == "list_type" else {"description": f"GraphQL type {name}."}
