"""What a phone may ask around a game: songs and sheets, pages to print, stored games, and the sound check."""

import tempfile
from dataclasses import asdict
from typing import Any, BinaryIO, Literal, cast

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from assistant.errors import UserError
from assistant.games.commands import GiveSheet
from assistant.games.plan import Refused
from assistant.games.shelf import GAMES, QUICK
from assistant.sheets import troupe
from assistant.sheets.sheet import Sheet
from assistant.views import printing
from assistant.web import options, staffs
from assistant.web.errands import Errands
from assistant.web.messages import answer, limited, read
from assistant.web.speech import say

LARGEST_UPLOAD = 60_000_000
_MOST_GAMES = 600


class SheetChoice(BaseModel):
    """A file to read as a sheet, or none for paper; and whom to give it to, or nobody as yet."""

    file: str | None
    player: str | None = None


class DeviceChoice(BaseModel):
    """With no name the table finds that device by itself. With no kind it looks for both again."""

    kind: Literal["microphone", "loudspeaker"] | None = None
    name: str = ""


class SetUpRoutes:
    """They run on the server's thread."""

    def __init__(self, errands: Errands):
        self._errands, self._bridge = errands, errands.bridge
        self._table = errands.bridge.app.table
        self._folder = self._table.journal.path.parent

    def routes(self) -> list[Route]:
        return [
            Route("/api/options", self.options),
            Route("/api/library", self.library),
            Route("/api/songs", self.upload, methods=["POST"]),
            Route("/api/sheet", self.sheet, methods=["POST"]),
            Route("/api/games/{most:int}", self.games),
            Route("/api/checkup", self.checkup, methods=["GET", "POST"]),
            Route("/games/{id:int}", self.case_file),
            Route("/print/{name}", self.printout),
        ]

    async def options(self, request: Request) -> Response:
        self._errands.phone(request)
        offered = await self._errands.at_the_table(self._bridge.options)
        if request.query_params.get("files") != "0":
            offered["files"] = await self._errands.slowly("lists", options.files, self._table.library)
        return answer(offered)

    async def library(self, request: Request) -> Response:
        self._errands.phone(request)
        words, sheets = request.query_params.get("find", "")[:100], request.query_params.get("kind") == "sheet"
        found = await self._errands.slowly("lists", options.search, self._table.library, words, sheets)
        return answer({**found, "largest": LARGEST_UPLOAD})

    async def upload(self, request: Request) -> Response:
        self._errands.phone(request)
        name = request.query_params.get("name", "")
        try:
            with tempfile.TemporaryFile(dir=self._folder) as file:  # /tmp may be in memory
                async for chunk in limited(request, LARGEST_UPLOAD):
                    file.write(chunk)
                file.seek(0)
                kept = await self._errands.slowly("files", self._table.library.add, name, cast(BinaryIO, file))
        except OSError as error:
            raise UserError(f"I can't store that: {error.strerror}.") from error
        return answer({"file": kept})

    async def sheet(self, request: Request) -> Response:
        """Unlike an order, it answers only once the sheet has been read, so a refusal goes to whoever chose it."""
        self._errands.phone(request)
        choice = await read(request, SheetChoice)
        sheet = None if choice.file is None else await self._errands.slowly("files", self._read, choice.file)
        if choice.player is not None:
            await self._errands.at_the_table(self._give, choice.player, sheet)
        return answer({"title": sheet and sheet.title})

    async def games(self, request: Request) -> Response:
        self._errands.phone(request)
        most = min(request.path_params["most"], _MOST_GAMES)
        return answer(await self._errands.slowly("lists", options.stored_games, self._folder, most))

    async def checkup(self, request: Request) -> Response:
        self._errands.phone(request)
        choice = await read(request, DeviceChoice) if request.method == "POST" else None
        return answer(await self._errands.at_the_table(self._check_up, choice))

    async def case_file(self, request: Request) -> Response:
        self._errands.phone(request)
        wanted = self._folder, self._table.library, request.path_params["id"]
        return HTMLResponse(await self._errands.slowly("print", options.case_file, *wanted))

    async def printout(self, request: Request) -> Response:
        self._errands.phone(request)
        job = await self._errands.at_the_table(self._print_job, request.query_params.get("game", ""))
        if (name := request.path_params["name"]) not in (*printing.titles(job.game), "characters"):
            raise HTTPException(404, "There is no such page to print.")
        return HTMLResponse(await self._errands.slowly("print", printing.page, job, name, staffs.pictures))

    def _check_up(self, choice: DeviceChoice | None) -> dict[str, Any]:
        if not (checkup := self._bridge.app.checkup):
            raise Refused(say("checkup.none"))
        if choice and choice.kind:
            checkup.choose(choice.kind, choice.name)
        elif choice:
            checkup.search()
        return {
            "findings": [finding._asdict() for finding in checkup.findings()],
            "devices": list(map(asdict, checkup.devices())),
            "level": checkup.level,
            "searching": checkup.searching,
        }

    def _read(self, file: str) -> Sheet:
        library = self._table.library
        if not library.catalogue.index.entry(file) and all(file != s.source for s in troupe.characters().values()):
            raise Refused(say("library.no_such_file"))
        return staffs.read(file, library.folder)

    def _give(self, player: str, sheet: Sheet | None) -> None:
        if player not in self._bridge.app.snapshot.standing.players:
            raise Refused(say("order.no_such_player"))
        if (reply := self._bridge.app.from_phone(None, GiveSheet(player, sheet))).status == "refused":
            raise Refused(reply.said)

    def _print_job(self, name: str) -> printing.Job:
        """For the game on the table, unless another is named."""
        session, settings = self._table.session, self._table.settings
        game = GAMES.get(name) or (session.game if session else QUICK)
        return printing.job(game, settings, session.state if session and session.game is game else None)
