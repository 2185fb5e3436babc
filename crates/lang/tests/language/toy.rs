//! What the toy host declares. The fuzz target for the language uses it too.

use rulepack_lang::{Column, KindData};

pub const PRELUDE: &str = "
[Properties,Tool]
weight = Int
[Table,Yard]
Single = true
[Vars,Yard]
log = List<Int, 64>
[Table,Robot]
Default = true
[Vars,Robot]
tool = Tool
[Hook,Main]
Roles = a: Robot, b: Robot
[Define]
Do log(n: Int) = yard.log += n
Do note(test: Bool) = log(if test then 1 else 0)
[Source,tool,Robot]
Is = self.tool
";

pub fn tools() -> KindData {
    KindData {
        kind: "Tool".into(),
        ids: ["SAW", "AXE", "AWL", "SECRET"].map(String::from).into(),
        hidden: 1,
        flags: vec![vec!["sharp".into()], vec!["Sharp".into(), "Reach_7".into()]],
        columns: vec![("weight".into(), Column::Cells(vec![3, 9, 1, 0]))],
    }
}
