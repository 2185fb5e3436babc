//! What is found in an event's Ruby.

use rulepack_maps::ruby::{Code, Fault, Value};

/// The arguments of the first call of `give`.
fn arguments(script: &str) -> Vec<Value<'_>> {
    let code = Code::new(script);
    let call = code.calls().find(|call| call.method == "give");
    call.iter().flat_map(|call| code.arguments(call)).map(|argument| argument.value).collect()
}

#[test]
fn a_call_is_read_however_it_is_laid_out() {
    for script in [
        "give(:TONIC, 2)",
        "give(\n  :TONIC, # the best\n  2,\n)",
        "if give :TONIC,\n 2 then x end",
        "a = \"give(:OTHER) #{b(\")\")}\"; Kernel.give(:TONIC,2)",
        "=begin\ngive(:OTHER)\n=end\ngive(:TONIC, 2)",
    ] {
        assert_eq!(arguments(script), [Value::Symbol("TONIC"), Value::Number(2)], "{script}");
    }
    assert_eq!(arguments("thing.give = Old::TONIC"), [Value::Constant { module: "Old", name: "TONIC" }]);
}

#[test]
fn what_only_running_would_tell_is_computed() {
    for argument in
        ["name", "\"TM#{n}\"", ":\"A#{b}\"", "a ? :B : :C", "[:A, :B].sample", "pick(:A)", ":A => 1", "1.5"]
    {
        assert_eq!(arguments(&format!("give({argument})")), [Value::Computed], "{argument}");
    }
}

#[test]
fn an_unclosed_bracket_or_string_is_a_fault() {
    assert_eq!(Code::new("give(:A").fault(), Some(&Fault::Unclosed(4)));
    assert_eq!(Code::new("give([:A)").fault(), Some(&Fault::Unclosed(5)));
    assert_eq!(Code::new("give(\"A)").fault(), Some(&Fault::Unclosed(5)));
    assert_eq!(Code::new("give(1 / 2))").fault(), Some(&Fault::Unopened(11)));
}

#[test]
fn a_bracket_that_is_only_a_character_is_no_fault() {
    for script in
        ["a(\"(\") # (", "a =~ /['(]/", "a = %w[it's]", "a = <<END\n(\nEND", "a = ?(", "a = $'", "a('\\'')"]
    {
        assert_eq!(Code::new(script).fault(), None, "{script}");
    }
}
