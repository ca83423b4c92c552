module pilotage.dev/sdk

go 1.24
