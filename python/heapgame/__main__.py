"""`python -m heapgame`."""

import sys

from heapgame._cli import main

if __name__ == "__main__":
    sys.exit(main())
