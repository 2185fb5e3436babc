//! The checks of a whole game, by their stable names.

use rulepack_pbs::Check;

pub(crate) const BAD_FACT: &str = "whole-game-file";
pub(super) const UNREADABLE_MAP: &str = "unreadable-map";
pub(super) const EVENT_NAME: &str = "event-unknown-name";
pub(super) const EVENT_SYNTAX: &str = "event-syntax";
pub(super) const MISSING_MAP: &str = "missing-map";
pub(super) const MISSING_FILE: &str = "missing-file";
pub(super) const NO_CHANCE: &str = "effect-without-chance";
pub(super) const NO_PROTECT: &str = "unblockable-attack";
pub(super) const WRONG_TARGET: &str = "unsuitable-target";
pub(super) const EVOLUTION_ORDER: &str = "evolution-order";
pub(super) const LOST_FORM: &str = "evolution-loses-form";
pub(super) const IMPOSSIBLE_MEMBER: &str = "impossible-member";
pub(super) const GIVEN_TWICE: &str = "given-twice";
pub(super) const UNLEARNED_MACHINE: &str = "unlearned-machine";

/// The checks that need the game's other folders. Only `check` runs them.
pub(crate) const OF_FOLDERS: &[Check] = &[
    Check::new(
        EVENT_NAME,
        "An event names a species, an item, a move or a trainer that the PBS files lack. It is an error if the game would crash and a player can get there, and otherwise a warning.",
        "Un evento nombra una especie, un objeto, un movimiento o un entrenador que no está en los archivos PBS. Es un error si el juego se cerraría y el jugador puede llegar allí; si no, es un aviso.",
    ),
    Check::new(
        EVENT_SYNTAX,
        "An event's script has a bracket or a string that is never closed, or a bracket too many. The game crashes when it runs the script.",
        "El script de un evento tiene un paréntesis o un texto sin cerrar, o un paréntesis de más. El juego se cierra al ejecutarlo.",
    ),
    Check::new(
        MISSING_FILE,
        "A record that the game uses has no picture or sound of some sort. The game shows a question mark, stays silent or crashes. Nothing is said if the folder has none of that sort.",
        "A un registro que el juego usa le falta una imagen o un sonido. El juego muestra un interrogante, no suena o se cierra. No se dice nada si la carpeta no tiene ninguno de esa clase.",
    ),
    Check::new(
        MISSING_MAP,
        "A transfer, an encounter table, a connection or some metadata is for a map that the game does not have. A transfer there crashes the game.",
        "Un traslado, una tabla de encuentros, una conexión o unos metadatos son de un mapa que el juego no tiene. Un traslado a ese mapa cierra el juego.",
    ),
    Check::new(
        UNREADABLE_MAP,
        "A map, or another file of RPG Maker in the Data folder, cannot be read. Its events are not checked.",
        "No se puede leer un mapa u otro archivo de RPG Maker de la carpeta Data. Sus eventos no se comprueban.",
    ),
];

/// The checks that need only the pack.
pub(crate) const OF_DESIGN: &[Check] = &[
    Check::new(
        BAD_FACT,
        "A line of a pack's whole_game.txt is not understood, so the call or the file that it describes is not checked.",
        "No se entiende una línea del whole_game.txt de un paquete, así que no se comprueba la llamada o el archivo que describe.",
    ),
    Check::new(
        EVOLUTION_ORDER,
        "A species evolves at a lower level than its earlier stage does, so it evolves again at its very next level.",
        "Una especie evoluciona a un nivel más bajo que su fase anterior, así que vuelve a evolucionar en cuanto sube un nivel.",
    ),
    Check::new(
        GIVEN_TWICE,
        "A species has the same type twice, or the same move twice at one level. The second does nothing, and may stand for something else that was meant.",
        "Una especie tiene dos veces el mismo tipo, o el mismo movimiento dos veces en un nivel. El segundo no hace nada y quizá debía ser otro.",
    ),
    Check::new(
        IMPOSSIBLE_MEMBER,
        "A trainer's team member has a gender or an ability index that its species cannot have. The game gives it another.",
        "Un miembro del equipo de un entrenador tiene un sexo o un índice de habilidad que su especie no puede tener. El juego le da otro.",
    ),
    Check::new(
        LOST_FORM,
        "A form with types of its own evolves into a species that lacks that form, so it ends up as the ordinary one.",
        "Una forma con tipos propios evoluciona a una especie que no tiene esa forma, así que acaba siendo la normal.",
    ),
    Check::new(
        NO_CHANCE,
        "An attack has an added effect, but no `EffectChance`, so the effect never happens.",
        "Un ataque tiene un efecto secundario, pero no `EffectChance`, así que el efecto nunca ocurre.",
    ),
    Check::new(
        NO_PROTECT,
        "An attack lacks the flag that lets a protecting move block it, though the game's other attacks have it.",
        "A un ataque le falta la marca que permite bloquearlo con un movimiento de protección, aunque los demás ataques del juego la tienen.",
    ),
    Check::new(
        UNLEARNED_MACHINE,
        "An item teaches a move that no species can learn from it, because none has that move among its `TutorMoves`.",
        "Un objeto enseña un movimiento que ninguna especie puede aprender de él, porque ninguna lo tiene en `TutorMoves`.",
    ),
    Check::new(
        WRONG_TARGET,
        "A move's `Target` does not suit its function code. The move does nothing, acts on the wrong Pokémon or, for a few codes, crashes the game.",
        "El `Target` de un movimiento no encaja con su código de función. El movimiento no hace nada, afecta a otro Pokémon o, con algunos códigos, cierra el juego.",
    ),
];
