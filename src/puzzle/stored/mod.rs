//! The stored forms of a variant, a set and an iterator. Loading goes through the constructors.

mod runs;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use num_bigint::BigUint;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Error as _, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

use super::rules::{Restrictions, Steps};
use super::{Game, GameSet, Variant};
use crate::Error;
use crate::limits::check_range;
use crate::stored::{AtMost, Format, PortableU64, exact};
use runs::{ProgressionsForm, RuleForm};

/// A binary format may have neither field names nor a count of fields. There a restricted set adds
/// this to its number of players, to say that its restrictions follow.
const RESTRICTED: u32 = 1 << 20;

/// A set is written with five restrictions at most, but a person may write more.
const MAX_RESTRICTIONS: usize = 64;

/// Each rule may take seconds to load, however short its text is.
const MAX_RULES: u64 = 4;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Variant", deny_unknown_fields)]
pub(super) struct VariantForm {
    players: u32,
    max_step: Option<PortableU64>,
}

impl From<Variant> for VariantForm {
    fn from(variant: Variant) -> VariantForm {
        VariantForm {
            players: variant.players(),
            max_step: variant.step_limit().map(PortableU64),
        }
    }
}

impl TryFrom<VariantForm> for Variant {
    type Error = Error;

    fn try_from(form: VariantForm) -> Result<Variant, Error> {
        let variant = Variant::new(form.players)?;
        (form.max_step).map_or(Ok(variant), |step| variant.max_step(step.0))
    }
}

/// Each is named after the method that applies it. Steps that are not a list have their own name.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Restriction {
    WithSteps(Vec<PortableU64>),
    WithCalls(Vec<PortableU64>),
    WithoutCalls(Vec<PortableU64>),
    WithLengths(#[serde(deserialize_with = "least_and_greatest")] Lengths),
    WithProgressions(ProgressionsForm),
    WithRule(RuleForm),
}

type Lengths = (PortableU64, PortableU64);

fn least_and_greatest<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Lengths, D::Error> {
    let meaning = ": `with_lengths` takes the least and the greatest length";
    exact(deserializer, meaning)
}

fn listed(restrictions: &Restrictions) -> Vec<Restriction> {
    let list = |numbers: &Vec<u64>| numbers.iter().copied().map(PortableU64).collect();
    let unless_empty = |calls: &Vec<u64>| (!calls.is_empty()).then(|| list(calls));
    let ends = |(least, most)| (PortableU64(least), PortableU64(most));
    let steps = |steps: &Steps| match steps.is_listed() {
        true => Restriction::WithSteps(steps.iter().map(PortableU64).collect()),
        false => Restriction::WithProgressions(steps.into()),
    };
    let each = [
        restrictions.steps.as_ref().map(steps),
        unless_empty(&restrictions.required).map(Restriction::WithCalls),
        unless_empty(&restrictions.banned).map(Restriction::WithoutCalls),
        restrictions.lengths.map(ends).map(Restriction::WithLengths),
        (restrictions.rule.as_deref()).map(|rule| Restriction::WithRule(rule.into())),
    ];
    each.into_iter().flatten().collect()
}

/// All the restrictions are applied before the limits are checked, and the rules after the others.
/// So their order does not matter.
fn restricted(set: &GameSet, list: Vec<Restriction>) -> Result<GameSet, Error> {
    let plain = |list: Vec<PortableU64>| list.into_iter().map(|x| x.0).collect::<Vec<_>>();
    let (mut description, base, mut rules) = (set.description(), set.base(), Vec::new());
    let kept = &mut description.restrictions;
    for restriction in list {
        match restriction {
            Restriction::WithSteps(steps) => kept.keep_steps(&plain(steps).into(), base),
            Restriction::WithCalls(calls) => kept.require(&plain(calls)),
            Restriction::WithoutCalls(calls) => kept.ban(&plain(calls), base.n),
            Restriction::WithLengths((least, most)) => {
                kept.keep_lengths((least.0, most.0), base.lengths());
            }
            Restriction::WithProgressions(steps) => kept.keep_steps(&steps.load()?, base),
            Restriction::WithRule(rule) => rules.push(rule.load()?),
        }
    }
    let count = rules.len() as u64;
    check_range("the number of stored rules", count, 0..=MAX_RULES)?;
    for rule in rules {
        description.add_automaton(&rule)?;
    }
    set.described_by(description)
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "GameSet", deny_unknown_fields)]
struct SetForm {
    variant: VariantForm,
    n: PortableU64,
    length: Option<PortableU64>,
    #[serde(default, deserialize_with = "short_list")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    restrictions: Vec<Restriction>,
}

fn short_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Restriction>, D::Error> {
    AtMost::<_, MAX_RESTRICTIONS>::deserialize(deserializer).map(|list| list.0)
}

impl SetForm {
    fn load(mut self) -> Result<GameSet, Error> {
        if !self.restrictions.is_empty() {
            self.variant.players &= !RESTRICTED;
        }
        let length = self.length.map(|length| length.0);
        let set = GameSet::new(self.variant.try_into()?, self.n.0, length)?;
        restricted(&set, self.restrictions)
    }
}

impl Serialize for GameSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut form = SetForm {
            variant: self.variant().into(),
            n: PortableU64(self.n()),
            length: self.length().map(PortableU64),
            restrictions: self.restrictions().map(listed).unwrap_or_default(),
        };
        if !form.restrictions.is_empty() {
            if Format::of::<S::Error>() == Format::Csv {
                return Err(ser::Error::custom(
                    "a restricted set cannot be saved as CSV, which drops the restrictions' names",
                ));
            }
            if !serializer.is_human_readable() {
                form.variant.players |= RESTRICTED;
            }
        }
        form.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for GameSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &["variant", "n", "length", "restrictions"];
        let sees_end = deserializer.is_human_readable() && Format::of::<D::Error>() != Format::Csv;
        let form = deserializer.deserialize_struct("GameSet", FIELDS, SetVisitor { sees_end })?;
        form.load().map_err(D::Error::custom)
    }
}

/// A derived visitor would always ask a format without names for the fourth field, and so would
/// read into whatever is stored after an unrestricted set.
struct SetVisitor {
    /// Whether the format shows where the set's own fields end.
    sees_end: bool,
}

impl<'de> de::Visitor<'de> for SetVisitor {
    type Value = SetForm;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct GameSet")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<SetForm, A::Error> {
        SetForm::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<SetForm, A::Error> {
        let missing = |index| A::Error::invalid_length(index, &self);
        let mut form = SetForm {
            variant: fields.next_element()?.ok_or_else(|| missing(0))?,
            n: fields.next_element()?.ok_or_else(|| missing(1))?,
            length: fields.next_element()?.ok_or_else(|| missing(2))?,
            restrictions: Vec::new(),
        };
        if form.variant.players & RESTRICTED != 0 || self.sees_end {
            let list: Option<AtMost<_, MAX_RESTRICTIONS>> = fields.next_element()?;
            form.restrictions = list.map_or(Vec::new(), |list| list.0);
        }
        Ok(form)
    }
}

/// The games of `set` whose ranks are at least `start` and below `end`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub(super) struct GameForm {
    set: GameSet,
    #[serde(with = "crate::as_text")]
    start: BigUint,
    #[serde(with = "crate::as_text")]
    end: BigUint,
}

/// Stores the set and the ranks of the games that are left, so that a long search can resume.
// `#[serde(into)]` would first clone the iterator, with its buffer for the longest game.
impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (set, Range { start, end }) = (self.set().clone(), self.ranks_left());
        GameForm { set, start, end }.serialize(serializer)
    }
}

impl TryFrom<GameForm> for Game {
    type Error = &'static str;

    fn try_from(GameForm { set, start, end }: GameForm) -> Result<Game, &'static str> {
        if start > end {
            return Err("the range of ranks starts after its end");
        }
        if end != BigUint::ZERO && !set.has_rank(&(&end - 1u32)) {
            return Err("the range of ranks ends past the number of games");
        }
        Ok(set.range(start..end))
    }
}
