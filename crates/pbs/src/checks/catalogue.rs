//! Every check that reading a pack can report, by its stable name.

use crate::{Lang, Text};

/// A check and its explanation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The name that its diagnostics carry as their `code`.
    pub name: &'static str,
    /// What it finds and why that matters, in English.
    pub en: &'static str,
    /// The same in Spanish.
    pub es: &'static str,
}

impl Check {
    /// A check with its explanation in English and in Spanish.
    pub const fn new(name: &'static str, en: &'static str, es: &'static str) -> Self {
        Self { name, en, es }
    }

    /// The explanation in one language.
    pub fn explain(&self, lang: Lang) -> &'static str {
        if lang == Lang::Es { self.es } else { self.en }
    }

    /// The explanation in both.
    pub fn text(&self) -> Text {
        Text::new(self.en, self.es)
    }
}

/// Lists checks, each as its name, its English and its Spanish.
macro_rules! checks {
    ($($name:literal $en:literal $es:literal)*) => { &[$(Check::new($name, $en, $es)),*] };
}

/// The checks of PBS files, sorted by name.
pub const CHECKS: &[Check] = checks! {
    "above-limit"
    "A level, IV, EV, nickname or pocket is past the game's limit. Scripts can raise a limit, so when they are not searched, three or more such values count for less."
    "Un nivel, IV, EV, mote o bolsillo supera el límite del juego. Los scripts pueden ampliar un límite, así que, si no se busca en ellos, tres o más valores así se consideran menos graves."

    "backwards-range"
    "An encounter's lowest level is above its highest. The game does not compile."
    "El nivel mínimo de un encuentro es mayor que el máximo. El juego no compila."

    "bad-line"
    "A line is neither a header nor `Key = value`. The game does not compile or, in trainers.txt, skips the line."
    "Una línea no es una cabecera ni `Clave = valor`. El juego no compila o, en trainers.txt, se salta la línea."

    "chance-without-effect"
    "A move has an `EffectChance` but no function code, so the chance does nothing."
    "Un movimiento tiene `EffectChance` pero no código de función, así que la probabilidad no activa nada."

    "contradictory-types"
    "A type is in more than one of `Weaknesses`, `Resistances` and `Immunities`. Only the first of those counts."
    "Un tipo aparece en más de una de las listas `Weaknesses`, `Resistances` e `Immunities`. Solo cuenta la primera de ellas."

    "decimal-comma"
    "A number has a comma for its decimal point. The game reads the whole part and drops the rest."
    "Un número usa coma decimal en lugar de punto. El juego lee la parte entera y descarta el resto."

    "duplicate-id"
    "An ID is defined twice in one pack, or an old game uses one number twice. From version 21 the game does not compile. A trainer, or a record in some older versions, replaces the earlier one."
    "Un ID está definido dos veces en un paquete, o un juego antiguo usa dos veces un número. Desde la versión 21 el juego no compila. Un entrenador, o un registro de algunas versiones anteriores, sustituye al primero."

    "encoding"
    "A file is not UTF-8, or its lines end in a way that Essentials does not know. rulepack reads it, but the game cannot."
    "Un archivo no está en UTF-8 o sus saltos de línea son de un tipo que Essentials no reconoce. rulepack lo lee, pero el juego no puede."

    "evolution-cycle"
    "A species evolves, directly or not, into itself. The game compiles, then crashes when it walks the family."
    "Una especie evoluciona, directamente o no, a sí misma. El juego compila, pero se bloquea al recorrer la familia."

    "evolution-key"
    "The v21.1 release reads only `Evolutions`. Later builds also read `Evolution`. A game that does not know the key loses those evolutions, and shows no message."
    "La versión 21.1 publicada solo lee `Evolutions`. Las posteriores leen también `Evolution`. Un juego que no conoce la clave pierde esas evoluciones sin avisar."

    "extra-values"
    "A line has more values than its key takes, often because of a comma in a name or a number. The game drops the rest."
    "Una línea tiene más valores de los que admite su clave, a menudo por una coma en un nombre o un número. El juego descarta el resto."

    "ignored-file"
    "A file looks like a part of the pack, but is not read, because of its name or its folder, or because it is a broken link."
    "Un archivo parece formar parte del paquete, pero no se lee por su nombre, por su carpeta o porque es un enlace roto."

    "illegal-team"
    "A trainer has more team members, or a member has more moves, than the game has room for."
    "Un entrenador tiene más miembros en su equipo, o un miembro más movimientos, de los que caben en el juego."

    "indented-comment"
    "In a file of sections, a line with only a comment must start with its `#`. Otherwise the game does not compile."
    "En un archivo de secciones, una línea que solo tiene un comentario debe empezar por `#`. Si no, el juego no compila."

    "invalid-id"
    "A header is not what its file needs. An ID has only ASCII letters, digits and `_`, and does not start with a digit."
    "Una cabecera no es la que necesita su archivo. Un ID solo lleva letras ASCII, cifras y `_`, y no empieza por una cifra."

    "invalid-value"
    "A value is not of the kind that its key takes, such as text where a number belongs. The game does not compile."
    "Un valor no es de la clase que admite su clave, como un texto donde va un número. El juego no compila."

    "merge-conflict"
    "The markers of an unfinished merge are in the file. Only the first side is read."
    "El archivo contiene las marcas de una fusión sin terminar. Solo se lee la primera versión."

    "misplaced-key"
    "A key is in a section that cannot use it: a species' key in a form, or a team member's before the first member."
    "Una clave está en una sección que no puede usarla: la de una especie en una forma, o la de un miembro del equipo antes del primero."

    "misplaced-line"
    "A line comes before the header or the encounter type that it must belong to. The game does not compile."
    "Una línea va antes de la cabecera o del tipo de encuentro al que debe pertenecer. El juego no compila."

    "missing-cell"
    "An attack type has no percent against some armour type, and states no `Default`."
    "Un tipo de ataque no tiene porcentaje contra algún tipo de armadura y no indica un `Default`."

    "missing-key"
    "A section lacks a key. It is an error if the game requires the key, and a warning if the default is almost never what is meant."
    "A una sección le falta una clave. Es un error si el juego la exige, y un aviso si el valor por defecto casi nunca es el deseado."

    "missing-value"
    "A line has fewer values than its key needs, or an empty one. The game does not compile."
    "Una línea tiene menos valores de los que necesita su clave, o uno vacío. El juego no compila."

    "obsolete-key"
    "A key has the spelling of an older version of Essentials, which this version ignores."
    "Una clave se escribe como en una versión anterior de Essentials, y esta versión la ignora."

    "old-layout"
    "A file in a version 21 game has the layout of an older version. rulepack reads it, but the game does not compile."
    "Un archivo de un juego de la versión 21 tiene el formato de una versión anterior. rulepack lo lee, pero el juego no compila."

    "out-of-range"
    "A number is outside its usual range. The game accepts it, but it is probably a mistake."
    "Un número está fuera de su intervalo habitual. El juego lo acepta, pero probablemente sea un descuido."

    "power-and-category"
    "A move that deals no damage has power, which does not compile, or a damaging move has none, which makes it deal no damage."
    "Un movimiento que no hace daño tiene potencia, lo que no compila, o uno de daño no la tiene, por lo que deja de hacer daño."

    "repeated-key"
    "A key, or a block of encounters, is given twice in one section. Only the last one counts."
    "Una clave, o un bloque de encuentros, aparece dos veces en una sección. Solo cuenta la última."

    "script-defined-name"
    "A name, such as an evolution method, is not among the stock ones. That is fine if one of the game's scripts defines it, but they were not searched."
    "Un nombre, como un método de evolución, no está entre los de serie. No pasa nada si lo define un script del juego, pero no se ha buscado en ellos."

    "slot-count"
    "Before version 19 each encounter type has a fixed number of rows. With more or fewer the game does not compile."
    "Antes de la versión 19 cada tipo de encuentro tiene un número fijo de filas. Con más o con menos, el juego no compila."

    "stray-quotes"
    "A text has quote marks around it, as older versions needed, or one mark at its start or end. From version 21 the player sees them."
    "Un texto va entre comillas, como exigían las versiones anteriores, o lleva una sola al principio o al final. Desde la versión 21 el jugador las ve."

    "text-cut-by-hash"
    "A `#` starts a comment anywhere on a line, even in the middle of a name or a sentence."
    "Un `#` inicia un comentario en cualquier punto de la línea, incluso en mitad de un nombre o de una frase."

    "too-many-records"
    "A pack has more records of one kind than rulepack can number."
    "Un paquete tiene más registros de una clase de los que rulepack puede numerar."

    "undefined-form"
    "A trainer's team member has a form that is not defined, so it battles with its base form's data."
    "Un miembro del equipo de un entrenador tiene una forma no definida, así que combate con los datos de su forma base."

    "unknown-flag"
    "A flag is nearly a known one, or two flags have no comma between them, or nothing in the game's scripts tests for it. Flags are free text, so a misspelt one just does nothing."
    "Una marca se parece mucho a una conocida, o falta la coma entre dos marcas, o ningún script del juego la comprueba. Las marcas son texto libre, así que una mal escrita no hace nada."

    "unknown-function-code"
    "No known effect has a move's function code. A damaging move then deals plain damage, and any other fails."
    "Ningún efecto conocido tiene el código de función de un movimiento. Si es de daño, solo hace daño; si no, falla."

    "unknown-key"
    "A key is not one that its file has, nor a known plugin's. The game ignores the line. Keys are case-sensitive."
    "Una clave no es de su archivo ni de un plugin conocido. El juego ignora la línea. Las claves distinguen mayúsculas y minúsculas."

    "unknown-name"
    "A value names a record that is not defined. The game does not compile. Use the ID in the record's header, with the same capitals."
    "Un valor nombra un registro que no está definido. El juego no compila. Usa el ID de la cabecera del registro, con las mismas mayúsculas."

    "unreachable-level"
    "A move is learned, or an evolution happens, at a level above the cap, and so never."
    "Un movimiento se aprende, o una evolución ocurre, a un nivel superior al máximo, es decir, nunca."

    "unused-record"
    "A section describes something that does not exist, such as a berry plant with no item."
    "Una sección describe algo que no existe, como una planta de baya sin objeto."
};
