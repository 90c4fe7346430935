from hookgen.cli import main

main()
