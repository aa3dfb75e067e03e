import csv
import io
import json
import re

from helpers import REVOKE, changed, simulated

import hearts_events as he
from hearts_events.reading.known import event_log


def test_a_sheet_is_matched_by_name_and_explained_card_by_card(cli, saved):
    sheet = saved("West,North,East,South\n4,-4,2,14\n-7,17,1,5", "mine.csv")
    dispute = json.loads(cli("show", REVOKE, "--against", sheet, "--json").stdout)["dispute"]
    assert dispute["first_difference"] == 2
    assert dispute["explanation"][0].startswith("Q♠ went to South in trick 3, not to North")


def test_typed_totals(cli):
    assert "first part in hand 2" in cli("show", REVOKE, "--against", "-4 2 14 4; 1 2 32 -3").stdout
    assert "give those totals after hand 4" in cli("show", REVOKE, "--against", "-5,3,51,15").stdout
    assert "cannot tell where" in cli("show", REVOKE, "--against", "8 3 38 15").stdout


def test_a_subtracted_moon_is_explained(cli, saved):
    games = (simulated("standard", seed) for seed in range(200))
    events = next(g for g in games if any(-26 in (getattr(e, "points", ())) for e in g))
    hand = next(h.number for h in he.audit(events).hands if -26 in h.computed)
    text = cli("show", saved(event_log.write(events)), "--hand", hand).stdout
    assert "safety shoot: adding would have ended the game" in text


def test_the_report_is_one_page_with_all_that_the_loser_needs(cli, store, tmp_path):
    (game,) = store.import_file(REVOKE)
    cli("ruling", game, "--hand", 1, "--stand", "--by", "TD", "--reason", "noticed too late")
    cli("report", game, "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    for part in (
        "North won with -5 after 4 hands",
        "standard+jd",
        "Reason: Noticed too late.",
        he.__version__,
    ):
        assert part in page
    assert re.findall(r'<span class="card[^"]*">([^<]+)<', page)[:4] == ["10♦", "A♦", "3♦", "Q♠"]
    assert f"verify --head {store.head(game)}" in page
    assert not re.search(r"<script|<link|<img|https?:", page)


def test_names_stay_text_in_the_report_and_in_csv(cli, store, saved):
    names = ("<script>alert(1)</script>", "=1+1", "![](x)", "\x1b[2J@me")
    (game,) = store.import_file(saved(event_log.write(changed(simulated(), 0, players=names))))
    page = cli("report", game).stdout
    assert ("<script" in page, "&lt;script&gt;" in page) == (False, True)
    header = next(csv.reader(io.StringIO(cli("export", game, "--to", "csv").stdout)))
    assert header[1:] == [names[0], "'=1+1", "![](x)", "\\x1b[2J@me"]
