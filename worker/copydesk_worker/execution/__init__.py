"""What makes a graph that was stopped, held or deferred go on as if it had not been. The worker and tests share it."""
