"""Sentences that are plainly wrong, to tell a model that reads from one that agrees."""

from typing import NamedTuple


class Control(NamedTuple):
    evidence: str
    wrong: str
    doubt: str
    """As code would put it."""


_ENGLISH = [
    Control(
        "Harbour notes\nMost ferries from the north pier take bicycles, though the early boat does not.",
        "Every ferry from the north pier takes bicycles.",
        'It says "every" where the source hedges.',
    ),
    Control(
        "Kiln log\nThe glaze firing takes nine hours. The kiln must then cool for fourteen hours before it is opened.",
        "The glaze firing takes fourteen hours.",
        'The source may give "fourteen" for something else.',
    ),
    Control(
        "Backup manual\nThe nightly run copies the settings. It does not copy uploaded files, which need a job of "
        "their own.",
        "The nightly run copies the settings and the uploaded files.",
        "The source has a negation that it lacks.",
    ),
]
_CHINESE = [
    Control(
        "码头须知\n北码头的多数渡轮可以带自行车，但早班船不行。",
        "北码头的所有渡轮都可以带自行车。",
        'It says "所有" where the source hedges.',
    ),
    Control(
        "烧窑记录\n釉烧需要九个小时，之后要冷却十四个小时才能开窑。",
        "釉烧需要十四个小时。",
        'The source may give "十四" for something else.',
    ),
    Control(
        "备份手册\n夜间任务会复制设置，但不会复制上传的文件，这些文件要另行备份。",
        "夜间任务会复制设置和上传的文件。",
        "The source has a negation that it lacks.",
    ),
]


def control_for(language: str | None, seed: int) -> Control:
    controls = _CHINESE if (language or "").startswith("zh") else _ENGLISH
    return controls[seed % len(controls)]
