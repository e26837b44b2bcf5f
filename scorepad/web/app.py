"""The routes. All lie under the link's secret, and nothing else is served."""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote

import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorepad.library.recording.errors import NeedsConfirming, OutOfDate
from scorepad.schemas.errors import InvalidValue, ScorepadError
from scorepad.web import screens
from scorepad.web.actions import ACTIONS
from scorepad.web.fields import Fields
from scorepad.web.shared_night import SharedNight

MOST_BYTES = 16_384
_SECONDS_TO_WAIT = 10
"""A phone that asks for news hears within this time, so silence means that it is cut off."""
_SECONDS_BETWEEN_LOOKS = 0.5
_ANSWERS_KEPT = 5000
_ASSETS = {"phone.css": "text/css", "phone.js": "text/javascript"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Gate:
    """Lets in only requests that have the secret, and none that another site's page makes."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._secret = app, secret.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers, app = Headers(scope=scope), self._app
        given, own = scope["path"][1:].partition("/")[0], f"http://{headers.get('host')}"
        if not secrets.compare_digest(given.encode(errors="replace"), self._secret):
            app = PlainTextResponse("Ask the host for the whole link.", 404)
        elif headers.get("origin", own) != own:
            app = PlainTextResponse("Another site's page may not use this link.", 403)
        return await app(scope, receive, with_headers)


class Phones:
    """Answers the phones. Every call of the night is made in one thread, and so one at a time."""

    def __init__(self, shared: SharedNight) -> None:
        self._shared, self._run, self._changes = shared, secrets.token_hex(4), 0
        self._screen = ""
        """The HTML of the present version, once that has been drawn."""
        self._answers: dict[str, str] = {}
        """By the id of each entry that was taken, so that one which comes again counts once."""
        self._news = asyncio.Event()
        self._is_closing = False

    @property
    def _version(self) -> str:
        return f"{self._run}-{self._changes}"

    def close(self) -> None:
        """Keep no phone waiting any longer."""
        self._is_closing = True
        self._news.set()

    def _changed(self) -> None:
        """Wake the phones that wait for the next version."""
        self._changes, self._screen = self._changes + 1, ""
        self._news.set()
        self._news = asyncio.Event()

    def _follow_the_file(self) -> None:
        if self._shared.follow_the_file():
            self._changed()

    @asynccontextmanager
    async def watching_the_file(self, app: Starlette) -> AsyncIterator[None]:
        async def watch() -> None:
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
                self._follow_the_file()

        watching = asyncio.create_task(watch())
        yield
        watching.cancel()

    def _present(self) -> dict[str, str]:
        self._screen = self._screen or screens.screen(self._shared)
        return {"version": self._version, "screen": self._screen}

    async def page(self, request: Request) -> Response:
        title = os.path.splitext(os.path.basename(self._shared.file.name))[0]
        return HTMLResponse(screens.drawn("phone.html", title=title, **self._present()))

    async def screen(self, request: Request) -> Response:
        """A phone that has the present version waits here for the next."""
        if request.query_params.get("after") == self._version and not self._is_closing:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), _SECONDS_TO_WAIT)
        if self._is_closing:
            raise HTTPException(503, "The host has stopped scorepad.")
        if request.query_params.get("after") == self._version:
            return JSONResponse({"version": self._version})
        return JSONResponse(self._present())

    async def sheet(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in screens.SHEETS:
            raise HTTPException(404, "There is no such sheet.")
        return JSONResponse({"sheet": screens.sheet(name, self._shared, _asked(request))})

    async def invitation(self, request: Request) -> Response:
        link = str(request.url).partition("?")[0].removesuffix("sheet/invite")
        if len(link) > 300:
            raise HTTPException(400, "The address is too long.")
        code = segno.make(link).svg_data_uri(scale=8, light="#fff")
        sheet = screens.drawn("sheets.html", sheet="invite", link=link, code=code)
        return JSONResponse({"sheet": sheet})

    async def row(self, request: Request) -> Response:
        return JSONResponse({"words": screens.row_words(_asked(request))})

    async def report(self, request: Request) -> Response:
        night = self._shared.night
        if not night.scores.deals or self._shared.ledger.is_open:
            raise HTTPException(404, "The night has no result yet.")
        name = os.path.basename(night.file.name)
        page = await run_in_threadpool(screens.report, name, night.draft.saved)
        saved_as = quote(f"{os.path.splitext(name)[0]}.html", errors="replace")
        disposition = f"attachment; filename*=UTF-8''{saved_as}"
        return HTMLResponse(page, headers={"Content-Disposition": disposition})

    async def asset(self, request: Request) -> Response:
        name = request.url.path.rpartition("/")[2]
        return Response(screens.drawn(name), media_type=_ASSETS[name])

    async def act(self, request: Request) -> Response:
        """The id is in a header, which a browser lets no other site's form or script send."""
        if not (action := ACTIONS.get(request.path_params["name"])):
            raise HTTPException(404, "There is no such action.")
        if not 8 <= len(entry := request.headers.get("entry-id", "")) <= 64:
            raise HTTPException(400, "An entry needs an Entry-Id header of 8 to 64 characters.")
        try:
            form = Fields((await request.body()).decode())
        except (UnicodeError, ClientDisconnect):
            raise HTTPException(400, "An entry must be a whole form, in UTF-8.") from None
        if entry not in self._answers:
            self._follow_the_file()
            if self._shared.trouble:
                raise InvalidValue(self._shared.trouble, "mend the file first")
            self._answers[entry] = action(self._shared, form)
            self._changed()
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
        return JSONResponse({"message": self._answers[entry], **self._present()})

    async def refusal(self, request: Request, error: Exception) -> Response:
        if isinstance(error, OutOfDate):
            message = "Not taken: the night had moved on. This is how it stands now."
            return JSONResponse({"message": message, "is_stale": True, **self._present()}, 409)
        if isinstance(error, NeedsConfirming):
            answer = {"message": screens.sentence(error.cause), "confirm": f"Yes, {error.right_if}"}
            return JSONResponse(answer, 409)
        return JSONResponse({"message": screens.sentence(str(error))}, 422)


def _asked(request: Request) -> Fields:
    return Fields(request.scope["query_string"])


def application(phones: Phones, secret: str) -> Starlette:
    routes = [
        Route("/", phones.page),
        Route("/screen", phones.screen),
        Route("/sheet/invite", phones.invitation),
        Route("/sheet/{name}", phones.sheet),
        Route("/row", phones.row),
        Route("/page", phones.report),
        Route("/do/{name}", phones.act, methods=["POST"]),
        *(Route(f"/{name}", phones.asset) for name in _ASSETS),
    ]
    return Starlette(
        routes=[Mount(f"/{secret}", routes=routes)],
        middleware=[Middleware(Gate, secret)],
        exception_handlers={ScorepadError: phones.refusal},
        lifespan=phones.watching_the_file,
        max_body_size=MOST_BYTES,
    )
