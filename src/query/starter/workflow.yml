#en Checks the pack and plays its scenarios on each change.
#es Revisa el paquete y juega sus escenarios con cada cambio.
name: Check
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      #en Replace OWNER with the account that you got rulepack from.
      #es Cambia OWNER por la cuenta de la que obtuviste rulepack.
      - run: cargo install --locked --git https://github.com/OWNER/rulepack --no-default-features --features cli rulepack
      - run: rulepack check . --format github
      - run: rulepack test .
