#en Checks the game on each change.
#es Revisa el juego con cada cambio.
#en If the game is in a folder of its repository, move `.github` to the top, and put that folder in place of the dot.
#es Si el juego está en una carpeta de su repositorio, mueve `.github` a la raíz y pon esa carpeta en lugar del punto.
name: rulepack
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
