"""`python -m scorepad` is the `scorepad` command."""

from scorepad.cli.main import main

if __name__ == "__main__":
    main()
