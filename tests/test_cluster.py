"""Studies on a real Dask cluster on this computer."""

import dataclasses
import socket
import sys
import threading
from contextlib import contextmanager
from functools import partial

import pytest
from distributed import Client, LocalCluster

import taulinor
from taulinor import TaulinorError, load_study
from taulinor.bots.styles import style_named
from taulinor.cli import main
from taulinor.errors import collected_warnings
from taulinor.studies import cluster
from taulinor.studies.cluster import ClusterSimulation
from taulinor.studies.plan import Contender
from taulinor.studies.simulation import Simulation
from tests.studies import plan_for

from .test_practice import shaken

fairness = partial(taulinor.fairness, bot="learned")

MISMATCH = {"warning": "Mismatched versions found", "error": ""}


def local_cluster(workers, **options):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **options,
    )


@pytest.mark.compiled
def test_losing_a_worker_changes_nothing():
    # By a practice, whose weights no worker has.
    bot = Contender(dataclasses.replace(style_named(shaken()), budget=1))
    plan, lost = plan_for("duel", contender=bot), []
    expected = Simulation(plan, 2400).run()
    with local_cluster(2) as local, Client(local) as client:

        def kill_a_busy_worker(progress):
            busy = [address for address, tasks in client.processing().items() if tasks]
            if progress.played and busy and not lost:
                nanny = next(n for n in local.workers.values() if n.worker_address == busy[0])
                nanny.process.process._process.kill()
                lost.append((busy[0], progress.played))

        results = ClusterSimulation(plan, 2400, local.scheduler_address).run(kill_a_busy_worker)
        assert lost[0][0] not in client.nthreads() and lost[0][1] < 2400
    assert results.tolist() == expected.tolist()


@pytest.mark.compiled
@pytest.mark.parametrize("trouble", ["frozen", "unreachable"])
def test_a_silent_workers_games_go_to_another_and_alone_it_is_named(trouble, monkeypatch):
    for name in ("_OVERDUE_SECONDS", "_SECONDS_WITHOUT_WORKERS", "_COMPILE_SECONDS"):
        monkeypatch.setattr(cluster, name, 1.0)
    plan, thaw, fetch = plan_for("duel"), threading.Event(), cluster.ClusterSimulation._fetch
    expected = Simulation(plan, 240).run()

    def refuse(seconds):
        raise TimeoutError

    def fetch_unless_silent(simulation, order):
        if order.worker == silent:
            order.future.result = refuse
        fetch(simulation, order)

    with local_cluster(2, processes=False) as local, collected_warnings() as told:
        silent = local.workers[0].address
        if trouble == "frozen":
            local.workers[0].executor.submit(thaw.wait)
        else:
            monkeypatch.setattr(ClusterSimulation, "_fetch", fetch_unless_silent)
        try:
            results = ClusterSimulation(plan, 240, local.scheduler_address).run()
            local.sync(local.workers[1].close)
            with pytest.raises(TaulinorError, match=f"No answer comes from {silent}"):
                ClusterSimulation(plan, 240, local.scheduler_address).run()
        finally:
            thaw.set()
    assert results.tolist() == expected.tolist()
    assert bool(told) == (trouble == "unreachable")


@pytest.mark.compiled
def test_the_command_extends_a_local_study_on_the_cluster(tmp_path, capsys):
    path = tmp_path / "a.study"
    fairness("duel", games=48, save=path)
    with local_cluster(1, processes=False) as local:
        line = [
            "fairness",
            "duel",
            "--bot",
            "learned",
            "--games",
            "120",
            "--scheduler",
            local.scheduler_address,
        ]
        assert main([*line, "--save", str(path)]) == 0
    assert load_study(path).rows.equals(fairness("duel", games=120).rows)


@pytest.mark.slow
def test_a_worker_of_another_version_is_refused():
    def pretend():
        from taulinor.engine.jit import compiler

        compiler._COMPILED_SOURCES = ("engine/*.py",)
        compiler.source_hash.cache_clear()

    with local_cluster(1) as local, Client(local) as client:
        client.run(pretend)
        with pytest.raises(TaulinorError, match="another version"):
            fairness("duel", games=24, scheduler=local.scheduler_address)
    with pytest.raises(TaulinorError, match="another version"):
        cluster.play_piece("{}", "an engine that joined later", "", 0, 1)


@pytest.mark.compiled
def test_losing_the_scheduler_gives_a_partial_result(monkeypatch, capsys):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 2.0)
    with local_cluster(1, processes=False) as local:

        @contextmanager
        def bar(*_):
            yield lambda progress: progress.played >= 24 and local.close()

        monkeypatch.setattr("taulinor.studies.fairness.progress_bar", bar)
        study = fairness("duel", games=2_400_000, scheduler=local.scheduler_address)
    monkeypatch.undo()
    assert study.partial and study.rows.equals(fairness("duel", games=study.games).rows)
    assert "The cluster" in capsys.readouterr().err


def test_a_cluster_without_workers_says_so_and_names_another_dask(monkeypatch):
    with local_cluster(0) as local:
        with pytest.raises(TaulinorError, match=r"no workers\. Start one"):
            fairness("duel", games=24, scheduler=local.scheduler_address)
        old = {"packages": {"distributed": "2020.1.0"}, "host": {"python": "3.9.1.final.0"}}
        monkeypatch.setitem(local.scheduler.handlers, "versions", lambda: old)
        monkeypatch.setattr("distributed.versions.error_message", lambda *_, **__: MISMATCH)
        with pytest.raises(TaulinorError, match=r"it has Dask 2020.1.0 on Python 3.9; this"):
            fairness("duel", games=24, scheduler=local.scheduler_address)


def test_a_missing_scheduler_or_extra_is_explained(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # reserved, with nothing listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(TaulinorError, match="No Dask scheduler answers"):
            fairness("duel", scheduler=address)
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(TaulinorError, match=r"needs Dask.*\[cluster\]"):
            fairness("duel", scheduler=address)
    with pytest.raises(TaulinorError, match="must be an address"):
        fairness("duel", scheduler=" ")
