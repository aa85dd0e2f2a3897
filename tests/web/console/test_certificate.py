from datetime import datetime, timedelta, timezone

from inkbeat.web.console.certificate import self_signed


def test_the_certificate_is_kept_until_it_grows_old(home):
    first = self_signed(home, "kiosk.example").read_bytes()
    assert self_signed(home, "kiosk.example").read_bytes() == first
    later = datetime.now(timezone.utc) + timedelta(days=500)
    assert self_signed(home, "kiosk.example", later).read_bytes() != first
