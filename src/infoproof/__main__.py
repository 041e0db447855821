import sys

from infoproof.cli import main

sys.exit(main())
