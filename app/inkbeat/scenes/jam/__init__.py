"""The jam scene and its three phases: drumming, learning and comparing."""
