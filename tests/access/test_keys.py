"""Keys, their file and their command."""

import stat
from urllib.parse import parse_qs, urlsplit

import pytest

import hearts_events as he
from hearts_events.errors import NotAllowedError
from hearts_events.permission import Caller, calling_as
from hearts_events.services.access import keys

URL = "https://hearts.example.org"


def secret_in(link):
    return parse_qs(urlsplit(link.strip()).query)["key"][0]


@pytest.fixture
def game(store):
    keys.links_lead_to(store, URL)
    return store.new(["Ann", "Ben", "Cat"])


def test_a_scorers_link_lasts_until_it_is_revoked(store, game):
    link = keys.scorer_link(store, game[:6])
    restarted = he.Store(store.path)
    assert link == keys.scorer_link(restarted, game)
    assert link.startswith(f"{URL}/?key=")
    scorer = keys.caller_with(restarted, secret_in(link))
    assert (scorer.kind, scorer.game) == ("scorer", game)

    keys.revoke(store, scorer.key)
    assert keys.scorer_link(store, game) != link
    for secret in (secret_in(link), scorer.key, "", None, "é\ud800"):
        with pytest.raises(NotAllowedError):
            keys.caller_with(store, secret)


def test_secrets_are_only_in_a_file_that_only_its_owner_reads(store, game, cli):
    key = keys.key_for(store, "director")
    with calling_as(lambda: keys.caller_with(store, key.secret)):
        store.append(game, [he.DetailsCorrected(title="Final", by="Dee", reason="Named")])
    exported = cli("export", game).stdout
    assert (key.name in exported, key.secret in exported) == (True, False)
    files = store.path.parent.iterdir()
    (holder,) = [file for file in files if key.secret.encode() in file.read_bytes()]
    assert (holder.name, stat.S_IMODE(holder.stat().st_mode)) == (".hearts.db.keys", 0o600)


@pytest.mark.parametrize("kind", ["scorer", "viewer"])
def test_only_a_director_sees_makes_or_revokes_keys(store, game, kind):
    director = keys.key_for(store, "director")
    attempts = [
        lambda: keys.keys_in_use(store),
        lambda: keys.scorer_link(store, game),
        lambda: keys.revoke(store, director.name),
    ]
    for attempt in attempts:
        with calling_as(lambda: Caller(kind, "some-key", game)), pytest.raises(NotAllowedError):
            attempt()


def test_a_damaged_revocation_lets_nobody_in(store, game):
    key, file = keys.key_for(store, "viewer"), keys.keys_file(store)
    keys.revoke(store, key.name)
    file.write_bytes(file.read_bytes()[:-4])
    with pytest.raises(he.StoreError, match="delete that file"):
        keys.caller_with(store, key.secret)


def test_the_command_replaces_a_leaked_directors_link(store, game, cli):
    leaked = secret_in(cli("keys", "--director").stdout)
    name = keys.caller_with(store, leaked).key
    new = secret_in(cli("keys", "--revoke", name, "--director").stdout)
    assert keys.caller_with(store, new).kind == "director"
    scorer = cli("keys", "--scorer", game[:8]).stdout.strip()
    listed = cli("keys").stdout
    assert (new in listed, scorer in listed, leaked in listed) == (True, True, False)
    assert cli("keys", "--revoke", name).exit_code == 2


def test_there_is_no_link_before_the_dashboard_has_an_address(cli):
    assert "--public-url" in cli("keys", "--viewer").stderr
