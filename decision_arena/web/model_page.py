"""Model settings, with the test that `doctor` makes."""

import asyncio
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from decision_arena.errors import UsageError
from decision_arena.models.diagnosis import check_models
from decision_arena.models.endpoints import TypedService
from decision_arena.settings import load_settings
from decision_arena.web.fields import Fields
from decision_arena.web.model_choice import EFFORTS, every_role, in_use
from decision_arena.web.pages import bench, page, posted, see


def settings(request: Request, **values: Any) -> Response:
    models = bench(request).models
    service, model, fault = models.service, None, None
    try:
        model = in_use(service)
    except UsageError as error:
        fault = error.words
    shown = {"base_url": service.base_url, "model": service.model, "effort": service.effort}
    values = {"checks": [], "saved": "saved" in request.query_params, "here": "/model", **values}
    values |= {"typed": shown, "has_key": bool(service.key), "lacks_key": models.lacks_key, "efforts": EFFORTS}
    return page(request, "model", model=model, fault=fault, **values)


def choose(request: Request, form: Fields) -> Response:
    models = bench(request).models
    if form.text("action") == "clear":
        models.clear()
        return see("/model?saved")
    try:
        address, key = (form.text(name).strip("\"'") for name in ("base_url", "key"))
        models.choose(TypedService(address, form.text("model"), form.one_of("effort", EFFORTS), key))
        if form.text("action") != "test":
            return see("/model?saved")
        if in_use(models.service) is None:
            raise UsageError("web.nothing_to_test")
        checks = asyncio.run(check_models(models.service.over(load_settings()), every_role(), None))
    except UsageError as error:
        return settings(request, error=error.words, form=form)
    return settings(request, checks=checks, saved=True)


ROUTES = [Route("/model", settings), Route("/model", posted(choose), methods=["POST"])]
