//! UUIDs, which were text or pairs of longs before they were four ints.

use fastnbt::IntArray;

use super::conversion::{Conversion, Since};
use crate::minecraft::nbt::{Compound, Fields, Value};

pub const AS_INTS: Since = 2514;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Uuid(pub u128);

impl Uuid {
    pub fn parse(text: &str) -> Option<Uuid> {
        let digits = text.replace('-', "");
        u128::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 32).map(Uuid)
    }

    pub fn of(value: &Value) -> Option<Uuid> {
        match value {
            Value::String(text) => Uuid::parse(text),
            Value::IntArray(ints) if ints.len() == 4 => {
                Some(Uuid(ints.iter().fold(0, |all, int| all << 32 | u128::from(*int as u32))))
            }
            Value::Compound(halves) => Uuid::of_halves(halves.get("M")?, halves.get("L")?),
            _ => None,
        }
    }

    fn of_halves(most: &Value, least: &Value) -> Option<Uuid> {
        Some(Uuid(u128::from(most.as_i64()? as u64) << 64 | u128::from(least.as_i64()? as u64)))
    }

    /// Removes the field `key`, or the pair `keyMost` and `keyLeast`.
    pub fn take(data: &mut Compound, key: &str) -> Option<Uuid> {
        if let Some(uuid) = data.get(key).and_then(Uuid::of) {
            data.remove(key);
            return Some(uuid);
        }
        Uuid::of_halves(&data.remove(&format!("{key}Most"))?, &data.remove(&format!("{key}Least"))?)
    }

    pub fn to_ints(self) -> Value {
        Value::IntArray(IntArray::new([96, 64, 32, 0].map(|shift| (self.0 >> shift) as i32).into()))
    }

    pub fn to_text(self) -> String {
        let digits = format!("{:032x}", self.0);
        [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-")
    }
}

impl Conversion {
    /// Brings a UUID up to four ints, under the name that it has had since.
    pub fn uuid_field(&self, data: &mut Compound, old: &str, new: &str) {
        if self.reaches(AS_INTS)
            && let Some(uuid) = Uuid::take(data, old)
        {
            data.set(new, uuid.to_ints());
        }
    }
}
