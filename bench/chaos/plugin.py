"""What the workers load: the tests' graphs, one for threads, and the example of a publisher."""

import examples.tiny_cms  # noqa: F401
import testbed.nested  # noqa: F401
from copydesk_worker import workflow
from testbed.workflows import three_calls

# With no model of its input, so that an input can add to `replies` and would show there if it were applied again.
workflow("on_a_thread")(lambda kit: three_calls(kit))
