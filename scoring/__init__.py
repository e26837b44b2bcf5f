"""The parts of scoring that no game owns: hand strength, the deck, outcomes and result tables."""
