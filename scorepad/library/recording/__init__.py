"""A night being recorded. It has no terminal in it, so that any front end can use it.

    file = NotebookFile("friday.txt")
    with file.held():
        opening = Opening(file)
        opening.set_game("chinese")
        opening.seat(["Ann", "Bob"])
        night = opening.begin()
        night.answer("JJ5 88864 AQ973d")

`Opening` takes what is settled before the first deal, and `Night` all that follows. Neither holds
a rule of a game: they write notebook text (`notebook_text.py`), which the reader and the scorer of
every command judge (`scored_notebook.py`).
"""
