import sys

from cueforge.cli.main import main

sys.exit(main())
