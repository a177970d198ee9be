"""Over plain HTTP from another machine, an owner cannot do what would be worst to overhear."""

from tests.net.hosts import as_client
from tests.net.test_web import Socket, dial

WORST = ["set-owner", "Ada"], ["merge-people", "Ada", "Ada"], ["delete-person", "Ada"]


@as_client
def test_owner_merge_and_delete_need_a_private_connection(hosts, stack):
    behind = hosts.serve("behind", proxies=["127.0.0.1"])
    behind.server.store.db.execute(
        "CREATE TRIGGER all_own AFTER INSERT ON devices BEGIN UPDATE devices SET is_owner = 1; END"
    )
    first = Socket(stack.enter_context(dial(behind)))
    first.send("hello", 2, "Ada")
    secret = first.receive("welcome")[4]

    def owner(**way):
        client = Socket(stack.enter_context(dial(behind)), **way)
        client.send("hello", 2, "Ada", False, secret)
        return client

    plain = owner(forwarded="192.168.1.9")
    for act in WORST:
        plain.send("administer", act)
        assert plain.receive("error")[2] == "overheard"
    plain.send("administer", ["who"])
    assert len(plain.receive("administered")[4]) == 2
    for client in owner(), owner(forwarded="192.168.1.9", scheme="https"):
        client.send("administer", WORST[2])
        assert client.receive("administered")[3] is True  # It asks.
