"""A context that is used again holds nothing of the test before."""

STORE = """async () => {
  addEventListener("pagehide", () => localStorage.setItem("last", "1"));
  localStorage.setItem("first", "1");
  await new Promise((onsuccess) => Object.assign(indexedDB.open("left"), { onsuccess }));
}"""
STORED = """async () => [
  ...Object.keys(localStorage), ...(await indexedDB.databases()).map(({ name }) => name),
]"""


def test_the_next_test_finds_no_session_storage_route_or_cut_link(table, open_page, contexts):
    first = open_page(table.ana, "/about/")
    first.evaluate(STORE)
    assert {"first", "left"} <= set(first.evaluate(STORED))
    first.context.route("**/*", lambda route: route.abort())
    first.context.set_offline(True)
    contexts.give_back()

    second = open_page(address="/healthz")
    assert second.context is first.context
    assert (second.context.cookies(), second.evaluate(STORED)) == ([], [])


def test_a_context_whose_clock_was_set_is_not_used_again(open_page, contexts):
    first = open_page(address="/healthz")
    first.clock.set_system_time(0)
    contexts.give_back()
    assert open_page(address="/healthz").context is not first.context
