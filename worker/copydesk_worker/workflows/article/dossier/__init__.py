"""An article's evidence: how much of it there may be, what goes in, and how a model is shown it."""

from copydesk_worker.workflows.article.dossier.compiling import Compiled, compile
from copydesk_worker.workflows.article.dossier.showing import Shown, shown, tokens
from copydesk_worker.workflows.article.dossier.sizing import Size, size

__all__ = ["Compiled", "Shown", "Size", "compile", "shown", "size", "tokens"]
