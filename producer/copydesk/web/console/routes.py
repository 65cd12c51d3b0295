"""Every route of the console."""

from copydesk.web.console import controls, downloads, inbox, jobs, lists, login, new_batch

ROUTERS = [module.router for module in (login, inbox, lists, jobs, new_batch, controls, downloads)]
