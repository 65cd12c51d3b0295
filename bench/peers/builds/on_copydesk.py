from three_calls import three_calls

from copydesk_worker import workflow


@workflow("three_calls")
def build(kit):
    return three_calls(kit.model())
