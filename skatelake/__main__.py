from skatelake.cli.main import main

main()
