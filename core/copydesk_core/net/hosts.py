"""Whether an address looks like one that anybody can open."""

import ipaddress
import re
from urllib.parse import urlsplit

from copydesk_core.base.addresses import has_credentials
from copydesk_core.base.markdown import is_web_address
from copydesk_core.base.remembered import remembered

_INTERNAL_NAME = re.compile(
    r"^[^.]*$|\.(?:localhost|local|localdomain|internal|intranet|intra|private|corp|home|lan|arpa|svc|consul|ts\.net)$"
    # A browser reads 127.1 and 0x7f.1 as addresses.
    r"|\.(?:\d+|0x[0-9a-f]*)$"
)


def host_of(address: str) -> str:
    try:
        return (urlsplit(address).hostname or "").rstrip(".") if is_web_address(address) else ""
    except ValueError:
        return ""


@remembered(megabytes=0.1)
def is_public_address(address: str) -> bool:
    """As far as the address itself tells. It is asked for each passage of a source."""
    return not (is_internal(host_of(address)) or has_credentials(address))


def is_internal(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return bool(_INTERNAL_NAME.search(host))
    return not (getattr(address, "ipv4_mapped", None) or address).is_global
