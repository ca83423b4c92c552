module pilotage.dev/examples

go 1.24

require pilotage.dev/sdk v0.0.0

replace pilotage.dev/sdk => ../sdk
