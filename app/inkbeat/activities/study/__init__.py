"""The protocols of the two papers' user studies."""
