# A change to one file can break another, so both hooks check the whole game.
- id: rulepack
  name: rulepack check
  description: Checks a game's PBS files. Builds rulepack on first use.
  language: rust
  entry: rulepack check
  pass_filenames: false
  always_run: true
- id: rulepack-system
  name: rulepack check
  description: Checks a game's PBS files with the rulepack that is on the PATH.
  language: system
  entry: rulepack check
  pass_filenames: false
  always_run: true
