"""Serves the table to a browser on this machine, and to nothing else."""

from __future__ import annotations

import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NoReturn

import msgspec
from flask import Flask, Response, abort, request
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.serving import make_server

from evenhand.errors import InputError
from evenhand.pages.rendering import rendered
from evenhand.pages.replay import replay_page
from evenhand.play.lobby import Listing, listing, tables
from evenhand.play.session import RefusedError, Session
from evenhand.play.venue import Venue

HOST = "127.0.0.1"
LARGEST_REQUEST = 100_000
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'unsafe-inline'; img-src data:; "
    "style-src 'unsafe-inline'; connect-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}


class NewGame(Struct):
    variant: str
    seats: list[str]
    deal: int | None = None


class Command(Struct):
    revision: int
    choice: int = -1


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


class Routes:
    def __init__(self, venue: Venue) -> None:
        self.venue, self.sessions = venue, dict[int, Session]()

    def session(self, number: int) -> Session:
        if number not in self.sessions:
            if number not in self.venue.files():
                abort(404)
            self.sessions[number] = Session(self.venue, number)
        return self.sessions[number]

    def lobby(self) -> str:
        venue, games, faults = self.venue, list[Listing](), []
        try:
            venue.read_again()
        except InputError as error:
            faults.append(str(error))
        for number, file in reversed(venue.files().items()):
            try:
                games.append(listing(venue, number, file))
            except InputError as error:
                faults.append(str(error))
        return rendered(
            "lobby.html", record=venue.record, tables=tables(venue), games=games, faults=faults
        )

    def start(self) -> Response:
        wish = msgspec.json.decode(request.get_data(), type=NewGame)
        self.read_again()
        return _json({"number": self.venue.new_game(wish.variant, wish.seats, wish.deal)})

    def page(self, number: int) -> str:
        return rendered("play.html", heading=self.session(number).heading)

    def view(self, number: int) -> Response:
        """A page asks for this when it is opened, reloaded or gone back to."""
        (session := self.session(number)).cover()
        return _json(session.view())

    def rules(self, number: int) -> Response:
        return _json(self.session(number).rulebook())

    def replay(self, number: int) -> str:
        return replay_page(self.session(number).story())

    def act(self, number: int, verb: str) -> Response:
        session, order = self.session(number), msgspec.json.decode(request.get_data(), type=Command)
        if verb == "wrong":
            return _json(replace(session.view(), news=session.mark_as_wrong(order.revision)))
        verbs: dict[str, Callable[[int], None]] = {
            "move": partial(session.move, choice=order.choice),
            "advance": session.advance,
            "hint": session.ask,
            "undo": session.undo,
            "back": session.call_off,
            "sit": session.sit,
            "retry": session.carry_over,
            "redraw": lambda _: self.read_again(),
        }
        verbs.get(verb, lambda _: abort(404))(order.revision)
        if verb == "retry":  # It has read the study again, which the other games have not.
            self.sessions = {number: session}
        return _json(self.session(number).view())

    def read_again(self) -> None:
        self.venue.read_again()
        self.sessions.clear()


def _refuse_other_sites() -> None:
    """A link from another site may lead here, but nothing there can read or change a game."""
    is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Mode") == "navigate"
    site = request.headers.get("Sec-Fetch-Site", "none")
    own = f"http://{request.host}"
    if request.headers.get("Origin", own) != own or not (
        site in ("none", "same-origin") or is_link
    ):
        abort(403)
    if request.method == "POST" and not request.is_json:
        abort(415)


def _refusal(status: int, error: Exception) -> Response:
    return _json({"refused": str(error)}, status)


def application(venue: Venue) -> Flask:
    app, routes = Flask(__name__, static_folder=None), Routes(venue)
    app.config.update(TRUSTED_HOSTS=[HOST, "localhost"], MAX_CONTENT_LENGTH=LARGEST_REQUEST)
    app.before_request(_refuse_other_sites)
    app.get("/")(routes.lobby)
    app.post("/games")(routes.start)
    app.get("/games/<int:number>/")(routes.page)
    app.get("/games/<int:number>/view")(routes.view)
    app.get("/games/<int:number>/rules")(routes.rules)
    app.get("/games/<int:number>/replay")(routes.replay)
    app.post("/games/<int:number>/<verb>")(routes.act)
    for kind, status in ((RefusedError, 409), (InputError, 400), (msgspec.DecodeError, 400)):
        app.register_error_handler(kind, partial(_refusal, status))

    @app.after_request
    def with_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app


def serve(venue: Venue, port: int, announce: Callable[[str], None]) -> NoReturn:
    """Each request is carried out on this thread, in turn. Only here can a hang be stopped."""
    app, jobs = application(venue), SimpleQueue[tuple[Callable[[], Any], Future[Any]]]()

    def hand_over(environment: Any, start_response: Any) -> Any:
        jobs.put((partial(app, environment, start_response), answer := Future[Any]()))
        return answer.result()

    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used ({error.strerror}). Choose another --port."
        ) from None
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server(HOST, port, hand_over, threaded=True, fd=listener.fileno())
    threading.Thread(target=server.serve_forever, daemon=True).start()
    announce(f"http://{HOST}:{listener.getsockname()[1]}/")
    while True:
        with suppress(Empty):  # On Windows, Ctrl-C does not end a wait that has no limit.
            job, answer = jobs.get(timeout=0.25)
            answer.set_result(job())
