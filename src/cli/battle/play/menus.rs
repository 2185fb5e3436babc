//! The menus of `battle play`. An entry is picked by its number, its name or the start of its name.
//!
//! - Whatever is on a menu can be tried, and the rules say why it is refused.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use rulepack::pbs::{Lang, Text, text};
use rulepack::rules::battle::{BattleError, Choice, Event, Options, Request};

use super::screen::Screen;
use super::session::Session;
use super::words::Word;
use super::{Order, Player, read_line};
use crate::cli::battle::narrate;
use crate::cli::common::{stdout, use_colour};
use crate::cli::render::safe;
use crate::cli::teams::plain;

pub struct Terminal {
    lang: Lang,
    colour: bool,
    /// The round whose heading was shown last, once the title has been.
    round: Option<u32>,
}

/// Why a menu was left with nothing picked.
enum Left {
    Back,
    Order(Order),
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Left {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// A name to type, and the label to show.
type Entry = (String, String);

enum Picked {
    Entry(usize),
    /// With the rest of the line, which answers the next menu.
    Word(Word, String),
}

/// The entry that has this number or name, or is alone in starting so.
fn find(entries: &[Entry], typed: &str) -> Option<usize> {
    if let Ok(number) = typed.parse::<usize>() {
        return number.checked_sub(1).filter(|&index| index < entries.len());
    }
    let (typed, names) = (plain(typed), Vec::from_iter(entries.iter().map(|(name, _)| plain(name))));
    let mut started = (0..names.len()).filter(|&index| typed.len() > 1 && names[index].starts_with(&typed));
    let alone = started.next().filter(|_| started.next().is_none());
    names.iter().position(|name| *name == typed && !typed.is_empty()).or(alone)
}

impl Terminal {
    pub fn new(lang: Lang) -> Self {
        Self { lang, colour: use_colour(&std::io::stdout()), round: None }
    }

    fn print(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> std::io::Result<()> {
        let mut out = stdout();
        lines.into_iter().try_for_each(|line| writeln!(out, "{}", line.as_ref().trim_end()))?;
        out.flush()
    }

    fn say(&self, mark: &str, text: &Text) -> std::io::Result<()> {
        self.print(text.get(self.lang).lines().map(|line| format!("{mark}{}", safe(line))))
    }

    fn prompt(&self) -> Result<String, Left> {
        let mut out = stdout();
        write!(out, "> ").and_then(|()| out.flush())?;
        let line = read_line();
        // Piped input is shown, so that the output reads as a terminal would.
        if line.is_none() || !std::io::stdin().is_terminal() {
            self.print([safe(line.as_deref().unwrap_or_default())])?;
        }
        line.ok_or(Left::Order(Order::Quit))
    }

    /// Shows a menu, and asks until the answer is on it. `words` are the commands that it lists.
    fn menu(&self, screen: &Screen, title: &Text, entries: &[Entry], words: &[Word]) -> Result<Picked, Left> {
        let labels =
            words.iter().chain(&[Word::Team, Word::Save, Word::Quit]).map(|word| word.label(self.lang));
        let numbered = (1..).zip(entries).map(|(number, (_, label))| format!("  {number}) {label}"));
        let mut lines = vec![String::new(), title.get(self.lang).to_owned()];
        lines.extend(numbered.chain([format!("  {}", Vec::from_iter(labels).join("   "))]));
        self.print(&lines)?;
        loop {
            let line = self.prompt()?;
            let word = Word::read(&line, self.lang);
            // An entry may be named like a command, with more words after it.
            match (find(entries, &line).filter(|_| word.is_none_or(|(_, rest)| !rest.is_empty())), word) {
                (Some(index), _) => return Ok(Picked::Entry(index)),
                (_, Some((Word::Quit, _))) => return Err(Left::Order(Order::Quit)),
                (_, Some((Word::Save, name))) => {
                    let name = Some(name.trim_matches('"')).filter(|name| !name.is_empty());
                    return Err(Left::Order(Order::Save(name.map(PathBuf::from))));
                }
                (_, Some((Word::Team, _))) => self.print(screen.team())?,
                (_, Some((Word::Back, _))) => return Err(Left::Back),
                (_, Some((word, rest))) if words.contains(&Word::Switch) => {
                    return Ok(Picked::Word(word, rest.into()));
                }
                _ if matches!(line.as_str(), "" | "?" | "help" | "ayuda") => self.print(&lines)?,
                _ => self.say(
                    "! ",
                    &text!(
                        "Type a number or a word from the menu; ? shows it again.",
                        "Escribe un número o una palabra del menú; ? lo muestra de nuevo."
                    ),
                )?,
            }
        }
    }

    /// Picks from a list, unless `typed` already does.
    fn choose(&self, screen: &Screen, title: &Text, entries: &[Entry], typed: &str) -> Result<usize, Left> {
        match find(entries, typed)
            .map_or_else(|| self.menu(screen, title, entries, &[Word::Back]), |at| Ok(Picked::Entry(at)))?
        {
            Picked::Entry(index) => Ok(index),
            Picked::Word(..) => Err(Left::Back),
        }
    }

    fn choose_member(&self, screen: &Screen, title: &Text, typed: &str) -> Result<usize, Left> {
        let entries = screen.party().map(|index| (screen.member_name(0, index), screen.member(index)));
        self.choose(screen, title, &Vec::from_iter(entries), typed)
    }

    /// Tells why the rules refuse something, and goes back.
    fn allowed<T>(&self, verdict: Result<T, BattleError>) -> Result<T, Left> {
        verdict.or_else(|error| match error {
            BattleError::Illegal { reason, .. } => self.turn_down(&reason),
            other => Err(other.into()),
        })
    }

    fn turn_down<T>(&self, reason: &Text) -> Result<T, Left> {
        self.say("! ", reason)?;
        Err(Left::Back)
    }

    fn choices(&self, session: &Session, screen: &Screen) -> Result<Vec<Choice>, Left> {
        let (battle, mut chosen) = (&session.battle, Vec::new());
        let options = Vec::from_iter((0..battle.slots(0)).map(|slot| battle.options(2 * slot)));
        let is_free = |slot: usize| !options[slot].moves.is_empty();
        if !(0..options.len()).any(is_free) {
            // Asking keeps a battle in which the player never gets a choice from running on unseen.
            let go_on = text!("go on", "seguir").get(self.lang).to_owned();
            let title =
                text!("There is nothing to choose this round.", "En este turno no hay nada que elegir.");
            self.menu(screen, &title, &[(go_on.clone(), go_on)], &[])?;
        }
        while let Some(options) = options.get(chosen.len()) {
            if !is_free(chosen.len()) {
                chosen.push(Choice::Auto);
                continue;
            }
            match self.choice(session, screen, options, &chosen) {
                Err(Left::Back) => {
                    chosen.truncate((0..chosen.len()).rfind(|&slot| is_free(slot)).unwrap_or(0))
                }
                other => chosen.push(other?),
            }
        }
        Ok(chosen)
    }

    /// The main menu of the slot after those `chosen`.
    fn choice(
        &self,
        session: &Session,
        screen: &Screen,
        options: &Options,
        chosen: &[Choice],
    ) -> Result<Choice, Left> {
        let (battle, position, mut mega) = (&session.battle, 2 * chosen.len(), false);
        let moves = options.moves.iter().map(|it| (screen.named("Move", &it.id), screen.move_label(it)));
        let last_resort = text!("fight without a move", "luchar sin movimientos").get(self.lang).to_owned();
        let entries = Vec::from_iter(moves.chain(options.auto.then(|| (last_resort.clone(), last_resort))));
        let mega_taken = chosen.iter().any(|choice| matches!(choice, Choice::Move { mega: true, .. }));
        let offered = [
            (Word::Switch, true),
            (Word::Bag, session.table.bag.keys().any(|item| session.spare(item, chosen) > 0)),
            (Word::Mega, options.mega && !mega_taken),
            (Word::Shift, options.shift),
            (Word::Run, options.run),
            (Word::Back, chosen.iter().any(|choice| *choice != Choice::Auto)),
        ];
        let words = Vec::from_iter(offered.into_iter().filter_map(|(word, shown)| shown.then_some(word)));
        loop {
            let name = screen.name_at(position);
            let title = match mega {
                true => text!(
                    "{name} will Mega Evolve. With which move?",
                    "{name} va a megaevolucionar. ¿Con qué movimiento?"
                ),
                false => text!("What will {name} do?", "¿Qué hace {name}?"),
            };
            let tried = match self.menu(screen, &title, &entries, &words)? {
                Picked::Entry(index) => match options.moves.get(index) {
                    Some(option) => self.aim(screen, &option.targets).map(|target| Choice::Move {
                        id: option.id.clone(),
                        target,
                        mega,
                    }),
                    None => Ok(Choice::Auto),
                },
                Picked::Word(Word::Mega, _) if words.contains(&Word::Mega) => {
                    mega = !mega;
                    continue;
                }
                Picked::Word(Word::Mega, _) => self.turn_down(&text!(
                    "{name} cannot Mega Evolve now.",
                    "{name} no puede megaevolucionar ahora."
                )),
                Picked::Word(Word::Switch, typed) => self.switch(screen, &typed, chosen),
                Picked::Word(Word::Bag, typed) => self.bag(session, screen, &typed, chosen),
                Picked::Word(Word::Shift, _) => Ok(Choice::Shift),
                Picked::Word(Word::Run, _) => Ok(Choice::Run),
                Picked::Word(..) => continue,
            };
            match tried.and_then(|choice| self.allowed(battle.check(position, &choice)).map(|()| choice)) {
                Err(Left::Back) => {}
                done => return done,
            }
        }
    }

    fn aim(&self, screen: &Screen, targets: &[usize]) -> Result<Option<usize>, Left> {
        if targets.len() < 2 {
            return Ok(targets.first().copied());
        }
        let mut targets = targets.to_vec();
        targets.sort_by_key(|position| (position % 2 == 0, *position));
        let entries = Vec::from_iter(targets.iter().map(|&at| (screen.name_at(at), screen.name_at(at))));
        self.choose(screen, &text!("At whom?", "¿A quién?"), &entries, "").map(|index| Some(targets[index]))
    }

    fn switch(&self, screen: &Screen, typed: &str, chosen: &[Choice]) -> Result<Choice, Left> {
        let choice =
            Choice::Switch(self.choose_member(screen, &text!("Who comes in?", "¿Quién entra?"), typed)?);
        if chosen.contains(&choice) {
            return self.turn_down(&text!("That one is already coming in.", "Ese ya va a entrar."));
        }
        Ok(choice)
    }

    fn bag(
        &self,
        session: &Session,
        screen: &Screen,
        typed: &str,
        chosen: &[Choice],
    ) -> Result<Choice, Left> {
        let items = Vec::from_iter(session.table.bag.keys().filter(|item| session.spare(item, chosen) > 0));
        if items.is_empty() {
            return self.turn_down(&text!("The bag is empty.", "La bolsa está vacía."));
        }
        let entry = |item: &&String| {
            let name = screen.named("Item", item);
            (name.clone(), format!("{name} x{}", session.spare(item, chosen)))
        };
        let entries = Vec::from_iter(items.iter().map(entry));
        let item = items[self.choose(screen, &text!("Which item?", "¿Qué objeto?"), &entries, typed)?];
        let mut uses = self.allowed(session.battle.item_choices(2 * chosen.len(), item))?;
        let entries = Vec::from_iter(uses.iter().map(|choice| screen.item_use(choice)));
        let index = if uses.len() == 1 {
            0
        } else {
            self.choose(screen, &text!("On whom?", "¿Para quién?"), &entries, "")?
        };
        Ok(uses.swap_remove(index))
    }

    fn replacement(&self, screen: &Screen, options: &[usize]) -> Result<usize, Left> {
        let entries =
            Vec::from_iter(options.iter().map(|&index| (screen.member_name(0, index), screen.member(index))));
        match self.menu(screen, &text!("Who comes in?", "¿Quién entra?"), &entries, &[])? {
            Picked::Entry(index) => Ok(options[index]),
            Picked::Word(..) => Err(Left::Back),
        }
    }
}

impl Player for Terminal {
    fn tell(&mut self, Session { battle, table }: &Session, events: &[Event]) -> anyhow::Result<()> {
        if self.round.is_none() {
            let ([you, foe], seed) = (&table.names, table.seed);
            self.say(
                "",
                &text!(
                    "You are {you}, against {foe}. Seed {seed}.",
                    "Eres {you}, contra {foe}. Semilla {seed}."
                ),
            )?;
            narrate::inexact(battle.gaps()).iter().try_for_each(|warning| self.say("", warning))?;
        }
        if self.round.replace(battle.rounds()) != Some(battle.rounds()) && !events.is_empty() {
            self.print(["", &format!("== {} ==", narrate::heading(battle.rounds()).get(self.lang))])?;
        }
        Ok(self.print(narrate::story(battle, events, self.lang))?)
    }

    fn ask(&mut self, session: &Session) -> anyhow::Result<Order> {
        let screen = Screen::new(&session.battle, self.lang, self.colour);
        self.print([String::new()].into_iter().chain(screen.field(&session.table.names)))?;
        loop {
            let answer = match session.battle.request() {
                Request::Replacement { options, .. } => self.replacement(&screen, &options).map(Order::Send),
                _ => self.choices(session, &screen).map(Order::Choices),
            };
            match answer {
                Ok(order) | Err(Left::Order(order)) => return Ok(order),
                Err(Left::Error(error)) => return Err(error),
                Err(Left::Back) => {}
            }
        }
    }

    fn refuse(&mut self, reason: &Text) -> anyhow::Result<()> {
        Ok(self.say("! ", reason)?)
    }

    fn remark(&mut self, remark: &Text) -> anyhow::Result<()> {
        Ok(self.say("", remark)?)
    }

    fn finish(&mut self, Session { battle, table }: &Session) -> anyhow::Result<()> {
        let names = table.names.each_ref().map(String::as_str);
        let verdict = battle.view().outcome.map(|outcome| narrate::verdict(outcome, names, battle.rounds()));
        self.print([""])?;
        Ok(verdict.into_iter().chain(narrate::inexact(battle.gaps())).try_for_each(|it| self.say("", &it))?)
    }
}
