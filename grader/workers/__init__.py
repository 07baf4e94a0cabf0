"""Judging many jobs at once, on this machine's cores or on a cluster."""

from grader.workers.address import Cluster
from grader.workers.base import Workers

__all__ = ["Cluster", "Workers", "open_workers"]


def open_workers(
    jobs: int | None = None, cluster: Cluster | None = None, *, niceness: int = 0
) -> Workers:
    """`niceness` makes local workers give way to this process, and explanations to verdicts."""
    if cluster is not None:
        from grader.workers.cluster import ClusterWorkers

        return ClusterWorkers(cluster)
    from grader.workers.local import LocalWorkers

    return LocalWorkers(jobs, niceness)
