"""The secrets that a device keeps for each name."""

import pytest

from president.client.identity import StoredIdentity
from president.client.preferences import Preferences


def player(name):
    return StoredIdentity(Preferences(name))


@pytest.mark.parametrize("anns_server", [None, "here", "there"])
def test_a_change_of_name_keeps_the_profile_and_loses_no_other(anns_server):
    if anns_server:
        player("Ann").keep(anns_server, "ann's")
    bo = player("Bo")
    bo.keep("here", "bo's")
    bo.rename("Ann", "here")
    assert Preferences.load().name == "Ann"
    assert player("Ann").secret_for("here") == "bo's"
    assert player("Bo").secret_for("here") == ("ann's" if anns_server == "here" else "")
    assert player("Ann").secret_for("there") == ("ann's" if anns_server == "there" else "")
