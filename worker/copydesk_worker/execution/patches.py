from copydesk_worker.execution.levels import Level
from copydesk_worker.upstream.loop import install

__all__ = ["Level", "install"]
