"""The parts of `ipsomun words`."""
