"""What a release stored in a browser opens whole. `tests/browser/test_static_site.py` opens it in a real one."""

from coinche.live import journal
from coinche.offline.answering.logs import DeviceLogs
from coinche.records.record import read_record
from coinche.tables.events import after, read_event
from tests.offline.tabs import Storage, Tab, in_a_loop
from tests.releases.kept import assert_keeps, each_release, read
from tests.serving import new_key


def opened(release):
    storage = Storage({name: store["rows"] for name, store in read(release / "device.json")["stores"].items()})
    return storage, Tab(storage), read(release / "device-expected.json")


@each_release("device.json")
@in_a_loop
async def test_its_matches_and_its_sheet_are_as_they_were(release):
    storage, tab, expected = opened(release)
    for path, answer in expected["answers"].items():
        assert_keeps(answer, (await tab.ask("GET", path)).json(), path)
    logs = DeviceLogs(lambda *call: storage.call(tab, *call))
    for table in (expected["over"], expected["playing"]):
        first, *later = map(read_event, storage.eventsAfter(table, 0))
        assert after(first.table(), later) == await journal.load(logs, table)


@each_release("device.json")
@in_a_loop
async def test_they_can_be_carried_on(release):
    _, tab, expected = opened(release)
    table, sheet = expected["playing"], f"/page/sheets/{expected['sheet']}"
    await tab.ask("POST", f"/page/tables/{table}/settings", {"level": "club"})
    tab.watch(table)
    view = await tab.play(table, lambda view: view["turn"] is None)
    record = await tab.ask("GET", f"/api/tables/{table}/record")
    assert read_record(record.text.encode()).replay().totals == view["totals"]
    assert (await tab.ask("POST", f"/page/tables/{expected['over']}/rematch", {"match": 1})).json()["match"] == 2
    passed = {"key": new_key(), "writer": new_key(), "seen": 100, "entry": {}}
    lines = (await tab.ask("POST", f"{sheet}/lines", passed)).json()["lines"]
    assert len(lines) == len(expected["answers"][sheet]["lines"]) + 1
