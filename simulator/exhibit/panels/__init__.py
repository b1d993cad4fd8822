"""The parts of the picture. Each draws what it is given, and decides nothing."""
