"""The practice site and the demo. Everything here is made-up data."""
