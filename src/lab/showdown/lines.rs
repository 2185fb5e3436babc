//! The syntax of each line of a team. What a line means for the member is in [`Member`].

use indexmap::IndexMap;
use rulepack_pbs::{Data, Id, Stat, text};
use rulepack_rules::Rules;

use super::member::Member;
use super::names::{self, bare};
use super::{Mistake, facts};

/// Reads `=== [format] Name ===`.
pub(super) fn team_name(line: &str) -> Option<String> {
    let title = line.strip_prefix("===").unwrap_or(line).trim_end_matches('=').trim();
    let name = match title.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((_format, name)) => name.trim(),
        None => title,
    };
    (!name.is_empty()).then(|| name.to_owned())
}

/// Reads `Nickname (Species) (F) @ Item`, where only the species is needed.
pub(super) fn heading<'a>(line: &str, number: usize, data: &'a Data) -> Result<Member<'a>, Mistake> {
    let (who, item) = line.rsplit_once('@').unwrap_or((line, ""));
    let (who, gender) = split_gender(who.trim_end());
    let (nickname, species) = split_brackets(who, '(', ')').unwrap_or(("", who));

    let mut member = Member::new(species, number, data)?;
    member.set_nickname(nickname);
    member.set_item(item.trim())?;
    if let Some(gender) = gender {
        member.creature.gender = Some(gender.to_owned());
    }
    Ok(member)
}

fn split_gender(who: &str) -> (&str, Option<&'static str>) {
    match split_brackets(who, '(', ')') {
        Some((rest, "M")) => (rest, Some("male")),
        Some((rest, "F")) => (rest, Some("female")),
        _ => (who, None),
    }
}

/// Splits `before (inside)` in two.
fn split_brackets(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    let (before, inside) = text.strip_suffix(close)?.rsplit_once(open)?;
    Some((before.trim(), inside.trim()))
}

/// Reads any later line of a member.
pub(super) fn detail(
    member: &mut Member,
    line: &str,
    number: usize,
    rules: Option<&Rules>,
) -> Result<(), Mistake> {
    if let Some(name) = line.strip_prefix(['-', '~', '–', '—']) {
        return member.learn(name.trim(), number);
    }
    if line.starts_with(['[', '@']) {
        return ability_and_item(member, line);
    }
    if let Some((name, last_word)) = line.rsplit_once(' ')
        && bare(last_word) == "nature"
        && !name.contains(':')
    {
        return member.set_nature(name);
    }

    let limits = &member.data.limits;
    let (label, value) = line.split_once(':').unwrap_or((line, ""));
    let value = value.trim();
    match bare(label).as_str() {
        "ability" | "trait" => member.set_ability(value)?,
        "item" => member.set_item(value)?,
        "nickname" => member.set_nickname(value),
        "level" => member.creature.level = whole_number(value, 1, limits.max_level)?,
        "happiness" => member.creature.happiness = Some(whole_number(value, 0, limits.max_happiness)?),
        "hiddenpower" => member.want_type(value, number)?,
        "evs" => effort(member, value)?,
        "ivs" => {
            let ivs = Spread::read(value, limits.max_iv, member.data)?;
            member.creature.ivs.extend(ivs.amounts);
        }
        _ => input(member, line, rules)?,
    }
    Ok(())
}

/// Reads a line that names one of the pack's inputs, or that may be passed over.
fn input(member: &mut Member, line: &str, rules: Option<&Rules>) -> Result<(), Mistake> {
    let (label, value) = line.split_once(':').unwrap_or((line, ""));
    if let Some(rules) = rules
        && let Some(input) = rules.member_input(label)
    {
        let value = value.trim().into();
        input.read(rules, &value).map_err(|error| Mistake(error.text().prefixed(format!("`{line}`: "))))?;
        member.creature.inputs.insert(input.name.clone(), value);
    } else if !is_optional(label) {
        return Err(unreadable(line));
    }
    Ok(())
}

fn is_optional(label: &str) -> bool {
    facts::values("Lines", "Optional").iter().any(|optional| bare(optional) == bare(label))
}

fn unreadable(line: &str) -> Mistake {
    Mistake(text!(
        "cannot read `{line}`; start a move with `-`, and leave a blank line before the next member",
        "no se entiende `{line}`; empieza cada movimiento con `-` y deja una línea en blanco antes del \
         siguiente miembro"
    ))
}

/// Reads `[Ability] @ Item`, as Showdown's newer team builder writes it.
fn ability_and_item(member: &mut Member, line: &str) -> Result<(), Mistake> {
    let (ability, item) = line.split_once('@').unwrap_or((line, ""));
    match split_brackets(ability.trim(), '[', ']') {
        Some((_, name)) if bare(name) == "selectability" => {}
        Some((_, name)) => member.set_ability(name)?,
        None if ability.is_empty() => {}
        None => return Err(unreadable(line)),
    }
    member.set_item(item.trim())
}

/// Reads `252 Atk / 4 Spe`. The newer team builder adds the nature: `252+ Atk / - SpA (Name)`.
fn effort(member: &mut Member, value: &str) -> Result<(), Mistake> {
    let data = member.data;
    let (amounts, nature) = split_brackets(value, '(', ')').unwrap_or((value, ""));
    let spread = Spread::read(amounts, data.limits.max_ev, data)?;
    if !nature.is_empty() {
        member.set_nature(nature)?;
    } else if let Some(nature) = spread.nature(data) {
        member.creature.nature = Some(nature.to_owned());
    }
    member.creature.evs.extend(spread.amounts);
    Ok(())
}

/// A number for some of the stats.
#[derive(Default)]
struct Spread {
    amounts: IndexMap<String, u32>,
    /// The stat marked `+`.
    raised: Option<Id<Stat>>,
    /// The stat marked `-`.
    lowered: Option<Id<Stat>>,
}

impl Spread {
    fn read(written: &str, most: u32, data: &Data) -> Result<Self, Mistake> {
        let mut spread = Self::default();
        for part in written.split('/').map(str::trim).filter(|part| !part.is_empty()) {
            let (amount, label) = part.split_once(' ').unwrap_or((part, ""));
            let stat = names::stat(label.trim(), data).ok_or_else(|| unknown_stat(part, data))?;
            if amount.ends_with('+') {
                spread.raised = Some(stat);
            } else if amount.ends_with('-') {
                spread.lowered = Some(stat);
            }
            let digits = amount.trim_end_matches(['+', '-']);
            if !digits.is_empty() {
                spread.amounts.insert(data.stats.key(stat).to_owned(), whole_number(digits, 0, most)?);
            }
        }
        Ok(spread)
    }

    /// The ID of the nature that its marks stand for.
    fn nature<'a>(&self, data: &'a Data) -> Option<&'a str> {
        let (id, _) = data.natures.iter().find(|(_, nature)| {
            let changes = &nature.stat_changes;
            changes.iter().any(|&(stat, change)| Some(stat) == self.raised && change > 0)
                && changes.iter().any(|&(stat, change)| Some(stat) == self.lowered && change < 0)
        })?;
        Some(data.natures.key(id))
    }
}

fn unknown_stat(part: &str, data: &Data) -> Mistake {
    let labels: Vec<&str> = names::stats(data).map(|(_, stat)| stat.showdown_name.as_str()).collect();
    let list = labels.join(", ");
    Mistake(text!(
        "cannot read `{part}`; write a number and one of {list}",
        "no se entiende `{part}`; escribe un número y uno de {list}"
    ))
}

fn whole_number(written: &str, least: u32, most: u32) -> Result<u32, Mistake> {
    match written.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(Mistake(text!(
            "in place of `{written}`, write a number from {least} to {most}",
            "en lugar de `{written}`, escribe un número de {least} a {most}"
        ))),
    }
}
