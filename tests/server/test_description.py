"""The pages' types are generated from the description of the routes, so real answers must fit it exactly."""

import jsonschema_rs
import pytest

from coinche.server.description import describe
from tests.scoring import took
from tests.serving import BOTS, coach_says, must_act, new_key, play

DESCRIPTION = describe()


def closed(schema):
    """The same schema, allowing no field that it does not name."""
    if isinstance(schema, list):
        return [*map(closed, schema)]
    if not isinstance(schema, dict):
        return schema
    schema = {name: closed(part) for name, part in schema.items()}
    return {"additionalProperties": False, **schema} if schema.get("type") == "object" else schema


@pytest.fixture
def ask(server):
    """Makes a request, and checks its answer against the description."""

    def ask(method, route, body=None, token=None, **parameters):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = server.http.request(method, route.format(**parameters), json=body, headers=headers)
        schema = DESCRIPTION["paths"][route][method.lower()]["responses"]["200"]["content"]["application/json"][
            "schema"
        ]
        assert schema and answer.status_code == 200, (route, answer.text)
        jsonschema_rs.validate(closed({**schema, "components": DESCRIPTION["components"]}), answer.json())
        return answer

    return ask


def test_a_table_and_its_review(server, ask):
    south = server.open_table(bots=BOTS, rules={"target": 1, "announcements": True}).sit("S")
    at = {"id": south.id, "token": south.token}
    ask("POST", "/page/tables/{id}/settings", {"listed": True}, **at)
    assert ask("GET", "/page/tables").json()
    ask("POST", "/page/tables/{id}/settings", {"listed": False}, **at)
    seen = {"version": south.view_when(must_act)["version"]}
    assert coach_says(lambda: ask("POST", "/page/tables/{id}/hint", seen, **at))["suggestions"]
    play({"S": south}, until=lambda view: view["phase"] == "play" and must_act(view))
    assert ask("POST", "/page/tables/{id}/agreement", {"signals": "none"}, **at).json()["page"]
    ask("POST", "/page/tables/{id}/chat", {"text": "Bravo"}, **at)
    play({"S": south}, until=lambda view: view["winner"])
    for route in ("/page/tables/{id}/matches", "/page/tables/{id}/sheet", "/api/tables/{id}"):
        assert ask("GET", route, **at).json()
    code = ask("POST", "/page/tables/{id}/transfer", **at).json()["code"]
    ask("POST", "/page/codes", {"code": code, "key": new_key()})

    deal, review = {"source": f"{south.id}-1", "number": 1}, "/page/reviews/{source}"
    ask("GET", review, **deal)
    ask("GET", review + "/deals/{number}", **deal)
    assert coach_says(lambda: ask("POST", review + "/deals/{number}/verdicts", **deal))["steps"]
    assert coach_says(lambda: ask("POST", review + "/summary", **deal))["players"]
    share = ask("POST", review + "/deals/{number}/share", {"seat": "E"}, **deal).json()["id"]
    ask("GET", "/page/shares/{name}", name=share)


def test_the_other_pages(ask):
    ask("GET", "/page/setup")
    assert ask("POST", "/page/meaning", {"calls": ["S:80H", "E:pass", "N:100H"]}).json()["holdings"]
    ask("POST", "/page/rules/guide", {"preset": "sa-ta"})
    question = {"hand": "JH 9H AH KH QH AS 10S 7C", "auction": "E:80S N:pass W:pass"}
    assert coach_says(lambda: ask("POST", "/page/advice", question))["standing"]
    sheet = ask("POST", "/page/sheets", {"names": {"NS": "Nous"}}).json()
    line = {"key": new_key(), "writer": new_key(), "seen": 2, "entry": took("NS", "80", 100)}
    assert ask("POST", "/page/sheets/{name}/lines", line, name=sheet["id"], token=sheet["token"]).json()["lines"]
