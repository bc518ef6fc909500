from rundown_desktop.cli.main import main

main()
