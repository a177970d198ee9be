"""Finding a game by mDNS, between two network namespaces that nothing else can reach."""

import subprocess

import pytest

from tests.net.namespaces import inside, ip, namespace
from tests.processes import COMMAND
from tests.terminal.screen import CTRL_C, terminal


@pytest.fixture
def lan():
    """The command that runs `president` on each of two machines with a cable between them."""
    with (
        namespace() as first,
        namespace(
            f"link add cable type veth peer name cable netns {first.pid}", beside=first
        ) as second,
    ):
        for number, holder in enumerate((first, second), start=1):
            ip(holder, f"address add 192.168.77.{number}/24 dev cable")
            ip(holder, "link set cable up")
        yield [[*inside(holder), *COMMAND] for holder in (first, second)]


def machine_of_its_own(tmp_path):
    files = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(tmp_path / "bo"))
    return files | {"PRESIDENT_DISCOVERY": "1"}


def test_join_with_no_address_sits_down_at_the_hosts_table(lan):
    with terminal("host", command=lan[0]) as ann:
        ann.wait_for(r"president join 192.168.77.1 (.|\n)*http://192.168.77.1:7453/#")
        with terminal("join", "--name", "Bo", command=lan[1], PRESIDENT_DISCOVERY="1") as bo:
            bo.wait_for("Waiting for Ann to start")
            ann.wait_for("Bo sat down")


def test_the_list_follows_a_game_as_it_opens_and_goes(lan, tmp_path):
    elsewhere = machine_of_its_own(tmp_path)
    with terminal(command=lan[1], **elsewhere) as bo, terminal(command=lan[0]) as ann:
        bo.choose("Join a game")
        bo.wait_for("Looking…")
        ann.choose("Host a game")
        bo.wait_for("192.168.77.1:7452(.|\n)*Ann's table +standard +1/8")
        ann.type("b1")
        bo.wait_for("2/8")
        ann.type(CTRL_C)
        assert ann.exit_status() == 0
        bo.wait_for("Looking…")


def readdress(machine, *changes):
    for words in changes:
        subprocess.run([*machine[: -len(COMMAND)], "ip", *words.split()], check=True)


def test_when_the_network_changes_the_invitation_follows_and_guests_find_the_host(lan, tmp_path):
    elsewhere = machine_of_its_own(tmp_path)
    with (
        terminal("host", command=lan[0]) as ann,
        terminal("join", "--name", "Bo", command=lan[1], **elsewhere) as bo,
    ):
        ann.wait_for("Bo sat down")
        for number, machine in enumerate(lan, start=5):
            readdress(
                machine, "address flush dev cable", f"address add 10.0.0.{number}/24 dev cable"
            )
        readdress(lan[0], "link add vmnet8 type veth", "address add 192.168.64.1/24 dev vmnet8")
        ann.wait_for(r"president join 10.0.0.5 (.|\n)*http://10.0.0.5:7453/#(.|\n)*Next address")
        ann.type("n")
        ann.wait_for("http://192.168.64.1:7453/#")
        ann.type("b1")
        bo.wait_for("Random bot")
        bo.type("?")
        bo.wait_for("president join 10.0.0.5")
