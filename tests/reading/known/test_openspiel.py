import pytest
from helpers import audit_text, games_of, simulated

import hearts_events as he
from hearts_events.services.exports.exporting import export
from hearts_events.services.logs.games import as_game


def test_training_hands(corpus, audit_json):
    path = corpus / "openspiel" / "xinxin-train.txt"
    games = audit_json(path)["games"]
    assert [game["verdict"] for game in games] == ["clean"] * 20
    assert [games[n]["hands"][0]["computed"] for n in (0, 19)] == [[0, 1, 7, 18], [14, 3, 5, 4]]
    found = [
        f for g in audit_json(path, "--rules", "broken_by=heart")["games"] for f in g["findings"]
    ]
    assert {finding["code"] for finding in found} == {"early-point-lead"}
    assert sorted({finding["line"] for finding in found}) == [4, 9, 10, 11, 14, 15, 16, 17, 19]


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("playthrough.txt", [14, 4, 1, 7]),
        ("serialized.txt", [7, 3, 16, 0]),
        ("state.json", [7, 3, 16, 0]),
        ("state.txt", [7, 3, 16, 0]),
    ],
)
def test_containers(corpus, audit_json, name, points):
    (game,) = audit_json(corpus / "openspiel" / name)["games"]
    assert (game["verdict"], game["hands"][0]["computed"]) == ("clean", points)
    assert game["hands"][0]["reported"] == (None if name == "serialized.txt" else points)


def test_the_revoke_that_openspiel_loads(corpus, audit_json):
    report = audit_json(corpus / "openspiel" / "serialized-revoke.txt")
    assert report["summary"]["findings"] == {"revoke": 1}


def test_export_to_trajectories_and_back():
    events = simulated("openspiel", 5)
    text = export(as_game(events), "openspiel").text
    scores = [event.points for event in events if isinstance(event, he.ScoreReported)]
    assert [tuple(he.audit(game).hands[0].computed) for game in games_of(text)] == scores


def test_a_wild_card_id_is_one_unreadable_finding():
    actions = export(as_game(simulated("openspiel", 5, 1)), "openspiel").text.split()
    for place in (30, 55, 80):
        report = audit_text("\n" + " ".join([*actions[:place], "99", *actions[place + 1 :]]))
        assert [(found.code, found.line) for found in report.findings] == [("unreadable", 2)]
