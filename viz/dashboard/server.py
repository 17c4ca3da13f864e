"""Serve the dashboard: Solara's own server, kept off the internet and to this machine's pages."""

import asyncio
import errno
import mimetypes
import os
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memetics.core.errors import InputError, quoted, worded_for
from memetics.engines.cost import estimate
from memetics.engines.fast import is_cold
from memetics.engines.simulation import Simulation
from memetics.engines.when_to_compile import compiling_elsewhere
from memetics.viz.dashboard.limits import LIVE, MOST_UPLOAD_BYTES
from memetics.viz.dashboard.opening import Opening, opening_for
from memetics.viz.dashboard.scripts import solara_scripts, widget_settings

USUAL_PORT = 8765

_STATIC = str(Path(__file__).with_name("static"))
_DRAWING = str(Path(__file__).parent.with_name("drawing"))
_SCRIPTS_PATH = "/_solara/cdn"
_SOLARA_SETTINGS = {
    "SOLARA_APP": "memetics.viz.dashboard.app",
    "SOLARA_MODE": "production",  # which also turns off its check for a newer version
    "SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false",
    "SOLARA_TELEMETRY_SERVER_USER_ID": "none",
    "SOLARA_KERNEL_CULL_TIMEOUT": "120s",  # for a tab that vanishes without saying goodbye
    "SOLARA_ASSETS_PROXY": "true",
    # Never used. But if Solara cannot make this folder, it sends the browser to the internet for its scripts.
    "SOLARA_ASSETS_PROXY_CACHE_DIR": _STATIC,
    "SOLARA_ASSETS_FONTAWESOME_ENABLED": "false",
    "SOLARA_THEME_LOADER": "plain",
    "SOLARA_THEME_SHOW_BANNER": "false",
    "SOLARA_THEME_TITLE": "Memetics",
}
# Not the system's own table: Windows may give .js another type, and then modules do not load.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
_LONGEST_ADDRESS = 2_000_000
_QUICK_STEP = 1.5e-3  # seconds, compiled. Such a step is bearable in Python, while the rules compile.

_first_run: Opening | None = None


def first_run() -> Opening:
    """The run that a visitor with no permalink is shown."""
    return _first_run or opening_for()


def serve(
    opening: Opening | None = None,
    *,
    host: str = "localhost",
    port: int | None = None,
    ready: Callable[[str], object] = print,
) -> None:
    """Serve until Ctrl-C. `ready` is given the address once the dashboard answers there."""
    global _first_run
    _first_run = opening
    with _listen(host, port) as listener, ExitStack() as stack:
        parameters = first_run().parameters
        first = Simulation(parameters, threads=1)  # finds faults before anyone visits
        if is_cold() and estimate(parameters).seconds < _QUICK_STEP * max(parameters.steps, 100):
            stack.enter_context(compiling_elsewhere(Simulation.advance, first))
        else:
            first.advance()
        application = _application()
        address = ip_address(listener.getsockname()[0])
        if not address.is_loopback:
            print(
                "Anyone who can reach this address can use the dashboard, with no password.", file=sys.stderr
            )
        name = "localhost" if address.is_unspecified else f"[{host}]" if ":" in host else host
        url = f"http://{name}:{listener.getsockname()[1]}/"

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                if self.started:
                    threading.Thread(target=ready, args=(url,), daemon=True).start()

        config = uvicorn.Config(
            _OwnPagesOnly(
                application, {"localhost", host.lower(), str(address)} if address.is_loopback else None
            ),
            log_level="error",
            ws_max_size=3 * MOST_UPLOAD_BYTES,
            ws_per_message_deflate=False,
            h11_max_incomplete_event_size=_LONGEST_ADDRESS,
            timeout_graceful_shutdown=3,
        )
        with suppress(KeyboardInterrupt), worded_for("page"):
            asyncio.run(Server(config).serve([listener]))


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host.strip():
        raise InputError("The host is empty. Leave out --host to listen on this machine only.")
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) != errno.EADDRINUSE:
            reason = str(getattr(error, "strerror", None) or error).partition(" (")[0]
            raise InputError(f"The dashboard cannot listen on {quoted(host)}: {reason}.") from None
        if port is None:
            return _listen(host, 0)
        raise InputError(
            f"Port {port} is in use, perhaps by another dashboard. Leave out --port to take a free one."
        ) from None
    # Without this, a frame can wait 40 ms for the acknowledgement of the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _application() -> Starlette:
    os.environ.update(_SOLARA_SETTINGS | widget_settings())
    os.environ.pop("VIRTUAL_ENV", None)  # or IPython puts another active environment's packages before ours
    # At any address but localhost, Solara warns that its cookie would not work inside another site's page.
    warnings.filterwarnings("ignore", "Cookies with samesite=none require https", UserWarning, "solara")
    scripts = solara_scripts()
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    from solara.server import settings
    from solara.server import starlette as solara_server

    settings.assets.extra_locations = [_STATIC, _DRAWING]
    settings.main.base_url = "/"
    routes: list[Any] = [
        Route("/status", _status),
        Route(_SCRIPTS_PATH + "/{name:path}", partial(_script, scripts)),
        # Solara's own route for scripts would fetch from the internet whatever it is asked for.
        *(route for route in solara_server.routes if getattr(route, "path", "") != _SCRIPTS_PATH),
    ]
    return Starlette(routes=routes, lifespan=solara_server.lifespan)


def _script(scripts: dict[str, bytes], request: Request) -> Response:
    if (name := request.path_params["name"]) not in scripts:
        return PlainTextResponse("Not Found", 404)
    lasting = {"cache-control": "max-age=31536000, immutable"}  # each name holds its version
    return Response(scripts[name], headers=lasting, media_type=_MEDIA_TYPES[Path(name).suffix])


def _status(request: Request) -> JSONResponse:
    return JSONResponse({"runs": len(LIVE)})


class _OwnPagesOnly:
    """Turns away other sites' scripts, which a browser would otherwise let talk to a server on localhost."""

    def __init__(self, application: ASGIApp, host_names: set[str] | None) -> None:
        self._application = application
        self._host_names = host_names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_fresh(message: Message) -> None:
            if message["type"] == "http.response.start" and scope["path"].startswith("/static/assets/"):
                MutableHeaders(scope=message)["cache-control"] = "no-cache"  # an upgrade takes effect at once
            await send(message)

        if scope["type"] == "lifespan" or self._is_own(Headers(scope=scope)):
            await self._application(scope, receive, send_fresh)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            refusal = PlainTextResponse("Open the dashboard at the address that it printed.", 403)
            await refusal(scope, receive, send)

    def _is_own(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        try:
            is_named = self._host_names is None or urlsplit(f"//{host}").hostname in self._host_names
            return is_named and urlsplit(headers.get("origin", f"//{host}")).netloc == host
        except ValueError:
            return False
