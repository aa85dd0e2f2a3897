import pytest
from pydantic import ValidationError

from inkbeat.hands.settings import HandsSettings


@pytest.mark.parametrize("url", ["localhost:6437", "http://localhost", "ws://", "ws://host:port"])
def test_an_address_that_could_never_connect_is_refused(url):
    with pytest.raises(ValidationError, match="websocket_url"):
        HandsSettings(websocket_url=url)
