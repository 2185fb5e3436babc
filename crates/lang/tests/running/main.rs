//! Rule text, run from end to end: explanations, pauses, faults, and the agreement of the back ends.

#[cfg(feature = "native")]
mod rewinding;
#[cfg(feature = "native")]
mod tuned;

use rulepack_base::Sources;
use rulepack_lang::{
    Cell, Dice, Event, EventKind, FaultKind, Interpreter, JustDice, Luck, Mode, Paths, Prng, Program,
    Question, RngDice, Runner, Site, SiteKind, Stop, TraceNode, Traced, Weight, World, compile,
};

const RULES: &str = "
[Table,Pot]
Rows = 3
Default = true
Watch = heat
[Vars,Pot]
heat = Int
share = Num from 1

[Messages,en]
Hissed(amount: Int) = It hisses {amount} times.
Which = Which one?

[Hook,Idle]

[Hook,Boost]
Roles = pot: Pot
Values = amount: Int = 3

[Condition,Lid]
On Boost = amount *= 2; pot.heat += 1; say Hissed(12 div (4 - pot.heat))

[Hook,Warm]
Mode = first
Gives = Int
Step Main =
    fire Idle()
    add(Pot[0], Lid)
    give fire Boost(Pot[0])

[Hook,Pick]
Mode = first
Gives = Int
Step Main = give ask Which from [10, 20, 30]

[Hook,Gamble]
Mode = first
Gives = Int
Step Main = give if chance(1, 4) then roll(2) else 1

[Hook,Stir]
Step Main =
    for pot in sort(p in Pot: -p.heat, p.share):
        if chance(20): add(pot, Lid)
        if chance(40): remove(pot, Lid)
        pot.share = pot.share * 0.95 + quietly(fire Boost(pot), pot.heat > 9) / 7
        pot.heat = (pot.heat + round(pow(pot.share, 1.5))) mod 37
";

fn program() -> Program {
    compiled(RULES)
}

fn compiled(rules: &str) -> Program {
    let mut sources = Sources::default();
    let file = sources.add("rules.txt", rules);
    let (program, diagnostics) = compile(&sources, &[vec![file]], &[]);
    program.unwrap_or_else(|| panic!("{diagnostics:#?}"))
}

fn interpreter<W: World>(program: &Program, mode: Mode, world: W) -> Interpreter<&Program, W> {
    Interpreter::new(program, mode, program.new_state(&[]), world)
}

fn name(program: &Program, site: Site) -> String {
    match &program.site(site).kind {
        SiteKind::Hook(name) | SiteKind::Step(name) => name.to_string(),
        SiteKind::Handler(effect, _) => program.id_name(effect.kind, effect.id).unwrap().to_owned(),
        other => format!("{other:?}"),
    }
}

fn outline(program: &Program, nodes: &[TraceNode]) -> String {
    let show = |node: &TraceNode| match node.kind {
        EventKind::Enter => format!("{}({})", name(program, node.site), outline(program, &node.children)),
        EventKind::Set => format!("{}>{}", node.values[0], node.values[1]),
        kind => format!("{kind:?}"),
    };
    nodes.iter().map(show).collect::<Vec<_>>().join(" ")
}

/// Gives a set answer, and keeps the cause of each event.
#[derive(Default)]
struct Listener {
    answer: Option<usize>,
    causes: Vec<Option<Site>>,
}

impl Dice for Listener {
    fn roll(&mut self, _: u32, _: Site) -> u32 {
        0
    }
}

impl World for Listener {
    fn ask(&mut self, question: Question<'_>, _: &[Cell]) -> Option<usize> {
        assert_eq!(question.options, [10, 20, 30]);
        self.answer
    }

    fn event(&mut self, event: Event<'_>, _: &[Cell]) {
        self.causes.push(event.cause);
    }
}

#[test]
fn an_explanation_nests_what_ran_and_leaves_out_idle_hooks() {
    let program = program();
    let mut run = interpreter(&program, Mode::Explained, Traced::new(&program, JustDice(Luck(0))));
    assert_eq!(run.call(program.entry("Warm").unwrap(), &[]), Ok(6));
    assert_eq!(outline(&program, &run.world.trace.take()), "Warm(Main(Emit Boost(Lid(3>6 Store Emit)) 0>6))");
}

#[test]
fn narration_names_the_handler_that_caused_each_event() {
    let program = program();
    let mut run = interpreter(&program, Mode::Narrated, Listener::default());
    run.call(program.entry("Warm").unwrap(), &[]).unwrap();
    let causes: Vec<_> =
        run.world.causes.iter().map(|cause| cause.map(|site| name(&program, site))).collect();
    assert_eq!(causes, [None, Some("Lid".into()), Some("Lid".into())]);
}

#[test]
fn a_fault_in_a_message_stops_every_mode_with_the_same_chain() {
    let program = program();
    for mode in [Mode::Quiet, Mode::Narrated, Mode::Explained] {
        let mut run = interpreter(&program, mode, JustDice(Luck(0)));
        let stop = (0..4).find_map(|_| run.call(program.entry("Warm").unwrap(), &[]).err());
        let Some(Stop::Fault(fault)) = stop else { panic!("{mode:?} gave {stop:?}") };
        assert_eq!(fault.kind, FaultKind::ZeroDivisor);
        let chain: Vec<_> = fault.chain.iter().map(|&site| name(&program, site)).collect();
        assert_eq!(chain, ["Warm", "Main", "Boost", "Lid"]);
    }
}

#[test]
fn a_question_with_no_answer_pauses_and_can_be_asked_again() {
    let program = program();
    let (mut run, pick) =
        (interpreter(&program, Mode::Quiet, Listener::default()), program.entry("Pick").unwrap());
    assert_eq!(run.call(pick, &[]), Err(Stop::Paused));
    run.world.answer = Some(2);
    assert_eq!(run.call(pick, &[]), Ok(30));
}

#[test]
fn enumerating_the_rolls_gives_exact_odds() {
    let program = program();
    let (mut run, mut odds) =
        (interpreter(&program, Mode::Quiet, JustDice(Paths::new(3))), [Weight::ZERO; 2]);
    while run.world.0.next_path().unwrap() {
        let result = run.call(program.entry("Gamble").unwrap(), &[]).unwrap() as usize;
        odds[result] = odds[result].checked_add(run.world.0.weight().unwrap()).unwrap();
    }
    assert_eq!(odds.map(Weight::fraction), [(1, 8), (7, 8)]);
}

/// Every result, state and state of the dice in a long seeded run.
fn history(
    program: &Program,
    mut run: impl Runner<World = JustDice<Prng>>,
) -> Vec<(Option<Stop>, Vec<Cell>, Prng)> {
    let stir = program.entry("Stir").unwrap();
    (0..300).map(|_| (run.call(stir, &[]).err(), run.cells().to_vec(), run.world().0.clone())).collect()
}

#[test]
fn every_mode_and_back_end_plays_a_seed_alike() {
    let (program, dice) = (program(), || JustDice(Prng::new(5)));
    let quiet = history(&program, interpreter(&program, Mode::Quiet, dice()));
    assert!(quiet.iter().any(|step| step.0.is_some()) && quiet.iter().any(|step| step.0.is_none()));
    for mode in [Mode::Narrated, Mode::Explained] {
        assert_eq!(history(&program, interpreter(&program, mode, dice())), quiet);
    }
    #[cfg(feature = "native")]
    {
        let native = rulepack_lang::Native::new(&program, &[program.entry("Stir").unwrap()]).unwrap();
        let play = || history(&program, native.runner(&program.new_state(&[]), dice()).unwrap());
        std::thread::scope(|scope| {
            for thread in [scope.spawn(play), scope.spawn(play)] {
                assert_eq!(thread.join().unwrap(), quiet);
            }
        });
    }
}

#[test]
fn a_generator_of_rand_gives_the_same_rolls_as_the_dice_of_its_seed() {
    use rand::{RngCore, SeedableRng};

    let program = program();
    let gamble = program.entry("Gamble").unwrap();
    let generator = || rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(7);
    let mut own = interpreter(&program, Mode::Quiet, JustDice(Prng::new(7)));
    let mut borrowed = interpreter(&program, Mode::Quiet, JustDice(RngDice(generator())));
    for _ in 0..200 {
        assert_eq!(own.call(gamble, &[]).unwrap(), borrowed.call(gamble, &[]).unwrap());
    }
    assert_eq!(RngCore::next_u64(&mut Prng::new(7)), generator().next_u64());
}

/// Gives its entries in turn, and notes the first pot's heat before each.
struct Playlist {
    entries: std::vec::IntoIter<rulepack_lang::Entry>,
    heat: usize,
    heats: Vec<Cell>,
}

impl Dice for Playlist {
    fn roll(&mut self, _: u32, _: Site) -> u32 {
        0
    }
}

impl World for Playlist {
    fn next_entry(&mut self, cells: &mut [Cell]) -> Option<rulepack_lang::Entry> {
        self.heats.push(cells[self.heat]);
        self.entries.next()
    }
}

#[test]
fn the_world_can_ask_for_one_entry_after_another_until_one_stops() {
    let program = program();
    let state = program.new_state(&[]);
    let table = program.table("Pot").unwrap();
    let heat = program.field(table, "heat").unwrap().address(program.rows(&state, table).get(0));
    let [warm, idle, boost] = ["Warm", "Idle", "Boost"].map(|name| program.entry(name).unwrap());
    for (entries, heats, fault) in [
        (vec![warm, idle, warm], vec![0, 1, 1, 2], None),
        (vec![warm; 6], vec![0, 1, 2, 3], Some(FaultKind::ZeroDivisor)),
        // This one takes an argument.
        (vec![warm, boost, warm], vec![0, 1], Some(FaultKind::BadInput)),
    ] {
        let world = || Playlist { entries: entries.clone().into_iter(), heat, heats: Vec::new() };
        let mut runner = interpreter(&program, Mode::Quiet, world());
        let ended = runner.call_each();
        let kind = ended.clone().err().map(|stop| match stop {
            Stop::Fault(fault) => fault.kind,
            Stop::Paused => panic!("nothing asks"),
        });
        assert_eq!((kind, &runner.world().heats), (fault, &heats));
        #[cfg(feature = "native")]
        {
            let native = rulepack_lang::Native::new(&program, &[idle, warm, boost]).unwrap();
            let mut runner = native.runner(&state, world()).unwrap();
            assert_eq!((runner.call_each(), &runner.world().heats), (ended, &heats));
        }
    }
}
