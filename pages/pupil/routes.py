"""The one address that pupils use. A browser is known by a random token in a cookie."""

import asyncio
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from core.base import LANGUAGES, InputError, TeenlensError, say, speaking, translated
from core.files import fingerprint
from core.people.teaching import (
    PROMPTS,
    ClosedError,
    NotJoinedError,
    Seat,
    own_beside_the_models,
    pupil_ids,
    seat,
)
from core.runtime import Backlog

from .templates import render

_COOKIE, _COOKIE_SECONDS = "teenlens_pupil", 7 * 24 * 3600
_MAX_BODY_BYTES = 100_000
_FIELD = "item-"
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
}
_TELLING_HEADERS = ("user-agent", "accept-language", "x-forwarded-for")
# Only the reply to a wrong code waits, so a classmate at the same address is never kept out.
_wrong_codes = Backlog(1, free=20)


@dataclass
class _Visit:
    query: Mapping[str, str]
    token: str
    device: str
    has_wrong_code: bool = False
    pupil: str = ""

    @property
    def language(self) -> str:
        return self.query["lang"] if self.query.get("lang") in LANGUAGES else "en"

    def link(self, **changes: object) -> str:
        """Relative, so that it works under any path and behind any proxy."""
        kept = {key: self.query[key] for key in ("code", "lang", "step") if key in self.query}
        return "?" + urlencode({k: v for k, v in (kept | changes).items() if v is not None})

    def page(self, name: str, status: int = 200, /, **values: object) -> Response:
        # The phone drops its unsent answers for any other pupil: their workshop is deleted.
        known = pupil_ids(self.token) if status < 500 else None
        values |= {"link": self.link, "pupil": self.pupil, "known": known}
        return HTMLResponse(render(name, self.language, **values), status)

    def go(self, **changes: object) -> Response:
        return RedirectResponse(self.link(**changes), 303)


def _step(visit: _Visit, own: Seat) -> int:
    """From 1; past the last task is the end. With none named, where the pupil left off."""
    tasks = list(own.workshop.form)
    if visit.query.get("step", "") in map(str, range(1, len(tasks) + 2)):
        return int(visit.query["step"])
    return max((tasks.index(task) + 1 for task, _item in own.answers()), default=1)


def _end(visit: _Visit, own: Seat, **values: object) -> Response:
    answers = list(own.answers().values())
    sentences = own_beside_the_models(own.workshop, answers)
    return visit.page("end", saved=bool(answers), sentences=sentences, **values)


def _shown(visit: _Visit, own: Seat | None) -> Response:
    if own is None:
        typed = visit.query.get("code", "")
        return visit.page("code", 404 if typed else 200, typed=typed[:20])
    joined, tasks = own.has_joined(), list(own.workshop.form)
    if not own.workshop.is_open:
        return _end(visit, own, closed=True, joined=joined)
    if not joined and not own.workshop.door_open:
        return visit.page("door", forgotten="forgotten" in visit.query)
    if not joined:
        may_teach = own.workshop.may_teach and PROMPTS in tasks
        return visit.page("consent", forgotten="forgotten" in visit.query, may_teach=may_teach)
    if (step := _step(visit, own)) > len(tasks):
        return _end(visit, own, joined=True, last=len(tasks))
    task = tasks[step - 1]
    answers = {item: answer for (of, item), answer in own.answers().items() if of == task}
    values = {
        "task": task,
        "items": own.workshop.form[task],
        "answers": answers,
        "shortened": visit.query.get("shortened", "").split(),
    }
    return visit.page("task", step=step, steps=len(tasks), **values)


def _posted(visit: _Visit, own: Seat, form: Mapping[str, str]) -> Response:
    action = form.get("action")
    if action == "hand over":
        visit.token = secrets.token_urlsafe()
        return visit.go(step=None)
    if action == "forget":
        own.withdraw()
        return visit.go(step=None, forgotten=1)
    if action == "agree":
        own.join()
        return visit.go(step=min(_step(visit, own), len(own.workshop.form)))
    return _saved(visit, own, form)


def _saved(visit: _Visit, own: Seat, form: Mapping[str, str]) -> Response:
    action, task = form.get("action"), form.get("task", "")
    typed = {
        name.removeprefix(_FIELD): text for name, text in form.items() if name.startswith(_FIELD)
    }
    if action == "save":
        taken = own.answer(task, visit.language, typed)
        return JSONResponse({"withheld": taken.withheld, "shortened": taken.shortened})
    # With no JavaScript, a withheld answer comes back as an empty field. Left so, it still counts.
    for (of, item), answer in own.answers().items():
        if of == task and answer.withheld and not typed.get(item, "").strip():
            typed.pop(item, None)
    taken = own.answer(task, visit.language, typed)
    if taken.withheld or taken.shortened:
        first = [*taken.withheld, *taken.shortened][0]
        again = visit.link(step=_step(visit, own), shortened=" ".join(taken.shortened) or None)
        return RedirectResponse(f"{again}#answer-{first}", 303)
    return visit.go(step=max(_step(visit, own) + (-1 if action == "back" else 1), 1))


def _answer(visit: _Visit, form: Mapping[str, str] | None, has_cookie: bool) -> Response:
    try:
        own = seat(visit.query.get("code", ""), visit.token, visit.device)
        visit.has_wrong_code = own is None and bool(visit.query.get("code"))
        visit.pupil = own.pupil if own else ""
        if form is None:
            return _shown(visit, own)
        if own is None:
            raise ClosedError("This workshop is closed.")
        # Without the cookie, each tap would count as one more pupil.
        if not has_cookie:
            raise InputError(
                "This browser must allow a cookie, so that your answers stay together."
            )
        return _posted(visit, own, form)
    except TeenlensError as error:
        is_closed = isinstance(error, ClosedError)
        status = 409 if is_closed else 400 if isinstance(error, InputError) else 503
        # Any other error names a file of the server's.
        with speaking(visit.language):
            cause = translated(error.args[0]) if status < 500 else ""
        if form and form.get("action") == "save":
            told = {"deleted": visit.has_wrong_code, "removed": isinstance(error, NotJoinedError)}
            return JSONResponse({"refused": cause, **told}, status)
        return visit.page("problem", status, cause=cause)


def _device(request: Request) -> str:
    """A class may share one address, so the kind of browser is part of it."""
    address = request.client.host if request.client else ""
    return fingerprint(address, *map(request.headers.get, _TELLING_HEADERS))


async def join(request: Request) -> Response:
    token, form = request.cookies.get(_COOKIE), None
    if request.method == "POST":
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _MAX_BODY_BYTES:
                return Response(say("That is too much text."), 413)
        form = dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))
    visit = _Visit(request.query_params, token or secrets.token_urlsafe(), _device(request))
    response = await run_in_threadpool(_answer, visit, form, bool(token))
    if visit.has_wrong_code:
        await asyncio.sleep(_wrong_codes.seconds_for_one_more(visit.device))
    response.headers.update(_HEADERS)
    if visit.token != token:
        response.set_cookie(_COOKIE, visit.token, _COOKIE_SECONDS, httponly=True, samesite="lax")
    return response
