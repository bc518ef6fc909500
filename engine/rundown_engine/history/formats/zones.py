"""Time zones by the abbreviations that sites and PHH files give."""

from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

EASTERN = "America/New_York"

# These follow a place's clock. PokerStars writes CET in summer too, and Moscow's offset has changed over the years.
_PLACES = {
    EASTERN: "ET ВВ",
    "America/Chicago": "CT",
    "America/Denver": "MT",
    "America/Los_Angeles": "PT",
    "America/Anchorage": "AKT",
    "America/Halifax": "AT",
    "America/St_Johns": "NT",
    "America/Sao_Paulo": "BRT",
    "Europe/Lisbon": "WET",
    "Europe/Paris": "CET CEST",
    "Europe/Athens": "EET",
    "Europe/Moscow": "MSK МСК",
    "Europe/Samara": "SAMT",
    "Asia/Yekaterinburg": "YEKT",
    "Asia/Omsk": "OMST",
    "Asia/Novosibirsk": "NOVT",
    "Asia/Krasnoyarsk": "KRAT",
    "Asia/Irkutsk": "IRKT",
    "Asia/Yakutsk": "YAKT",
    "Asia/Vladivostok": "VLAT",
    "Asia/Almaty": "ALMT",
    "America/Caracas": "VET",
    "Australia/Adelaide": "ACT",
    "Australia/Sydney": "AET",
    "Pacific/Auckland": "NZT",
}
_HOURS_FROM_UTC = {
    -11: "SST",
    -10: "HST HT HAST",
    -9: "AKST HDT HADT",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT COT PET ECT",
    -4: "EDT AST BOT CLT PYT AMT GYT",
    -3.5: "NST",
    -3: "ADT ART CLST PYST UYT AMST SRT",
    -2.5: "NDT",
    -2: "BRST ARST UYST",
    -1: "AZOT CVT",
    0: "UTC UT GMT Z WEZ AZOST",
    1: "BST WEST WESZ MEZ MET HNEC WAT",
    2: "MESZ MEST HAEC OEZ SAST CAT",
    3: "EEST OESZ EAT TRT FET IDT",
    3.5: "IRST",
    4: "MSD MSKS GST GET AZT MUT",
    4.5: "AFT IRDT",
    5: "PKT UZT TMT TJT MVT AQTT",
    5.5: "IST SLST",
    5.75: "NPT",
    6: "KGT BTT BDT YEKST",
    6.5: "MMT",
    7: "ICT WIB NOVST OMSST",
    8: "AWST AWT CCT HKT SGT MYT PHT WITA BNT ULAT KRAST",
    9: "JST KST WIT IRKST",
    9.5: "ACST",
    10: "AEST PGT CHST YAKST",
    10.5: "ACDT",
    11: "AEDT MAGT NCT VLAST",
    12: "NZST FJT PETT",
    13: "NZDT",
}
# Several countries use each of these. The table above has the meaning that is usual in poker.
_SHARED = {"CST", "CDT", "IST", "PST", "AST", "BST", "GST", "AMT", "SST"}

_PLACE_OF = {name: place for place, names in _PLACES.items() for name in names.split()}
_PLACE_OF |= {f"{name} Time": _PLACE_OF[f"{name[0]}T"] for name in ("Eastern", "Central", "Mountain", "Pacific")}
_PLACE_OF["GMT Time"] = "Europe/London"
_OFFSET_OF = {
    name: timezone(timedelta(hours=hours)) for hours, names in _HOURS_FROM_UTC.items() for name in names.split()
}


def zone_named(name: str) -> tzinfo | None:
    return ZoneInfo(_PLACE_OF[name]) if name in _PLACE_OF else _OFFSET_OF.get(name)


def in_zone(clock: datetime, name: str) -> datetime:
    """The moment at which a clock in that zone showed this time.

    A program that gives no zone, or a rare one, has written its computer's time. So that is read as this computer's,
    and Rundown shows the time that the file has. So is CST on a computer in China, or IST on one in Ireland.
    """
    zone = zone_named(name)
    if zone is None or (name in _SHARED and clock.astimezone().tzname() == name):
        return clock.astimezone()
    return clock.replace(tzinfo=zone)
