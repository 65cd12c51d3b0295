from bench.hub.load import main

main()
