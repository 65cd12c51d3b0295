"""A workflow's graph as a picture, with the step that a job is in."""

import asyncio
import re

from copydesk_core.base.process_pool import ProcessPool

_SPACING = '%%{init: {"flowchart": {"nodeSpacing": 4, "rankSpacing": 110, "padding": 6}}}%%'
_STYLE = """<style>
#my-svg .node :is(rect.basic, path) { fill: #f6f4ef; stroke: #c4c3b9 }
#my-svg .flowchart-link { stroke: #a9aca3 }
#my-svg .marker { fill: #a9aca3; stroke: #a9aca3 }
#my-svg .node.current rect.basic { fill: #cfe2fa; stroke: #28609f; stroke-width: 3px }
</style>"""

_drawings: dict[str, asyncio.Task[str]] = {}


async def drawn(mermaid: str) -> str:
    """Each graph is drawn once, however many ask for it at a time."""
    task = _drawings.get(mermaid)
    if not task or (task.done() and task.exception()):
        task = _drawings[mermaid] = asyncio.create_task(_draw_apart(mermaid))
    return await asyncio.shield(task)


def with_step(svg: str, step: str) -> str:
    # As LangGraph spells a node's name in Mermaid.
    name = re.sub(r"[^A-Za-z0-9_-]", lambda other: f"\\{ord(other[0]):x}", step)
    return re.sub(rf'class="node(?= [^"]*" id="[^"]*?flowchart-{re.escape(name)}-\d+")', 'class="node current', svg)


async def _draw_apart(mermaid: str) -> str:
    """Drawing holds the GIL for seconds, and its process would keep the memory."""
    pool = ProcessPool(1)
    try:
        return await pool.run(_draw, mermaid)
    finally:
        await asyncio.to_thread(pool.close)


def _draw(mermaid: str) -> str:
    import mermaidx

    # A supervisor's many agents fit a page only one below another.
    sideways = mermaid.replace("graph TD;", f"{_SPACING}\ngraph LR;", 1)
    svg: str = mermaidx.render(re.sub(r"(?m)^\s*classDef .*", "", sideways)).svg()
    if size := re.search(r'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"', svg):
        svg = svg.replace('width="100%"', f'width="{size[1]}" height="{size[2]}"', 1)
    return f"{svg.rpartition('</svg>')[0]}{_STYLE}</svg>"
