//! What a bot needs to search: copies of a battle, and machine code to play them on.

use rulepack_base::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Side;
use crate::protocol::query_table::to_json;
use crate::protocol::{Args, Error, ErrorCode, Handle, Result, Server};

impl Server {
    pub(super) fn clone_battle(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Which {
            battle: Handle,
            seed: Option<u64>,
            seen_by: Option<Side>,
        }
        let lang = args.lang;
        let Which { battle, seed, seen_by } = args.read()?;
        let original = self.battles.get(battle)?;
        let copy = match seed {
            Some(seed) => original.fork(seed),
            None => original.clone(),
        };
        self.admit_battle(copy, seen_by, lang)
    }

    pub(super) fn compile(&mut self, args: Args) -> Result<Value> {
        #[derive(Deserialize)]
        struct Compile {
            pack: Handle,
            battle: Option<Handle>,
        }
        #[derive(Serialize)]
        struct Answer {
            machine_code: bool,
        }
        let Compile { pack, battle } = args.read()?;
        let pack = self.packs.get(pack)?;
        if let Some(battle) = battle {
            let bout = self.battles.get_mut(battle)?;
            if !std::sync::Arc::ptr_eq(bout.battle().rules(), pack.rules()) {
                let reason = text!(
                    "it began under another pack, or before this one was reloaded; `save` it and `restore` it first",
                    "empezó con otro paquete, o antes de recargar este; usa antes `save` y `restore`"
                );
                return Err(Error::at(ErrorCode::InvalidInput, "battle", reason));
            }
            bout.run_on(pack.compile())?;
        }
        to_json(Answer { machine_code: pack.compile().is_native() })
    }
}
