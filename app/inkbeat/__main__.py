"""`python -m inkbeat` is the same as `inkbeat`."""

from inkbeat.commands import main

if __name__ == "__main__":
    main()
