# frozen_string_literal: true

require 'fiddle'
require 'json'

# One server of the C library. It needs only Ruby's standard library.
class Rulepack
  # A request that the server refused.
  class Error < StandardError; end

  def initialize(path)
    @library = Fiddle.dlopen(path)
    @call = function('rulepack_call', [Fiddle::TYPE_LONG_LONG, Fiddle::TYPE_VOIDP], Fiddle::TYPE_VOIDP)
    @free = function('rulepack_free', [Fiddle::TYPE_VOIDP], Fiddle::TYPE_INT)
    @server = function('rulepack_open', [], Fiddle::TYPE_LONG_LONG).call
  end

  # Sends one request, and gives its result.
  def call(operation, arguments)
    pointer = @call.call(@server, "#{JSON.generate(arguments.merge(op: operation))}\0")
    response = JSON.parse(pointer.to_s.force_encoding('UTF-8'))
    @free.call(pointer)
    response.fetch('ok') { raise Error, response['error']['message'] }
  end

  def close
    function('rulepack_close', [Fiddle::TYPE_LONG_LONG], Fiddle::TYPE_INT).call(@server)
  end

  private

  def function(name, parameters, result)
    Fiddle::Function.new(@library[name], parameters, result)
  end
end
