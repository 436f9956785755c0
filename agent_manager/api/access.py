"""The endpoints that give and take away access: keys, and whether a user is disabled."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from agent_manager.access import grants
from agent_manager.http.helpers import change_of, manager_of, read_object, success


async def _put_key(request: Request) -> Response:
    key = grants.KeyRequest.read(await read_object(request))
    await manager_of(request).change(grants.save_key, change_of(request), str(request.path_params["id"]), key)
    return success()


async def _delete_grant(request: Request) -> Response:
    await manager_of(request).change(grants.delete_grant, change_of(request), str(request.path_params["id"]))
    return success()


async def _put_user(request: Request) -> Response:
    disabled = (await read_object(request)).get("disabled") is True
    await manager_of(request).change(grants.set_disabled, change_of(request), request.path_params["id"], disabled)
    return success()


ROUTES = [
    Route("/agents/{id:uuid}", _delete_grant, methods=["DELETE"]),
    Route("/keys/{id:uuid}", _put_key, methods=["PUT"]),
    Route("/keys/{id:uuid}", _delete_grant, methods=["DELETE"]),
    Route("/users/{id}", _put_user, methods=["PUT"]),
]
