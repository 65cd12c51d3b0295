"""The `callbacks` commands."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

import copydesk
from copydesk import terminal
from copydesk.cli.options import AsJson
from copydesk_core.base.errors import BadInput

if TYPE_CHECKING:
    from copydesk_core.jobs.callbacks import Callback

app = typer.Typer(name="callbacks", help="See what was sent to receivers, and send it again.", no_args_is_help=True)

_ID = "A callback's, a job's or a batch's id."


@app.command("list")
def list_callbacks(
    id: Annotated[str | None, typer.Argument(metavar="ID", help=_ID)] = None,
    state: Annotated[str | None, typer.Option(metavar="NAME", help="pending, delivered or failed.")] = None,
    limit: Annotated[int, typer.Option(metavar="N", help="The most to list.")] = 100,
    as_json: AsJson = False,
) -> None:
    """List callbacks, newest first, each with its last failure."""
    with copydesk.Client() as desk:
        found = desk.callbacks.list(id, state=state, limit=limit)
        _show(desk, found, as_json)
    if len(found) == limit:
        terminal.say(f"These are the newest {limit}. --limit lists more.")


@app.command()
def resend(id: Annotated[str, typer.Argument(metavar="ID", help=_ID)], as_json: AsJson = False) -> None:
    """Send a callback again now. For a job or a batch: all that have not arrived, or else the latest."""
    with copydesk.Client() as desk:
        _show(desk, desk.callbacks.resend(id), as_json)


@app.command()
def secret(
    as_text: Annotated[
        bool, typer.Option("--key", help="Print the key inside it, as n8n's Crypto node wants.")
    ] = False,
) -> None:
    """Print the secret that signs this hub's callbacks."""
    with copydesk.Client() as desk:
        found = desk.callbacks.secret()
    terminal.show(_key_in(found) if as_text else found)


def _key_in(secret: str) -> str:
    with suppress(ValueError):
        if (key := base64.b64decode(secret.removeprefix("whsec_") + "==").decode("ascii")).isprintable():
            return key
    raise BadInput("The key in COPYDESK_WEBHOOK_SECRET is not text. Unset it on every worker, to use the hub's own.")


def _show(desk: "copydesk.Client", callbacks: Sequence["Callback"], as_json: bool) -> None:
    if as_json:
        terminal.show_json(callbacks)
    elif callbacks:
        header = ["ID", "EVENT", "ABOUT", "RECEIVER", "STATE", "ATTEMPTS", "NEXT", "ERROR"]
        terminal.show_table(header, map(_row, callbacks))
    else:
        terminal.say("No callbacks.")
    if any(each.next_attempt_at for each in callbacks) and not any(each.state == "up" for each in desk.workers()):
        terminal.say("Warning: no worker is running. Pending callbacks wait for `copydesk up`.", "yellow")


def _row(callback: "Callback") -> list[object]:
    due = callback.next_attempt_at
    return [
        callback.id,
        callback.type,
        callback.job_id or callback.batch_id or "",
        callback.receiver,
        callback.state,
        callback.attempts,
        f"{due.astimezone():%m-%d %H:%M:%S}" if due else "",
        callback.error or "",
    ]
