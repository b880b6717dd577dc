"""The value network as a compiled entry point of its own, for judging many positions."""

from taulinor.bots.distances import Distances
from taulinor.bots.learned.lowering import register_layers
from taulinor.bots.learned.networks import Networks
from taulinor.bots.learned.notes import take_notes
from taulinor.bots.learned.search import Search
from taulinor.bots.learned.value import evaluate
from taulinor.engine.jit.compiler import Kernel
from taulinor.engine.records import Table


def judge(
    tables: list[Table],
    distances: list[Distances],
    networks: list[Networks],
    searches: list[Search],
) -> None:
    take_notes(tables[0], distances[0], searches[0].notes)
    evaluate(tables[0], distances[0], networks[0], searches[0].notes, searches[0].valuation)


JUDGE = Kernel(judge, (Table, Distances, Networks, Search), register_layers)
