# frozen_string_literal: true

# Plays a battle between two of a pack's trainers, and prints each event as a line of JSON.
# After the second round it saves, and goes on from the save.
#
#     RULEPACK_LIBRARY=target/release/librulepack_c.so ruby examples/ruby/battle.rb demo Sable Alder 7

require_relative 'rulepack'

abort 'usage: battle.rb PACK TRAINER TRAINER SEED' unless ARGV.size == 4 && ARGV[3].match?(/\A\d+\z/)
source, first, second, seed = ARGV

begin
  server = Rulepack.new(ENV.fetch('RULEPACK_LIBRARY', 'librulepack_c.so'))
  pack = server.call('load', { source: source })['pack']
  setup = { sides: [{ trainer: first }, { trainer: second }] }
  step = server.call('start', { pack: pack, seed: seed.to_i, setup: setup })
  loop do
    step['events'].each { |event| puts JSON.generate(event) }
    break if step['next']['request'] == 'over' || step['round'] >= 1000

    if step['round'] == 2
      # A save is a string. A game would keep it in its own save file.
      save = server.call('save', { battle: step['battle'] })['save']
      server.call('close', { battle: step['battle'] })
      step = server.call('restore', { pack: pack, save: save })
      warn "saved after round #{step['round']}"
    end
    # For a player, a side is { choices: [...] }, with one from the `choices` request for each slot.
    step = server.call('choose', { battle: step['battle'], sides: [{ policy: 'trainer' }, { policy: 'random' }] })
  end
rescue Rulepack::Error, Fiddle::DLError => e
  abort e.message
ensure
  server&.close
end
