import sys

from model_builder.commands.main import main

if __name__ == "__main__":  # Worker processes import this file too.
    sys.exit(main())
