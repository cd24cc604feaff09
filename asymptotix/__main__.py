from asymptotix.cli import main

raise SystemExit(main())
