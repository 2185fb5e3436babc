//! The wiki's pages of items.

use rulepack_base::{Text, text};

use super::builder::Builder;
use super::page::{Page, plain};
use super::{Chapter, name_heading};
use crate::game::record::{Kind, Record};
use crate::game::uses::User;

pub(super) fn chapter(site: &Builder) -> Chapter {
    let pages = site.records(Kind::Item).map(|record| page(site, record)).collect();
    let rows = site
        .records(Kind::Item)
        .map(|record| [vec![site.icon_link(record)], plain(&site.data.items[record.typed()].description)]);
    let list = site.table(Text::default(), [name_heading(), text!("Effect", "Efecto")], rows);
    Chapter { name: "items", title: text!("Items", "Objetos"), list, pages }
}

pub(super) fn page(site: &Builder, record: Record) -> Page {
    let item = &site.data.items[record.typed()];
    let mut page = site.page(record);
    page.picture = site.picture("ItemIcon", record);
    page.description = item.description.clone();
    let money = |amount: u32| if amount > 0 { plain(amount) } else { Vec::new() };
    let facts = [
        (text!("Price", "Precio"), money(item.price)),
        (text!("Sells for", "Se vende por"), money(item.sell_price)),
        (text!("Teaches", "Enseña"), site.links(item.r#move)),
    ];
    page.add(site.facts(text!("About", "Datos"), facts));
    page.add(site.ways(text!("Where to find it", "Dónde encontrarlo"), record));

    let changed = site.uses.of(record).iter().filter_map(|found| match (found.user, found.key) {
        (User::Record(species), Some(("Evolutions" | "MegaStone", _))) => Some(species),
        _ => None,
    });
    page.add(site.cards(text!("Evolution", "Evolución"), changed));
    page
}
