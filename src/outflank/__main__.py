"""`python -m outflank`."""

from outflank.cli import main

if __name__ == "__main__":
    main()
