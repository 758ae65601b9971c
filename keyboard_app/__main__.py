import sys

from keyboard_app.commands.main import main

sys.exit(main())
