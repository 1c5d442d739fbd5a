#!/usr/bin/env python
from stormwater_portal.cli import main

if __name__ == "__main__":
    main()
