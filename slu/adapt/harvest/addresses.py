import re

from slu.errors import InputError


def check_address(address: str) -> None:
    """Read wrongly, a part of the password would pass for the host, and be shown in the driver's error."""
    credentials = address.partition("://")[2].rpartition("@")[0]
    if re.search("[@/?#]", credentials):
        raise InputError("in an address, write a password's @ / ? # as %40 %2F %3F %23")
