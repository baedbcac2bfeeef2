"""`coinche arena`."""

import json
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import typer

from coinche.cli.console import one_line, progress_bar, write
from coinche.cli.errors import CHECK_FAILED, UNREADABLE, fail
from coinche.cli.files import AsJson, RulesOption, load_rules
from coinche.game.agreements import CHOICES, Agreement
from coinche.game.refusals import excerpt
from coinche.game.seats import TEAMS

if TYPE_CHECKING:
    from coinche.arena.duel import Duel
    from coinche.arena.processes import Printed
    from coinche.arena.standings import Outcome, Standings

Events: TypeAlias = "Generator[Outcome | Printed, None, None]"

MAX_DEALS = 1_000_000
MAX_SEED = 2**53 - 1
"""The largest whole number that every JSON reader keeps exact."""
_CPU = "CPU seconds a deal"
_BOT_HELP = "A level, such as club, or module:factory for a bot of your own."
_CARD_HELP = "{}: {}. One value for both bots, or A's and B's with a comma between."


def arena(
    first: Annotated[str, typer.Argument(metavar="A", help=_BOT_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent, named in the same way.")],
    rules: RulesOption = "standard",
    deals: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_DEALS, help="Each is played twice, so N deals are N pairs.")
    ] = 500,
    seed: Annotated[
        int, typer.Option(metavar="S", min=0, max=MAX_SEED, help="Picks the cards and seeds the bots.")
    ] = 0,
    signals: Annotated[
        str, typer.Option(metavar="A,B", help=_CARD_HELP.format("Calls in the play", ", ".join(CHOICES["signals"])))
    ] = Agreement().signals,
    raises: Annotated[
        str, typer.Option(metavar="A,B", help=_CARD_HELP.format("Raises", ", ".join(CHOICES["raises"])))
    ] = Agreement().raises,
    workers: Annotated[
        int | None, typer.Option(metavar="W", help="Processes. By default, one for each usable core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is there.")
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep a record file of each deal in this folder.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a duplicate match between two bots."""
    house_rules, cards = load_rules(rules), _cards(signals=signals, raises=raises)
    with _noting_signals() as noted:
        from coinche.arena.cluster import NoCluster
        from coinche.arena.duel import Duel
        from coinche.arena.entrants import BotFailure, check_name
        from coinche.arena.processes import MAX_WORKERS

        if workers is not None and not 1 <= workers <= MAX_WORKERS:
            fail(f"--workers must be from 1 to {MAX_WORKERS}", UNREADABLE)
        if workers is not None and scheduler is not None:
            fail("--workers is for this machine alone: a cluster has its own", UNREADABLE)
        try:
            check_name(first)
            check_name(second)
        except ValueError as error:
            fail(str(error), UNREADABLE)
        duel = Duel((first, second), house_rules, seed, recorded=records is not None, cards=cards)
        if records:
            _prepare(records, seed)
        try:
            standings = _tally(_outcomes(duel, deals, workers, scheduler, lambda: bool(noted)), duel, deals, records)
        except NoCluster as error:
            fail(str(error), UNREADABLE)
        except BotFailure as failure:
            fail(str(failure), UNREADABLE if failure.number is None else CHECK_FAILED)
        report = _report(duel, standings, deals)
        write(sys.stdout, (json.dumps(report) if as_json else _text(report, house_rules.turns_a_card)) + "\n")
    if report["interrupted"]:
        raise typer.Exit(128 + noted[0])


def _cards(**flags: str) -> tuple[Agreement, Agreement]:
    """Each bot's partner card, from flags that give one value for both or one for each."""
    first: dict[str, Any] = {}
    second: dict[str, Any] = {}
    for name, typed in flags.items():
        values = [value.strip().lower() for value in typed.split(",")]
        if len(values) > 2:
            fail(f"--{name} takes one value, or one for each bot, not “{excerpt(typed)}”", UNREADABLE)
        first[name], second[name] = values[0], values[-1]
    try:
        return Agreement(**first), Agreement(**second)
    except ValueError as error:
        fail(f"--{error}", UNREADABLE)


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """Note Ctrl+C rather than raise it, so that a second one cannot cut short the ending of the workers."""
    noted: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(number, lambda number, frame: noted.append(number)) for number in numbers]
    try:
        yield noted
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, signal.SIG_IGN if noted else handler)


def _prepare(folder: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob(f"{seed}-*.json")):
        fail(f"{folder} holds records from seed {seed} already: give another folder or --seed", UNREADABLE)


def _outcomes(
    duel: "Duel", deals: int, workers: int | None, scheduler: str | None, stopped: Callable[[], bool]
) -> Events:
    from coinche.arena.cluster import play_on_cluster
    from coinche.arena.processes import MAX_WORKERS, play_in_pool
    from coinche.workers.cores import usable_cores

    if scheduler is not None:
        return play_on_cluster(duel, deals, scheduler, stopped)
    return play_in_pool(duel, deals, workers or min(usable_cores(), MAX_WORKERS), stopped)


def _tally(events: Events, duel: "Duel", deals: int, records: Path | None) -> "Standings":
    from coinche.arena.processes import Printed
    from coinche.arena.standings import Standings

    standings, noisy = Standings(), set()
    with progress_bar() as progress, closing(events):
        bar = progress.add_task("deals", total=deals)
        for event in events:
            if not isinstance(event, Printed):
                standings = standings.after(event)
                if records:
                    for team, text in zip(TEAMS, event.records, strict=True):
                        (records / f"{duel.seed}-{standings.deals:07}-{team}.json").write_text(text, encoding="utf-8")
                progress.update(bar, advance=1, description=f"margin {standings.margin:+.1f}")
            elif event.complaint.name not in noisy:
                noisy.add(event.complaint.name)
                write(sys.stderr, f"coinche: {one_line(str(event.complaint))}\n")
    return standings


def _report(duel: "Duel", standings: "Standings", asked: int) -> dict[str, Any]:
    bots = []
    for name, card, side in zip(duel.bots, duel.cards, standings.sides, strict=True):
        counts = side._asdict()
        seconds = counts.pop("seconds")
        if not duel.rules.turns_a_card:
            del counts["litiges"]
        cpu = round(seconds / (2 * standings.deals), 6) if standings.deals else None
        bots.append({"name": name, **asdict(card), **counts, "cpu_per_deal": cpu})
    return {
        "seed": duel.seed,
        "deals": standings.deals,
        "deals_asked": asked,
        "interrupted": standings.deals < asked,
        "margin": standings.margin,
        "standard_error": standings.error,
        "interval": standings.interval,
        "bots": bots,
    }


def _text(report: dict[str, Any], belote: bool) -> str:
    bots, deals = report["bots"], report["deals"]
    lines = [f"Interrupted after {deals:,} of {report['deals_asked']:,} deals."] if report["interrupted"] else []
    if not deals:
        return lines[0]
    first, second = (bot["name"] for bot in bots)
    played = "1 deal, played twice" if deals == 1 else f"{deals:,} deals, each played twice"
    interval = "95% interval {:+.1f} to {:+.1f}".format(*report["interval"]) if deals > 1 else "too few for an interval"
    lines += [
        f"{first} against {second}: {played}, from seed {report['seed']}",
        f"Margin for {first}: {report['margin']:+.1f} points a deal ({interval})",
        "",
    ]
    unusual = [name for name, usual in asdict(Agreement()).items() if any(bot[name] != usual for bot in bots)]
    columns = [
        {
            "": bot["name"],
            **{name: bot[name] for name in unusual},
            **(_takes(bot, deals) if belote else _bids(bot)),
            _CPU: f"{bot['cpu_per_deal']:.4f}",
        }
        for bot in bots
    ]
    width = max(9, *(len(cell) for column in columns for cell in column.values())) + 2
    lines += [f"{label:18}" + "".join(column[label].rjust(width) for column in columns) for label in columns[0]]
    return "\n".join(lines)


def _bids(bot: dict[str, Any]) -> dict[str, str]:
    rows = {
        "contracts taken": "taken",
        "  made": "made",
        "coinches said": "coinches",
        "  won": "coinches_won",
        "surcoinches said": "surcoinches",
        "  won ": "surcoinches_won",
    }
    return {label: f"{bot[count]:,}" for label, count in rows.items()}


def _takes(bot: dict[str, Any], deals: int) -> dict[str, str]:
    def share(count: int, of: int) -> str:
        return f"{count:,} " + (f"({count / of:.0%})" if of else "").rjust(6)

    return {
        "deals taken": share(bot["taken"], 2 * deals),
        "  made": share(bot["made"], bot["taken"]),
        "  litiges": share(bot["litiges"], bot["taken"]),
    }
