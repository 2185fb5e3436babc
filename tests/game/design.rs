//! Slips of design.

use super::{found, game};
use crate::check::game::{MOVES, SPECIES};

#[test]
fn each_slip_is_found_by_its_own_check() {
    let conversion = "[SHIFT]\nName = Shift\nType = NORMAL\nFunctionCode = SetUserTypesToResistLastAttack\nTarget = User\n[SINGE]";
    let third_stage = "Moves = 1,BUMP\nEvolutions = ASHEN,Level,12\n[ASHEN]\nName = A\nTypes = FIRE\nBaseStats = 1,1,1,1,1,1\nAbilities = GLOW\nMoves = 1,BUMP\n";
    let machine = "[TM1]\nName = TM1\nPocket = 4\nFieldUse = TM\nMove = BUMP\n[GEM]";
    let slips = [
        ("effect-without-chance", MOVES, "EffectChance = 10\n", ""),
        ("unblockable-attack", MOVES, "Power = 40", "Power = 40\nFlags = CanProtect"),
        ("unsuitable-target", MOVES, "[SINGE]", conversion),
        ("unsuitable-target", MOVES, "Power = 40", "Power = 40\nTarget = User"),
        ("evolution-order", SPECIES, "Moves = 1,BUMP\n", third_stage),
        ("evolution-loses-form", "PBS/pokemon_forms.txt", "[PYRELK,1]\nTypes = NORMAL\n", ""),
        ("given-twice", SPECIES, "Types = FIRE", "Types = FIRE,FIRE"),
        ("given-twice", SPECIES, "7,SINGE", "7,SINGE,7,SINGE"),
        ("impossible-member", "PBS/trainers.txt", "CINDLE,5", "CINDLE,5\n    AbilityIndex = 2"),
        ("unlearned-machine", "PBS/items.txt", "[GEM]", machine),
    ];
    let checks = |game| Vec::from_iter(found(&game, "").iter().map(|finding| finding.code));
    assert_eq!(checks(game()), [""; 0]);
    for (check, file, right, wrong) in slips {
        // The last stage has the form that the others have.
        let mut slipped = game().edit(file, right, wrong);
        if wrong == third_stage {
            slipped =
                slipped.edit("PBS/pokemon_forms.txt", "[PYRELK,1]", "[ASHEN,1]\nTypes = NORMAL\n[PYRELK,1]");
        }
        assert_eq!(checks(slipped), [check], "{wrong}");
    }
    let female = game().edit("PBS/trainers.txt", "CINDLE,5", "CINDLE,5\n    Gender = female");
    assert_eq!(
        checks(female.edit(SPECIES, "Height", "GenderRatio = AlwaysMale\nHeight")),
        ["impossible-member"]
    );
}
