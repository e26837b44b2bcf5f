"""The decisions of Open Face that can be solved exactly, and advice on them."""
