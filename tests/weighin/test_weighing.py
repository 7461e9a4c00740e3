"""A weigh-in through a pseudo-terminal and the real daemon."""

import signal
from decimal import Decimal

import pytest

from companion.weighin.scale.profiles import PROFILES
from tests.running import Daemon, eventually
from tests.weighin.scale.fakes import FakeScale, frame

HOME = ["2.51", "2.90", "3.00", "2.74", "2.74", "2.66", "2.85", "2.99", "2.40", "2.95", "2.81"]
AWAY = ["2.60", "3.01", "2.70", "2.72", "2.88", "2.93", "2.55", "2.64", "2.97", "2.79", "2.58"]


class RaggedScale(FakeScale):
    """Its frames arrive in pieces, and a read seldom ends where a frame does."""

    _unsent = b""

    def send(self, data):
        self._unsent += data
        cut = max(0, len(self._unsent) - 7)
        super().send(self._unsent[:cut])
        self._unsent = self._unsent[cut:]


@pytest.fixture
def scale(tmp_path):
    fake = RaggedScale(tmp_path / "scale")
    yield fake
    fake.unplug()


def station(daemon):
    return daemon.state["weigh_in"]


def empty_pan(daemon, scale, profile):
    scale.stream = frame(profile, "0.00")
    eventually(lambda: station(daemon)["status"] == "ready")


def set_down(daemon, scale, profile, grams):
    wobble = (Decimal(grams) + Decimal(swing) for swing in ("-0.60", "0.35", "-0.12"))
    scale.stream = b"".join(frame(profile, each, stable=False) for each in wobble)
    eventually(lambda: station(daemon)["status"] != "ready")
    scale.stream = frame(profile, grams)
    eventually(lambda: station(daemon)["on_pan"])


def test_two_teams_of_eleven(tmp_path, scale):
    with Daemon(
        tmp_path, "--scale", scale.path, "--scale-profile", "and", own_process=True
    ) as daemon:
        daemon.do("weigh_in", side="home")
        for grams in HOME:
            empty_pan(daemon, scale, "and")
            set_down(daemon, scale, "and", grams)
        assert station(daemon)["not_cleared"] == ["away"]

        # The last figure is left on the pan through a change of team, and an unplugging.
        daemon.tap("next")
        eventually(lambda: station(daemon)["side"] == "away")
        scale.unplug()
        eventually(lambda: not daemon.state["scale"]["connected"])
        scale.plug_in()
        eventually(lambda: station(daemon)["grams"] == HOME[-1])
        for grams in AWAY:
            empty_pan(daemon, scale, "and")
            set_down(daemon, scale, "and", grams)
            assert daemon.state["sound"]["names"] == ["fail" if grams == "3.01" else "pass"]

        daemon.wait_for(saved=True)
        daemon.stop(signal.SIGKILL)
        # Nobody saw what the pan read meanwhile, so the pass that lay on it is weighed again.
        assert "again" in station(daemon.start())["withdrawal"]
        assert station(daemon)["not_cleared"] == ["away"]
        daemon.do("weigh_in", side="away")
        empty_pan(daemon, scale, "and")
        set_down(daemon, scale, "and", AWAY[-1])
        record = daemon.get("/api/weigh-in")
        assert [entry["grams"] for entry in record["home"]] == HOME
        assert [entry["grams"] for entry in record["away"]] == AWAY
        assert [entry["over"] for entry in record["away"] if entry["verdict"] != "pass"] == ["0.01"]
        assert 1 not in daemon.trace.levels("relay")


def test_every_make_can_be_chosen_while_the_box_runs_and_is_remembered(daemon, scale):
    daemon.do("weigh_in", side="home")
    for profile in PROFILES:
        scale.stream = b""
        daemon.post("/api/scale", {"port": scale.path, "profile": profile, "remember": True})
        eventually(lambda name=profile: daemon.state["scale"]["profile"] == name)
        empty_pan(daemon, scale, profile)
        set_down(daemon, scale, profile, "2.95")
    assert [entry["grams"] for entry in daemon.get("/api/weigh-in")["home"]] == ["2.95"] * 10
    daemon.stop()
    assert daemon.start().get("/api/scale")["choice"]["profile"] == profile


def test_a_failed_import_leaves_the_old_roster(daemon):
    def upload(content):
        headers = {"Content-Type": "application/octet-stream"}
        return daemon.request("/api/rosters/home?name=team.csv", content, headers)

    assert upload(b"No.,Pos,Player\n12,QB,First\n55,C,Second\n")[1]["figures"] == 2
    status, answer = upload(b"No.,Pos,Player\ntwelve,QB,First\n")
    assert (status, "team.csv: row 2" in answer["error"]) == (400, True)
    assert len(daemon.get("/api/weigh-in")["teams"]["home"]["roster"]) == 2


@pytest.mark.own_process
def test_a_teams_weigh_in_outlives_a_kill_while_others_have_the_table(daemon):
    daemon.do("new_game", rules="league", home="Bears", away="Lions")
    daemon.do("load_roster", side="home", figures=[{"number": "00", "name": "Zed"}])
    for grams in HOME:
        daemon.do("type_weight", side="home", grams=grams)
    daemon.to_kickoff(home="Owls", away="Jets")
    assert daemon.do("type_weight", team="Lions", grams="3.01")["saved"]
    daemon.stop(signal.SIGKILL)

    daemon.start().do("new_game", rules="league", home="Lions", away="Bears")
    record = daemon.get("/api/weigh-in")
    assert [entry["grams"] for entry in record["away"]] == HOME
    assert (record["away"][0]["number"], record["away"][0]["name"]) == ("00", "Zed")
    assert [entry["verdict"] for entry in record["home"]] == ["fail"]
    assert station(daemon)["not_cleared"] == ["home"]


def test_a_game_keeps_the_word_by_which_a_team_was_cleared(daemon):
    daemon.post("/api/teams", {"name": "Bears"})
    daemon.do("clear_by_word", team="Bears")
    daemon.to_first_down()
    teams = daemon.get(f"/api/games/{daemon.state['game_id']}")["weigh_in"]["teams"]
    assert [(each["cleared"], each["by_word"]) for each in teams.values()] == [
        (True, True),
        (False, False),
    ]
    assert b"by the referee's word" in daemon.get("/api/weigh-in.csv")
