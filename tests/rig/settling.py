"""Waits for a page to stand still. A tap that is aimed at one about to be redrawn lands on something else."""

from tests.rig.sound_card import until

COUNT_REQUESTS = """{
    const plain = fetch;
    window.unanswered = 0;
    window.fetch = async (...given) => {
        unanswered++;
        try {
            const response = await plain(...given);
            await response.clone().arrayBuffer();
            return response;
        } finally {
            unanswered--;
        }
    };
}"""
"""To be run in a page before it is tapped."""

_SHOWN = """(async () => {
    await new Promise(requestAnimationFrame);
    const busy = unanswered > 0;
    await new Promise(requestAnimationFrame);
    return { busy: busy || unanswered > 0, stamps: (await import("/link.js")).link.table?.stamps ?? null };
})()"""


def settle(evaluate, table=None):
    """Until its requests are answered and, given a `Served` table, it shows that table as it now stands."""

    def settled():
        shown = evaluate(_SHOWN)
        if shown["busy"] or not (table and shown["stamps"]):
            return not shown["busy"]
        return shown["stamps"] == table.do(table.server.bridge.picture, "an onlooker")["stamps"]

    until(settled, what="the page to settle")
