from .generated.main import main

main()
