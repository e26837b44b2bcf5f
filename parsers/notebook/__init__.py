"""The lines of a notebook gathered into deals."""
